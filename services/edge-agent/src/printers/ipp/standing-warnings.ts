import type { IppFacts } from './ipp-status.rules.js';

/** What a printer warned of while it was idle, such as an empty spare tray, has not stalled its job. */
export class StandingWarnings {
  private standing: readonly string[] = [];

  readonly leaveOut = (facts: IppFacts): IppFacts => {
    const { state, reasons } = facts;
    if (state === 'idle') this.standing = reasons.filter((reason) => reason.endsWith('-warning'));
    if (state !== 'processing') return facts;
    return { ...facts, reasons: reasons.filter((reason) => !this.standing.includes(reason)) };
  };
}
