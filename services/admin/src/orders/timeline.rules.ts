import { type ListStepsResponse, present, toDate } from '#libs/contracts';

export interface TimelineStep {
  readonly at: Date;
  readonly service: string;
  readonly step: string;
  readonly detail: string;
}

/** Sorts before the times become `Date`s, since two services can act within a millisecond. */
export function mergeSteps(
  parts: readonly { service: string; answer: ListStepsResponse }[],
): TimelineStep[] {
  return parts
    .flatMap(({ service, answer }) =>
      answer.steps.map(({ at, name, detail }) => ({
        at: present(at),
        service,
        step: name,
        detail,
      })),
    )
    .sort((a, b) => Number(a.at.seconds - b.at.seconds) || a.at.nanos - b.at.nanos)
    .map((step) => ({ ...step, at: toDate(step.at) }));
}
