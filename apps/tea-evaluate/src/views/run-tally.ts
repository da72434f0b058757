import { formatCount, formatPercent, plural } from "@plumbline/display";
import type { ProbeScore } from "@plumbline/eval-quality";
import type { Run } from "@plumbline/runs";
import { passes } from "./states.js";

export type Share = { k: number; n: number };

/** What the target is held to: a short form's cases, or a contract's clean controls. */
export type Tally = { noun: "case" | "clean control"; passed: Share; caught: Share };

export function probesThatExpect({ score }: Run, outcome: ProbeScore["expects"]): ProbeScore[] {
  return score?.probes.filter(({ expects }) => expects === outcome) ?? [];
}

export function tallyOf(run: Run): Tally {
  const controls = probesThatExpect(run, "pass");
  const defects = probesThatExpect(run, "fail");
  const isShort = run.evaluation.form === "short";
  const checked = isShort ? controls.flatMap(({ cases }) => cases) : controls;
  return {
    noun: isShort ? "case" : "clean control",
    passed: { k: checked.filter(passes).length, n: checked.length },
    caught: { k: defects.filter(passes).length, n: defects.length },
  };
}

export function describeTally({ noun, passed, caught }: Tally): string {
  const share = ({ k, n }: Share, what: string, verb: string): string[] =>
    n === 0 ? [] : [`${formatCount(k)} of ${plural(n, what)} ${verb}`];
  return [...share(passed, noun, "passed"), ...share(caught, "planted defect", "caught")].join(
    ", ",
  );
}

/** The rate that the evaluation's own minimum covers, where that tolerates failures. */
export function describeOverall(run: Run): string | undefined {
  const {
    rate = null,
    correctedRate,
    minimum = 1,
  } = probesThatExpect(run, "pass")[0]?.overall ?? {};
  if (minimum === 1) return undefined;
  const kind = correctedRate === undefined ? "pass rate" : "corrected pass rate";
  return `${kind} ${formatPercent(correctedRate ?? rate)}, minimum ${formatPercent(minimum)}`;
}
