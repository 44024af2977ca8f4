import { Agent } from 'node:https';
import type { Duplex } from 'node:stream';
import { connect, type ConnectionOptions, type TLSSocket } from 'node:tls';

/** In place of a certificate's SHA-256, for a request that carries no secret. */
export const ANY_CERTIFICATE = 'any';

/**
 * Printers sign their own certificates, so an address may name the one to expect. Without that
 * the usual authorities decide. A request gets the socket only once the check has passed.
 */
export class CertificateCheck extends Agent {
  private socket?: TLSSocket;

  constructor(private readonly pin: string | undefined) {
    super();
  }

  override createConnection(
    options: object,
    done: (error: Error | null, socket: Duplex) => void,
  ): undefined {
    const socket = connect({ ...(options as ConnectionOptions), rejectUnauthorized: false });
    const fail = (error: Error): void => done(error, socket);
    this.socket = socket.once('error', fail).once('secureConnect', () => {
      const objection = this.objectTo(socket);
      if (objection) socket.destroy(new Error(objection));
      else done(null, socket.off('error', fail));
    });
  }

  /** The agent itself knows nothing of a socket that is still in its handshake. */
  override destroy(): void {
    this.socket?.destroy();
    super.destroy();
  }

  private objectTo(socket: TLSSocket): string | undefined {
    const seen = socket.getPeerX509Certificate()?.fingerprint256.replaceAll(':', '').toLowerCase();
    if (this.pin ? [seen, ANY_CERTIFICATE].includes(this.pin) : socket.authorized) return undefined;
    const problem = this.pin ? 'has changed' : 'is not trusted';
    return `Its certificate ${problem}. If it is the printer's, end the address in #sha256=${seen}`;
  }
}
