/** A refusal by the mini-program API, which is answered as a 200 with an `errcode`. */
export class MiniProgramError extends Error {
  constructor(
    readonly errcode: number,
    errmsg: string,
  ) {
    super(errmsg);
  }
}

export function refuse(errcode: number, errmsg: string): never {
  throw new MiniProgramError(errcode, errmsg);
}
