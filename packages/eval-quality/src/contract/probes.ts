import type { ArmScore, TargetScore } from "../score/result.js";
import { byId } from "../score/verdict.js";
import { OutcomeState } from "../trial/result.js";
import type { ProbeFacts, Score } from "./result.js";

const RENAMED: Partial<Record<OutcomeState, string>> = {
  passed: "passed-clean-control",
  failed: "false-positive",
  "no-effect": "confirmed",
  "check-error": "oracle-error",
};

/** A state by the name that contracts, scripts and `--json` know. */
export function probeStateOf(state: OutcomeState): string {
  return RENAMED[state] ?? state;
}

/** The reverse of `probeStateOf`. A name that is not known is a result that cannot be trusted. */
export function outcomeStateOf(name: string): OutcomeState {
  return OutcomeState.options.find((one) => probeStateOf(one) === name) ?? "infrastructure-error";
}

/** A result in a contract's terms: a claim that an arm passes, or that its defect is noticed. */
export type ProbeScore = TargetScore & ProbeFacts & { expects: "pass" | "fail" };

/** Any score's results as probes, sorted by ID. Without a contract, the cases are one clean control. */
export function probesOf(
  score: Pick<Score, "unchanged" | "defects"> & {
    contract?: { probes: Record<string, ProbeFacts> };
  },
): ProbeScore[] {
  const probeOf = (result: ArmScore, expects: ProbeScore["expects"]): ProbeScore => ({
    ...result,
    expects,
    class: expects === "pass" ? "zero-action" : "defect",
    severity: "material",
    comparable: isWhole(result),
    ...score.contract?.probes[result.id],
  });
  return byId([
    ...score.unchanged.map((result) => probeOf(result, "pass")),
    ...score.defects.map((result) => probeOf(result, "fail")),
  ]);
}

/** Whether every trial was scored and reached its steps. */
export function isWhole({ verdict, cases }: ArmScore): boolean {
  const isUnreached = cases.some(({ trials }) => trials.some(({ state }) => state === "unreached"));
  return verdict !== "Invalid" && !isUnreached;
}
