import { randomBytes } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type Answer,
  Boards,
  Bridge,
  INVALID_IMEI,
  isImei,
  Refusal,
  type RegisterBoardRequest,
  type RegisterBoardResponse,
} from '#libs/contracts';
import { Bus, Database, OnCall } from '#libs/messaging';
import { Log, SecretBox } from '#libs/runtime';
import { DeviceCommandSettings } from '../config.js';
import { findBoard, insertBoard } from './board.queries.js';

const SECRET_BYTES = 16;

/** Shorter than the caller's own limit, so that it learns the cause. */
const PROVISION_TIMEOUT_MS = 4_000;

@Controller()
export class RegisterBoard {
  private readonly secrets: SecretBox;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly log: Log,
    settings: DeviceCommandSettings,
  ) {
    this.secrets = new SecretBox(settings.secretsKey);
  }

  @OnCall(Boards.registerBoard)
  async handle({ imei, tenantId }: RegisterBoardRequest): Promise<Answer<RegisterBoardResponse>> {
    if (!isImei(imei)) return INVALID_IMEI;
    if (!/^\P{C}{1,64}$/u.test(tenantId)) {
      return Refusal.notFound('tenant_not_found', 'No tenant has that id.');
    }

    const owner = `board ${imei}`;
    const sealedSecret = this.secrets.seal(randomBytes(SECRET_BYTES).toString('hex'), owner);
    await insertBoard(this.database, { imei, tenantId, sealedSecret });
    const board = await findBoard(this.database, imei);
    if (board?.tenantId !== tenantId) {
      return Refusal.conflict('imei_taken', 'A board with this IMEI belongs to another operator.');
    }

    // On every call, so that a repeat mends a failed attempt or a broker that has lost its logins.
    const secret = this.secrets.open(board.sealedSecret, owner);
    return (await this.provision(imei, secret)) ?? { secret };
  }

  private async provision(imei: string, secret: string): Promise<Refusal | undefined> {
    const options = { timeoutMs: PROVISION_TIMEOUT_MS };
    try {
      const answer = await this.bus.call(Bridge.provisionBoard, { imei, secret }, options);
      return answer instanceof Refusal ? answer : undefined;
    } catch (err) {
      this.log.warn({ err, imei }, 'A board was not provisioned');
      return Refusal.unavailable('bridge_unavailable', 'The MQTT bridge is not answering.');
    }
  }
}
