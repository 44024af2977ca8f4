import { Controller } from '@nestjs/common';
import * as z from 'zod';
import {
  type Answer,
  Bridge,
  INVALID_IMEI,
  isImei,
  type ProvisionBoardRequest,
  type ProvisionBoardResponse,
  Refusal,
  type RevokeBoardRequest,
  type RevokeBoardResponse,
} from '#libs/contracts';
import { OnCall } from '#libs/messaging';
import { sha256Hex } from '#libs/runtime';
import { Broker } from '../broker/broker.js';
import type { SecurityReply, Session } from '../broker/session.js';
import { Signatures } from '../signatures.js';
import { boardRole } from './board-role.js';

@Controller()
export class ManageLogins {
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly broker: Broker,
    private readonly signatures: Signatures,
  ) {}

  @OnCall(Bridge.provisionBoard)
  async provision(request: ProvisionBoardRequest): Promise<Answer<ProvisionBoardResponse>> {
    const unsigned = this.signatures.check(Bridge.provisionBoard, request);
    if (unsigned) return unsigned;
    const { imei, secret } = request;
    if (!isImei(imei)) return INVALID_IMEI;
    if (!/^[!-~]{16,128}$/.test(secret)) {
      return Refusal.invalid('invalid_secret', 'A secret is 16 to 128 visible ASCII characters.');
    }
    return this.inTurn((session) => provision(session, imei, secret));
  }

  @OnCall(Bridge.revokeBoard)
  async revoke(request: RevokeBoardRequest): Promise<Answer<RevokeBoardResponse>> {
    const unsigned = this.signatures.check(Bridge.revokeBoard, request);
    if (unsigned) return unsigned;
    const { imei } = request;
    if (!isImei(imei)) return INVALID_IMEI;
    return this.inTurn(async (session) => {
      const [deleted] = await session.administer({ command: 'deleteClient', username: imei });
      expectSuccess(deleted, 'Client not found');
    });
  }

  /**
   * One change at a time. Two that both found a login missing would both make it, and the second
   * would disconnect the board.
   */
  private inTurn(
    change: (session: Session) => Promise<undefined>,
  ): Promise<Record<string, never> | Refusal> {
    const result = this.lastChange.then(async () => (await this.broker.use(change)) ?? {});
    this.lastChange = result;
    return result;
  }
}

async function provision(session: Session, imei: string, secret: string): Promise<undefined> {
  const { rolename, acls } = boardRole(imei);
  const [role, existing] = await session.administer(
    { command: 'createRole', rolename, acls },
    { command: 'getClient', username: imei },
  );
  expectSuccess(role, 'Role already exists');

  // Setting a password disconnects the board even if it is the same one, and the broker does not
  // show its hash. So the login carries a fingerprint, which a random secret makes harmless.
  const fingerprint = sha256Hex(`${imei}:${secret}`);
  const upToDate = z.object({
    client: z.object({
      clientid: z.literal(imei),
      textdescription: z.literal(fingerprint),
      roles: z.tuple([z.object({ rolename: z.literal(rolename) })]),
    }),
  });
  if (upToDate.safeParse(existing?.data).success) return;

  const [deleted, created] = await session.administer(
    { command: 'deleteClient', username: imei },
    {
      command: 'createClient',
      username: imei,
      clientid: imei,
      password: secret,
      textdescription: fingerprint,
      roles: [{ rolename }],
    },
  );
  expectSuccess(deleted, 'Client not found');
  expectSuccess(created);
}

function expectSuccess(reply: SecurityReply | undefined, harmlessError?: string): void {
  if (!reply) throw new Error('Dynamic security left a command unanswered');
  if (reply.error !== undefined && reply.error !== harmlessError) throw new Error(reply.error);
}
