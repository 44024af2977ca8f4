/** What a job asked for, in IPP's words. What it left to the printer is absent. */
export interface Ticket {
  readonly copies: number;
  /** The paper's name, or the whole `media-col` of a client that sends one, as CUPS does. */
  readonly media?: string;
  readonly sides?: string;
  readonly colourMode?: string;
  readonly scaling?: string;
}

/** ippeveprinter puts each attribute of the job in its engine's environment. */
export function readTicket(env: NodeJS.ProcessEnv): Ticket {
  return {
    copies: Number(env.IPP_COPIES ?? 1),
    media: env.IPP_MEDIA ?? env.IPP_MEDIA_COL,
    sides: env.IPP_SIDES,
    colourMode: env.IPP_PRINT_COLOR_MODE,
    scaling: env.IPP_PRINT_SCALING,
  };
}
