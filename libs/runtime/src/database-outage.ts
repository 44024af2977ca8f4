/** The socket's own errors. A container that has stopped loses its name and its address too. */
const NETWORK_CODE =
  /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;

/** PostgreSQL's connection errors, and its words for stopping or starting. */
const OUTAGE_CODE = /^(08\w{3}|57P0[123])$/;

/** pg gives these no code. */
const OUTAGE_MESSAGE = /^(Connection terminated|timeout exceeded when trying to connect)/;

export function isDatabaseOutage(error: unknown): boolean {
  const { code = '', message = '' } = Object(error) as { code?: string; message?: string };
  return NETWORK_CODE.test(code) || OUTAGE_CODE.test(code) || OUTAGE_MESSAGE.test(message);
}
