import { preferencesOf, rubricsOf } from "@plumbline/contracts";
import { plural } from "@plumbline/display";
import { scoreGap } from "@plumbline/eval-quality";
import { ExitCode } from "@plumbline/runs";
import { checkFolder } from "@plumbline/trials";
import { type Context, type Ending, printWarnings } from "../context.js";
import type { RunFlags } from "../run-flags.js";

export default async function check(
  { partition, ready }: RunFlags & { ready?: boolean },
  context: Context,
): Promise<Ending> {
  const { evaluation, warnings } = await checkFolder(context.evaluation, { partition, ready });
  printWarnings(warnings, context.terminal);
  const { id, cases, defects, variants, contract } = evaluation;
  const preferences = preferencesOf(evaluation);
  const now = new Date();
  const coverageGaps = (evaluation.contract?.coverageGaps ?? []).map((gap) => ({
    ...gap,
    waiverId: scoreGap(gap, now).waiverId ?? null,
  }));
  context.terminal.out.closing({
    tone: "good",
    result: ready ? "Ready" : "Valid",
    summary: [
      plural(cases.length, "case"),
      contract ? plural(contract.probes.length, "probe") : plural(defects.length, "planted defect"),
      plural(rubricsOf(evaluation).length, "rubric criterion", "rubric criteria"),
      ...(variants ? [plural(1 + variants.others.length, "variant")] : []),
      ...(preferences.length > 0 ? [plural(preferences.length, "preference")] : []),
    ].join(", "),
    items: coverageGaps
      .filter(({ waiverId }) => waiverId === null)
      .map(({ rule, advice }) => `coverage gap ${rule}: ${advice}`),
    next: ready ? undefined : context.command("run"),
  });
  return {
    exitCode: ExitCode.ok,
    summary: `${id} has no authoring defects`,
    json: { evaluationId: id, problems: [], warnings, coverageGaps },
  };
}
