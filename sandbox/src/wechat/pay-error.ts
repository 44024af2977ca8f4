const statuses = {
  APPID_MCHID_NOT_MATCH: 400,
  INVALID_REQUEST: 400,
  MCH_NOT_EXISTS: 400,
  NO_STATEMENT_EXIST: 400,
  ORDER_CLOSED: 400,
  ORDERPAID: 400,
  PARAM_ERROR: 400,
  STATEMENT_CREATING: 400,
  SIGN_ERROR: 401,
  NO_AUTH: 403,
  NOT_ENOUGH: 403,
  OUT_TRADE_NO_USED: 403,
  RULE_LIMIT: 403,
  TRADE_ERROR: 403,
  USER_ACCOUNT_ABNORMAL: 403,
  ORDER_NOT_EXIST: 404,
  RESOURCE_NOT_EXISTS: 404,
  FREQUENCY_LIMITED: 429,
  RATELIMIT_EXCEEDED: 429,
  SYSTEM_ERROR: 500,
};

export function statusOfCode(code: string): number {
  return Object.entries(statuses).find(([name]) => name === code)?.[1] ?? 500;
}

/** A refusal by WeChat Pay. The codes are WeChat's; the messages are the sandbox's own. */
export class PayError extends Error {
  readonly status: number;

  constructor(
    readonly code: keyof typeof statuses,
    message: string,
  ) {
    super(message);
    this.status = statuses[code];
  }
}
