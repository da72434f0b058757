import {
  allLabels,
  type Criterion,
  comparable,
  exampleKey,
  type Json,
  type Label,
  withoutLabels,
} from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import { REDACTED } from "@plumbline/io";

/** Whether a criterion, which may be a stored and redacted one, asks what today's does. */
export function isSameRubric(then: Criterion, today: Criterion): boolean {
  const wordingOf = (one: Criterion): string => comparable(withoutLabels(one) as Json);
  return standsFor(wordingOf(then), wordingOf(today));
}

/** Finds a stored label among today's by its example, since lines move. Nothing, where it is gone or in doubt. */
export function labelFinder(today: Criterion): (stored: Label) => Label | undefined {
  const byExample = groupBy(allLabels(today), ({ example }) => exampleKey(today, example));
  return ({ example, drawnFrom, expectedLevel }) => {
    const key = exampleKey(today, example);
    const isOfCase = (label: Label): boolean => label.drawnFrom?.caseId === drawnFrom?.caseId;
    const same = byExample.get(key);
    if (same || !key.includes(REDACTED)) return same?.find(isOfCase) ?? same?.[0];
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
