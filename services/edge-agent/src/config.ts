import { IsOptional } from 'class-validator';
import { IntegerSetting, TextSetting, UrlSetting } from '#libs/runtime';
import { PrinterSettings } from './printers/config.js';

const LOOPBACK_URL = /^nats:\/\/(127\.0\.0\.1|\[::1\]|localhost):[1-9]\d{0,4}$/;

/** The token travels in each request, so plain HTTP must not leave the computer. */
export const CENTRE_URL =
  /^(https:\/\/[^/\\?#@\s]+|http:\/\/(127\.0\.0\.1|\[::1\]|localhost)(:\d+)?)(\/[^?#\s]*)?$/i;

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

  /** The gateway, for when the leaf node cannot reach the hub. */
  @TextSetting('CENTRE_URL', CENTRE_URL, 'an https:// URL, or an http:// one on loopback')
  centreUrl!: string;

  @UrlSetting('HUB_URL', ['wss'])
  hubUrl!: string;

  /** The authority that signed the hub's certificate, unless it is a public one. */
  @IsOptional()
  @TextSetting('HUB_CA_FILE')
  hubCaFile?: string;

  @TextSetting('NATS_SERVER_PATH')
  natsServerPath = 'nats-server';

  /** How long a call waits for the centre's answer. */
  @IntegerSetting('LINK_TIMEOUT_MS', 100, 60_000)
  linkTimeoutMs = 5_000;

  /** The longest pause after a link's first failure. It doubles with each further one. */
  @IntegerSetting('LINK_RETRY_MS', 10, 60_000)
  linkRetryMs = 500;

  @IntegerSetting('LINK_RETRY_MAX_MS', 10, 3_600_000)
  linkRetryMaxMs = 60_000;
}
