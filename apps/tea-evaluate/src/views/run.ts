import { relative } from "node:path";
import {
  excerpt,
  formatInterval,
  formatPercent,
  type Printer,
  plural,
  status,
} from "@plumbline/display";
import type { ProbeScore } from "@plumbline/eval-quality";
import { formatShard } from "@plumbline/io";
import {
  exitCodeOfRun,
  type JudgeStudy,
  preflightFault,
  type Run,
  withoutHeldOut,
} from "@plumbline/runs";
import type { Context, Ending } from "../context.js";
import { describeChange } from "../report/run/baseline.js";
import { reportRun } from "../report/run/report-run.js";
import { printExpectations } from "./expectations.js";
import { printPassRates } from "./pass-rates.js";
import { jsonOf } from "./run-json.js";
import { describeSpending } from "./spending.js";
import { labelOfCriterion, STATES, worstFirst } from "./states.js";

const MOST_PROBES = 20;

/** Writes a run's reports, prints whatever it came to, and gives the command's ending. */
export async function presentRun(
  whole: Run,
  context: Context,
  { namesStates = false } = {},
): Promise<Ending> {
  const run = withoutHeldOut(whole);
  const { manifest, score, directory } = run;
  const { headline, change, judges, expectations, rates, warnings, page } = await reportRun(
    run,
    context,
  );
  const { out } = context.terminal;
  for (const judge of judges) printCalibration(judge, out);
  printExpectations(expectations, out);
  printPassRates(rates, out, context.command("label"));
  // The short form's one clean control is its cases, which the closing counts.
  const isLong = run.evaluation.form === "long";
  printProbes(
    score?.probes.filter(({ expects }) => isLong || expects === "fail") ?? [],
    isLong,
    out,
  );
  if (namesStates) printStates(score?.probes ?? [], out);
  if (warnings.length > 0) out.line();
  for (const warning of warnings) out.warning(warning);

  const facts = [
    ["Baseline", describeChange(change) ?? ""],
    ["Models", describeSpending(manifest.spending)],
    ["Target", describeSpending(run.targetSpending)],
    ["Report", relative(".", page)],
  ] as const;
  out.closing({ ...headline, facts: facts.filter(([, value]) => value) });
  return {
    exitCode: exitCodeOfRun(run),
    summary: summaryOf(run),
    directory,
    json: jsonOf(run, rates),
  };
}

function printCalibration({ criteria }: JudgeStudy, out: Printer): void {
  out.line();
  out.table(
    ["Judge on", "Agrees with", "95% interval", "Gate"],
    criteria.map((criterion) => {
      const { rate, n, interval95 } = criterion.statistics.agreement;
      const label = labelOfCriterion(criterion);
      return [
        criterion.key,
        `${formatPercent(rate)} of ${plural(n, "label")}`,
        formatInterval(interval95),
        status(label.tone, label.status),
      ];
    }),
  );
}

function printProbes(probes: ProbeScore[], isLong: boolean, out: Printer): void {
  if (probes.length === 0) return;
  const left = probes.length - MOST_PROBES;
  const shown =
    left > 0 ? worstFirst(probes, ({ state }) => STATES[state].tone).slice(0, MOST_PROBES) : probes;
  out.line();
  out.table(
    [isLong ? "Probe" : "Planted defect", "Result", "About"],
    shown.map(({ probeId, state, description, heldOut, class: kind }) => [
      probeId,
      status(STATES[state].tone, STATES[state].status),
      heldOut ? `held out (${kind})` : excerpt(description, 110),
    ]),
  );
  if (left > 0) out.paragraph(`and ${plural(left, "more", "more")} in the report`);
}

/** For scripts, so it is neither wrapped nor cut short. Cases have no line of their own. */
function printStates(probes: ProbeScore[], out: Printer): void {
  out.line();
  for (const { probeId, state } of probes) out.line(`${probeId}: ${state}`);
}

/** Scripts match `score --run <id>`, `BEFORE STATE` and the messages of a run that stopped. */
function summaryOf(run: Run): string {
  const { score, manifest } = run;
  const { beforeState, invocationId, outcome, shard } = manifest;
  const verdict = `${score?.verdict}${beforeState ? " (BEFORE STATE)" : ""}`;
  if (score) return `${verdict}; to score it again: score --run ${invocationId}`;
  if (outcome?.message) return outcome.message;
  if (shard) return `shard ${formatShard(shard)} is done`;
  return preflightFault(run.preflight)?.summary ?? "the target can be measured";
}
