import { randomUUID } from 'node:crypto';
import { decode } from '@nats-io/jwt';
import { Enrolment, Printers } from '#libs/contracts';
import type { Bus } from '#libs/messaging';
import { Identity } from '../../services/edge-agent/src/identity.js';
import type { TestHub } from './nats.js';

export { Identity };

/** What print-dispatch needs to know of the hub. */
export function hubSettings(hub: TestHub) {
  return {
    NATS_SYSTEM_CREDS_FILE: hub.systemCredsFile,
    NATS_OPERATOR_SIGNING_SEED: hub.operatorSigningSeed,
    NATS_CENTRE_ACCOUNT: hub.centreAccountKey,
    HUB_PUBLIC_URL: hub.websocketUrl,
    HUB_CA_FILE: hub.caFile,
  };
}

/** Invites a new agent as staff would, and spends its code as the store would. */
export async function enrolAgent(bus: Bus, tenantId: string, storeId: string) {
  const invitation = { agentId: randomUUID(), tenantId, storeId, name: '一号店' };
  const { code } = await bus.demand(Enrolment.inviteAgent, invitation);
  const identity = new Identity();
  const { userJwt } = await bus.demand(Enrolment.enrolAgent, { code, ...identity.publicKeys });
  const { agentId } = invitation;
  return {
    ...invitation,
    identity,
    accountKey: decode(userJwt).iss,
    credentials: identity.credentials(userJwt),
    /** Returns the printer's id. */
    async bind(queueName: string, printerId: string = randomUUID()) {
      await bus.demand(Printers.bindPrinter, { printerId, tenantId, storeId, agentId, queueName });
      return printerId;
    },
  };
}
