import { plural } from "@plumbline/display";
import { scoreGap } from "@plumbline/eval-quality";
import { formatProblem } from "@plumbline/io";
import { checkFolder, ExitCode } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import type { RunFlags } from "../run-flags.js";

export default async function check({ partition }: RunFlags, context: Context): Promise<Ending> {
  const { evaluation, warnings } = await checkFolder(context.evaluation, { partition });
  for (const warning of warnings) context.terminal.err.line(`warning: ${formatProblem(warning)}`);
  const { id, cases, probes, criteria } = evaluation;
  const now = new Date();
  const coverageGaps = evaluation.coverageGaps.map((gap) => ({
    ...gap,
    waiverId: scoreGap(gap, now).waiverId ?? null,
  }));
  context.terminal.out.closing({
    tone: "good",
    result: "Valid",
    summary: [
      plural(cases.length, "case"),
      plural(probes.length, "probe"),
      plural(criteria.length, "rubric criterion", "rubric criteria"),
    ].join(", "),
    items: coverageGaps
      .filter(({ waiverId }) => waiverId === null)
      .map(({ rule, advice }) => `coverage gap ${rule}: ${advice}`),
    next: context.command("run"),
  });
  return {
    exitCode: ExitCode.ok,
    summary: `${id} has no authoring defects`,
    json: { evaluationId: id, problems: [], warnings, coverageGaps },
  };
}
