import { ExitCode } from "@plumbline/runs";
import { proposeTargetFindings } from "@plumbline/trials";
import { type Context, type Ending, printWarnings } from "../context.js";

export default async function targetFindings(
  flags: { run?: string; outcomes?: boolean; json?: boolean },
  { evaluation, terminal }: Context,
): Promise<Ending> {
  const { run: id, outcomes } = flags;
  const proposal = await proposeTargetFindings(evaluation, { id, outcomes });
  const { warnings = [], ...printed } = proposal;
  printWarnings(warnings, terminal);
  if (!flags.json) terminal.out.line(JSON.stringify(printed, null, 2));
  return { exitCode: ExitCode.ok, json: proposal };
}
