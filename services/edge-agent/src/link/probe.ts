import { PrintAgent, Refusal } from '#libs/contracts';
import type { CentreLink } from './centre-link.js';
import { CentreProblem } from './post-json.js';

/** Throws unless the link leads to a centre that knows this agent. */
export async function probe(link: CentreLink): Promise<void> {
  const answer = await link.call(PrintAgent.probe, {});
  if (answer instanceof Refusal) throw new CentreProblem(answer.code, answer.message);
}
