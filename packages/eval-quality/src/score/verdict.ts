import { distinctReasons, type Reason, Verdict, verdictOf } from "../reason.js";
import { isError } from "../trial/result.js";
import type { ArmScore, TargetScore } from "./result.js";

/** What was scored, as its result is to be called. */
export type Subject = Pick<ArmScore, "id" | "armId" | "description" | "heldOut">;

/** A result before its verdict. It has every reason, and not only the worst. */
export type Draft = Omit<TargetScore, keyof Subject | "verdict"> & { warnings: Reason[] };

/** The worst verdict that has a reason, with every reason for it. */
export function decide(reasons: readonly Reason[]): Pick<ArmScore, "verdict" | "reasons"> {
  const reached = new Set(reasons.map(verdictOf));
  const verdict = Verdict.options.findLast((one) => reached.has(one)) ?? "PASS";
  return { verdict, reasons: distinctReasons(reasons.filter((one) => verdictOf(one) === verdict)) };
}

/** An Invalid result has the state of its first error, so that it never reads as passed or caught. */
export function conclude(
  { id, armId, description, heldOut }: Subject,
  { warnings, ...draft }: Draft,
): TargetScore {
  const decided = { id, armId, description, heldOut, ...draft, ...decide(draft.reasons) };
  if (decided.verdict !== "Invalid") return decided;
  const states = draft.cases.flatMap(({ trials }) => trials.map(({ state }) => state));
  return { ...decided, state: states.find(isError) ?? "infrastructure-error" };
}

/** Reasons as the whole run lists them. */
export function about(id: string, reasons: readonly Reason[]): Reason[] {
  return reasons.map((reason) => ({ ...reason, about: id }));
}

export function byId<T extends { id: string }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => (a.id < b.id ? -1 : 1));
}
