import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bridge, Refusal } from '#libs/contracts';
import { Bus, Database, readClock, type Transaction } from '#libs/messaging';
import { Log, SecretBox } from '#libs/runtime';
import { Board } from '../boards/board.entity.js';
import { DeviceCommandSettings } from '../config.js';
import { logNews } from '../online-log/log-news.js';
import { noteLoginSent } from './login.queries.js';

const SECRET_BYTES = 16;

/** Shorter than a caller's own limit, so that it learns the cause. */
const BRIDGE_CALL = { timeoutMs: 4_000 };

/** A board's row says what its login should be. The broker only holds a copy. */
@Injectable()
export class Logins {
  private readonly secrets: SecretBox;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly log: Log,
    private readonly settings: DeviceCommandSettings,
  ) {
    this.secrets = new SecretBox(settings.secretsKey);
  }

  newSealedSecret(imei: string): Buffer {
    return this.secrets.seal(randomBytes(SECRET_BYTES).toString('hex'), `board ${imei}`);
  }

  secretOf({ imei, sealedSecret }: Pick<Board, 'imei' | 'sealedSecret'>): string {
    return this.secrets.open(sealedSecret, `board ${imei}`);
  }

  /** Leaves the login for the sweep. The broker sends no will for a connection that it cuts. */
  async change(
    tx: Transaction,
    board: Board,
    changes: Pick<Board, 'disabled'> | Pick<Board, 'sealedSecret' | 'secretVersion'>,
  ): Promise<void> {
    const { imei } = board;
    const now = await readClock(tx);
    await logNews(tx, board, { t: 'login_changed' }, now, this.settings);
    await tx.manager.update(Board, { imei }, { ...changes, loginCheckedAt: null, willAt: now });
  }

  /** Brings the broker to the board's row, or says why it could not. Safe to repeat. */
  async apply(imei: string): Promise<Refusal | undefined> {
    // Read first: a broker that restarts from here on has the login checked again.
    const startedAt = await readClock(this.database);
    const board = await this.database.manager.findOneByOrFail(Board, { imei });
    const refusal = await this.send(board);
    await noteLoginSent(this.database, board, refusal ? null : startedAt);
    return refusal;
  }

  private async send(board: Board): Promise<Refusal | undefined> {
    const { imei } = board;
    const call = board.disabled
      ? this.bus.call(Bridge.revokeBoard, { imei }, BRIDGE_CALL)
      : this.bus.call(Bridge.provisionBoard, { imei, secret: this.secretOf(board) }, BRIDGE_CALL);
    try {
      const answer = await call;
      return answer instanceof Refusal ? answer : undefined;
    } catch (err) {
      this.log.warn({ err, imei }, "A board's login did not reach the broker");
      return Refusal.unavailable('bridge_unavailable', 'The MQTT bridge is not answering.');
    }
  }
}
