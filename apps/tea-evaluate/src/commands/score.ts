import { reportRun } from "@plumbline/reports";
import { scoreRun } from "@plumbline/runs";
import type { Context, Ending } from "../context.js";

export default async function score(flags: { run?: string }, context: Context): Promise<Ending> {
  const run = await scoreRun(context.evaluation, { id: flags.run });
  const report = await reportRun(run, context);
  // Scripts written for the original tool match a contract's states by name.
  const probes = run.evaluation.contract ? report.json.probes : [];
  const states = probes.map(({ probeId, state }) => ({ line: `${probeId}: ${state}` }));
  return { ...report, view: [states, report.view] };
}
