import {
  allLabels,
  type Criterion,
  comparable,
  type EvaluatorSettings,
  exampleKey,
  type Json,
  type Label,
  withoutLabels,
} from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import { REDACTED } from "@plumbline/io";

/** Whether a criterion, which may be a stored and redacted one, asks what today's does. */
export function isSameRubric(then: Criterion, today: Criterion): boolean {
  return isStoredForm(withoutLabels(then), withoutLabels(today));
}

/** `name` is the judge that was measured, which `calibrate --model` or a variable may have chosen. */
export function isSameJudge(
  then: EvaluatorSettings,
  name: string,
  today: EvaluatorSettings,
  env: NodeJS.ProcessEnv,
): boolean {
  if (!isStoredForm(gradingOf(then), gradingOf(today))) return false;
  if (today.kind !== "deterministic") return true;
  const { model, agent, agentCommand } = today.judge;
  const named = model ?? (agent || agentCommand ? undefined : env.JUDGE_MODEL?.trim());
  return !named || named === name;
}

/** An evaluator's other settings follow the cases, which are not loaded here. */
function gradingOf(evaluator: EvaluatorSettings): unknown[] {
  if (evaluator.kind === "command") return [evaluator.command, evaluator.args, evaluator.digest];
  if (evaluator.kind === "records") return [];
  const { prices, timeoutMs, ...model } = "agent" in evaluator ? evaluator.agent : evaluator.judge;
  return [evaluator.kind, model];
}

function isStoredForm(stored: object, today: object): boolean {
  return standsFor(comparable(stored as Json), comparable(today as Json));
}

/** Finds a stored label among today's by its example, since lines move. Nothing, where it is gone or in doubt. */
export function labelFinder(today: Criterion): (stored: Label) => Label | undefined {
  const byExample = groupBy(allLabels(today), ({ example }) => exampleKey(today, example));
  return ({ example, drawnFrom, expectedLevel }) => {
    const key = exampleKey(today, example);
    const isOfCase = (label: Label): boolean => label.drawnFrom?.caseId === drawnFrom?.caseId;
    const same = byExample.get(key);
    // A written label gives way to a drawn one of its example, but no case stands for another.
    if (same || !key.includes(REDACTED))
      return same?.find(isOfCase) ?? same?.find((label) => !drawnFrom || !label.drawnFrom);
    const [only, rival] = [...byExample]
      .flatMap(([other, labels]) => (standsFor(key, other) ? labels : []))
      .filter((label) => isOfCase(label) && label.expectedLevel === expectedLevel);
    return rival ? undefined : only;
  };
}

/** How today's labels differ from those that the judge was measured on. */
export function labelChanges(
  then: Criterion,
  today: Criterion,
): { added: number; edited: number; corrected: number } {
  const find = labelFinder(today);
  const pairs = then.labels.map((stored) => ({ stored, now: find(stored) }));
  const kept = pairs.filter(
    ({ stored, now }) => now?.expectedLevel === stored.expectedLevel && !now.uncounted,
  );
  const known = new Set(pairs.map(({ now }) => now));
  return {
    added: today.labels.filter((label) => !known.has(label)).length,
    edited: pairs.length - kept.length,
    corrected: kept.filter(({ stored, now }) => now?.correctedLevel !== stored.correctedLevel)
      .length,
  };
}

/** Whether `stored` is `text` with some parts redacted. The secrets of that time may not be known now. */
function standsFor(stored: string, text: string): boolean {
  const [start = "", ...rest] = stored.split(REDACTED);
  const end = rest.pop();
  if (end === undefined) return stored === text;
  let at = start.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(start) && text.endsWith(end) && at <= text.length - end.length;
}
