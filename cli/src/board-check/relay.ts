import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { LOOPBACK } from '../processes/ports.js';

/** Stands between the board and the broker, so that the link can fail as a mobile network does. */
export class Relay {
  private readonly server = createServer({ noDelay: true }, (board) => this.join(board));
  private readonly sockets = new Set<Socket>();
  private isCut = false;

  private constructor(private readonly brokerPort: number) {}

  static async open(port: number, brokerPort: number): Promise<Relay> {
    const relay = new Relay(brokerPort);
    await once(relay.server.listen(port, LOOPBACK), 'listening');
    return relay;
  }

  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
  }

  mend(): void {
    this.isCut = false;
  }

  close(): void {
    this.cut();
    this.server.close();
  }

  private join(board: Socket): void {
    if (this.isCut) {
      board.destroy();
      return;
    }
    const broker = connect({ port: this.brokerPort, host: LOOPBACK, noDelay: true });
    this.forward(board, broker);
    this.forward(broker, board);
  }

  private forward(from: Socket, to: Socket): void {
    this.sockets.add(from);
    from.on('error', () => to.destroy());
    from.on('close', () => this.sockets.delete(from));
    from.pipe(to);
  }
}
