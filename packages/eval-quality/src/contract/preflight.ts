import {
  type Check,
  type Contract,
  type Evaluation,
  type Observation,
  operationOf,
  type PreflightCheck,
} from "@plumbline/contracts";
import { formatList, truncate } from "@plumbline/display";
import * as z from "zod";
import { ownValue } from "../checks/evidence.js";
import { explainCheck } from "../checks/explain-check.js";
import { isSame, jsonText } from "../checks/json-text.js";
import { resolveCheck } from "../checks/resolve-check.js";
import { Reason } from "../reason.js";
import { evidenceOf } from "./evidence.js";
import { stableAnswer, withoutVolatile } from "./projection.js";

export const PreflightResult = z.object({
  kind: z.enum([
    "interface-present",
    "input-sensitivity",
    "state-reset",
    "clean-control",
    "seeded-fault-fired",
    "seeded-faults-scoped",
    // The rest come from the trials that only the `preflight` command runs.
    "clean-target-passes",
    "defect-caught",
    "trials-scored",
  ]),
  outcome: z.enum(["satisfied", "failed", "exempt"]),
  /** Why it failed, or what was left undecided. */
  reason: z.string().optional(),
  /** Of a check on trials: what `reason` was worded from, so that a held-out part can be left out. */
  reasons: z.array(Reason).optional(),
  interfaceId: z.string().optional(),
  operationId: z.string().optional(),
  /** Set on the checks that bear on one probe, and never stop a run. */
  probeId: z.string().optional(),
  defectId: z.string().optional(),
});
export type PreflightResult = z.infer<typeof PreflightResult>;

/** Whether the target can be measured, with each check that decided it. */
export const PreflightVerdict = z.object({ passed: z.boolean(), checks: z.array(PreflightResult) });
export type PreflightVerdict = z.infer<typeof PreflightVerdict>;

type Outcome = Pick<PreflightResult, "outcome" | "reason">;
type CheckOf<Kind> = Extract<PreflightCheck, { kind: Kind }>;
type Legs = {
  contract: Contract;
  answers: Record<string, Observation>;
  redact: (text: string) => string;
};

/** Decides whether the target can be measured, from the observation that each leg gave. */
export function judgePreflight(
  evaluation: Evaluation,
  observations: Readonly<Record<string, Observation>>,
  redact: Legs["redact"] = String,
): PreflightVerdict {
  const { contract } = evaluation;
  if (!contract) return { passed: true, checks: [] };
  const answers = Object.fromEntries(
    Object.entries(observations).map(([legId, observation]) => [
      legId,
      withoutVolatile(observation, operationOf(contract, observation)),
    ]),
  );
  const legs = { contract, answers, redact };
  const planned = contract.preflight.checks.map((check) => ({
    kind: check.kind,
    ...judgeCheck(check, legs),
    ...("operationId" in check && {
      interfaceId: check.interfaceId,
      operationId: check.operationId,
    }),
    ...("probeId" in check && { probeId: check.probeId, defectId: check.defectId }),
  }));
  const checks: PreflightResult[] = [...presence(legs), ...planned];
  const passed = checks.every(({ outcome, probeId }) => outcome !== "failed" || probeId);
  return { passed, checks };
}

function presence({ contract, answers }: Legs): PreflightResult[] {
  return contract.operations.flatMap(({ interfaceId, operationId }) => {
    const ids = contract.preflight.legs
      .filter(({ call }) => call.interfaceId === interfaceId && call.operationId === operationId)
      .map(({ id }) => id);
    if (ids.length === 0) return [];
    const silent = ids.filter((id) => !ownValue(answers, id));
    const outcome = failIf(
      silent.length > 0,
      `${operationId} gave no answer to ${formatList(silent, 5)}`,
    );
    return { kind: "interface-present", ...outcome, interfaceId, operationId };
  });
}

function judgeCheck(check: PreflightCheck, legs: Legs): Outcome {
  switch (check.kind) {
    case "input-sensitivity":
      return requireRelation(
        check.relation,
        legs,
        `${check.operationId} seems to ignore its input`,
      );
    case "state-reset":
      return judgeReset(check, legs);
    case "clean-control": {
      const errors = check.legIds.flatMap((id) => errorOf(id, ownValue(legs.answers, id)));
      return failIf(errors.length > 0, `the target fails a plain call: ${formatList(errors, 5)}`);
    }
    case "seeded-fault-fired":
      return requireRelation(check.relation, legs, `${check.defectId} did not show on its witness`);
    case "seeded-faults-scoped":
      return judgeScope(check, legs);
  }
}

function requireRelation(
  relation: Check,
  { contract, answers, redact }: Legs,
  fault: string,
): Outcome {
  const evidence = { ...evidenceOf(contract, answers), redact };
  if (resolveCheck(relation, evidence).resolution === "true") return { outcome: "satisfied" };
  const { expected, actual } = explainCheck(relation, evidence);
  return { outcome: "failed", reason: `${fault}: expected ${expected}; got ${actual}` };
}

function judgeReset(
  { legIds }: CheckOf<"state-reset">,
  { contract, answers, redact }: Legs,
): Outcome {
  const [before = null, after = null] = legIds.map((id) => {
    const answer = ownValue(answers, id);
    const operation = answer && operationOf(contract, answer);
    return answer && stableAnswer(answer, operation, operation?.stateResetPointers);
  });
  const change = [before, after].map((one) => truncate(redact(jsonText(one)))).join(", then ");
  return failIf(
    before === null || !isSame(before, after),
    `the same call gave ${change}; reset the target's state, or list what may vary in volatilePointers`,
  );
}

function errorOf(legId: string, answer: Observation | undefined): string[] {
  if (!answer) return [`${legId} got no answer`];
  const { exitCode, responseStatus } = answer;
  if (exitCode || (exitCode !== null && responseStatus !== null)) {
    return [`${legId} exited with code ${exitCode}`];
  }
  // Status 1 is no HTTP status; it is how an MCP tool's error is recorded.
  if (responseStatus === 1) return [`${legId} got a tool error`];
  return (responseStatus ?? 0) >= 400 ? [`${legId} got status ${responseStatus}`] : [];
}

function judgeScope(check: CheckOf<"seeded-faults-scoped">, { contract, answers }: Legs): Outcome {
  const shows = (answer: Observation): boolean =>
    resolveCheck(check.relation, evidenceOf(contract, { [check.legId]: answer })).resolution ===
    "true";
  const faulty = ownValue(answers, check.legId);
  // A witness that did not fire has no scope to test, and its probe is left to the trials.
  if (!faulty || !shows(faulty)) return { outcome: "exempt" };

  const exchange = (answer: Observation): string =>
    jsonText([answer.callInputs, stableAnswer(answer, operationOf(contract, answer))]);
  const others = Object.entries(answers).filter(
    ([id, answer]) => check.cleanLegIds.includes(id) && exchange(answer) !== exchange(faulty),
  );
  const showing = others.filter(([, answer]) => shows(answer)).map(([id]) => id);
  const witness = `the witness of ${check.defectId}`;
  return others.length === 0
    ? { outcome: "failed", reason: `${witness} differs from no call to the clean target` }
    : failIf(
        showing.length > 0,
        `${witness} also fires on the clean target, in ${formatList(showing, 5)}`,
      );
}

function failIf(failed: boolean, reason: string): Outcome {
  return failed ? { outcome: "failed", reason } : { outcome: "satisfied" };
}
