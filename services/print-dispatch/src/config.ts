import { fromPublic, fromSeed } from '@nats-io/jwt';
import { IsOptional } from 'class-validator';
import {
  CertificateFileSetting,
  Checked,
  CredsFileSetting,
  IntegerSetting,
  KeySetting,
  PublicUrlSetting,
  StatefulSettings,
  TextSetting,
} from '#libs/runtime';

const HOUR_MS = 3_600_000;

/** A NATS key ends in a checksum, which shows a typing mistake. */
function Intact(name: string, decode: (key: string) => unknown): PropertyDecorator {
  return Checked((key) => {
    try {
      decode(key);
      return undefined;
    } catch {
      return `${name} must be copied whole: its checksum is wrong`;
    }
  });
}

export class PrintDispatchSettings extends StatefulSettings {
  @KeySetting('SECRETS_KEY')
  secretsKey!: string;

  @CredsFileSetting('NATS_SYSTEM_CREDS_FILE')
  natsSystemCredsFile!: string;

  @Intact('NATS_OPERATOR_SIGNING_SEED', (seed) => fromSeed(Buffer.from(seed)))
  @TextSetting('NATS_OPERATOR_SIGNING_SEED', /^SO[A-Z2-7]{56}$/, 'an operator seed (SO…)')
  natsOperatorSigningSeed!: string;

  @Intact('NATS_CENTRE_ACCOUNT', fromPublic)
  @TextSetting('NATS_CENTRE_ACCOUNT', /^A[A-Z2-7]{55}$/, "an account's public key (A…)")
  natsCentreAccount!: string;

  /** What the stores' leaf nodes dial. An agent is told when it enrols. */
  @PublicUrlSetting('HUB_PUBLIC_URL', ['wss'])
  hubPublicUrl!: string;

  /** The authority that signed the hub's certificate, unless it is a public one. */
  @IsOptional()
  @CertificateFileSetting('HUB_CA_FILE')
  hubCaFile?: string;

  /** The gateway's address as stores reach it. Staff are shown it in the command that enrols. */
  @IsOptional()
  @PublicUrlSetting('GATEWAY_PUBLIC_URL')
  gatewayPublicUrl?: string;

  @IntegerSetting('ENROLMENT_CODE_TTL_MS', 100, 30 * 24 * HOUR_MS)
  enrolmentCodeTtlMs = 24 * HOUR_MS;

  /** How often the hub's accounts are compared with the database's. */
  @IntegerSetting('ACCOUNT_CHECK_MS', 100, 24 * HOUR_MS)
  accountCheckMs = 60_000;

  /** A printer takes no orders once its agent's last heartbeat is this old. */
  @IntegerSetting('AGENT_OFFLINE_MS', 100, HOUR_MS)
  agentOfflineMs = 90_000;

  /** How long an agent or a printer is offline before staff are told. */
  @IntegerSetting('OFFLINE_GRACE_MS', 100, 24 * HOUR_MS)
  offlineGraceMs = 300_000;

  /** Staff are told of a supply that is at this level or below. */
  @IntegerSetting('LOW_SUPPLY_PERCENT', 0, 90)
  lowSupplyPercent = 10;

  /** How long an agent has to download the file and reach the gate. */
  @IntegerSetting('PRINT_LEASE_MS', 100, HOUR_MS)
  leaseMs = 120_000;

  /** How long after the gate an agent may still begin to send. */
  @IntegerSetting('PRINT_GRANT_MS', 1, HOUR_MS)
  grantMs = 30_000;

  /** A job goes to review this long after its grant ran out, or after its agent's last report. */
  @IntegerSetting('PRINT_SILENCE_MS', 100, HOUR_MS)
  silenceMs = 300_000;

  /** A job is cancelled in its printer once that has counted no new side for this long. */
  @IntegerSetting('PRINT_DURATION_LIMIT_MS', 100, 24 * HOUR_MS)
  durationLimitMs = HOUR_MS;
}
