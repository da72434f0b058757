import type { Evaluation } from "./evaluation.js";
import type { Detail, Step, Usage } from "./transcript.js";
import type { TurnScope } from "./turn.js";

/** The steps that an expectation covers. None, where its own was never reached. */
export function stepsUpTo(
  steps: readonly Step[],
  stepId: string | undefined,
  { thisTurn }: TurnScope = {},
): Step[] {
  const end = steps.findIndex(({ id }) => id === stepId) + 1;
  return steps.slice(thisTurn && end > 0 ? end - 1 : 0, end);
}

/**
 * What several steps report together. Calls, time and tokens are unknown if any step lacks them,
 * since a part would pass for the whole. A turn need not retrieve anything.
 */
export function combinedDetails(steps: readonly Step[]): Pick<Step, Exclude<Detail, "messages">> {
  const ofAll = <Name extends Detail>(name: Name): NonNullable<Step[Name]>[] | undefined => {
    const values = steps.flatMap((step) => (step[name] === undefined ? [] : [step[name]]));
    return values.length === steps.length && steps.length > 0 ? values : undefined;
  };
  const contexts = steps.flatMap(({ context }) => (context ? [context] : []));
  return {
    toolCalls: ofAll("toolCalls")?.flat(),
    context: contexts.length > 1 ? [...new Set(contexts.flat())] : contexts[0],
    usage: ofAll("usage")?.reduce(sumUsage),
    durationMs: ofAll("durationMs")?.reduce((a, b) => a + b),
  };
}

/** The cost of some calls would pass for that of all, so it is known only where both have one. */
export function sumUsage(a: Usage, b: Usage): Usage {
  const total = { ...a, ...b };
  for (const key of Object.keys(total) as (keyof Usage)[])
    total[key] = (a[key] ?? 0) + (b[key] ?? 0);
  if (a.costUsd === undefined || b.costUsd === undefined) delete total.costUsd;
  return total;
}

/** Says what to add, for an evaluation's transcripts to hold a detail. */
export function howToReport(
  detail: Detail,
  { targets: [target], read }: Pick<Evaluation, "targets" | "read">,
): string {
  if (target === undefined) return `give the case a column ${detail}`;
  if (detail !== "durationMs" && read?.[detail] !== undefined) {
    const none = detail === "usage" ? "" : ", which must be [] where there is none";
    return `the answer has nothing at read.${detail}${none}`;
  }
  if (target.kind === "function") return `return ${detail} beside output`;
  if (target.kind === "prompt" && detail === "toolCalls") return "give the target its tools";
  if (target.kind === "prompt" && detail === "usage") return "the model's service gave none";
  return `add read: { ${detail}: PATH } to the target`;
}
