import type { Tone } from "@plumbline/display";
import type { CaseScore, Change, OutcomeState, ProbeScore } from "@plumbline/eval-quality";
import type { CriterionStudy } from "@plumbline/runs";

type Label = { tone: Tone; status: string };

/** The scorer's states, in the words that a reader would use. `--json` keeps the states. */
export const STATES: Record<OutcomeState, Label> = {
  "passed-clean-control": { tone: "good", status: "passed" },
  "false-positive": { tone: "bad", status: "failed" },
  caught: { tone: "good", status: "caught" },
  missed: { tone: "warn", status: "missed" },
  confirmed: { tone: "neutral", status: "no effect" },
  "not-applicable": { tone: "neutral", status: "not exercised" },
  abstained: { tone: "warn", status: "undecided" },
  unreached: { tone: "warn", status: "not reached" },
  "oracle-error": { tone: "bad", status: "check error" },
  "judge-error": { tone: "bad", status: "judge error" },
  "infrastructure-error": { tone: "bad", status: "not scored" },
};

const WORST_FIRST: Tone[] = ["bad", "warn", "neutral", "good"];

export function worstFirst<T>(items: readonly T[], toneOf: (item: T) => Tone): T[] {
  return WORST_FIRST.flatMap((tone) => items.filter((item) => toneOf(item) === tone));
}

export function passes({ state }: CaseScore | ProbeScore): boolean {
  return STATES[state].tone === "good";
}

/** A clean control's case that passed some trials and failed others is flaky. */
export function labelOfCase({ state, passed, failed }: CaseScore): Label {
  const isFlaky = state === "false-positive" && passed > 0 && failed > 0;
  return isFlaky ? { tone: "bad", status: "flaky" } : STATES[state];
}

/** A judge can pass the gate on labels that are too few to show that it deserves to. */
export function labelOfCriterion({ gate, reading }: CriterionStudy): Label {
  if (!gate.passed) return { tone: "bad", status: "failed" };
  return reading.standing === "above"
    ? { tone: "good", status: "passed" }
    : { tone: "warn", status: "passed, but not proven" };
}

/** Where a run differs from its baseline, and how. */
export function wordsOfChange({ probeId, caseId, message }: Change): {
  place: string;
  how: string;
} {
  const how = message
    .replace("passed-clean-control", "passing")
    .replace("false-positive", "failing");
  return { place: caseId ?? nameOfProbe(probeId), how };
}

/** The short form's one clean control holds its cases, and its author never named it. */
export function nameOfProbe(probeId: string): string {
  return probeId === "clean" ? "The target" : probeId;
}

export function placeOf({ file, line }: { file: string; line?: number }): string {
  return line === undefined ? file : `${file}:${line}`;
}
