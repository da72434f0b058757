import { scoreRun } from "@plumbline/runs";
import type { Context, Ending } from "../context.js";
import { presentRun } from "../views/run.js";

export default async function score(flags: { run?: string }, context: Context): Promise<Ending> {
  const run = await scoreRun(context.evaluation, { id: flags.run });
  return presentRun(run, context, { namesStates: true });
}
