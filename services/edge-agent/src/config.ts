import { IsOptional } from 'class-validator';
import { TextSetting, UrlSetting } from '#libs/runtime';
import { PrinterSettings } from './printers/config.js';

const LOOPBACK_URL = /^nats:\/\/(127\.0\.0\.1|\[::1\]|localhost):[1-9]\d{0,4}$/;

export class EdgeAgentSettings extends PrinterSettings {
  /** Where the agent's own leaf node listens. A store only dials out. */
  @TextSetting(
    'NATS_URL',
    LOOPBACK_URL,
    'a loopback address and port, such as nats://127.0.0.1:4222',
  )
  override natsUrl = '';

  /** With these the leaf node logs in to the hub, and the agent to the leaf node. */
  @TextSetting('AGENT_CREDS_FILE')
  override natsCredsFile = '';

  @TextSetting('AGENT_DIR')
  agentDir!: string;

  @UrlSetting('HUB_URL', ['wss'])
  hubUrl!: string;

  /** The authority that signed the hub's certificate, unless it is a public one. */
  @IsOptional()
  @TextSetting('HUB_CA_FILE')
  hubCaFile?: string;

  @TextSetting('NATS_SERVER_PATH')
  natsServerPath = 'nats-server';
}
