import {
  type Case,
  type Evaluation,
  type Expectation,
  isJsonObject,
  type Json,
} from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import { columnKey } from "@plumbline/io";
import { cleanArmOf } from "../rates/outputs.js";

const BY_POSITION = /^case-\d+$/;

/** Undefined where it says nothing about a case. */
type Key = (one: Case, evaluation: Evaluation) => string | undefined;
type Both = readonly [baseline: Evaluation, current: Evaluation];

/**
 * The baseline's case for each of the run's, by the run's IDs. A case without an ID is named by its
 * position, which moves when a row is added, so such a case is known by its content.
 */
export function pairCases(baseline: Evaluation, current: Evaluation): Map<string, Case> {
  const isUnnamed = ({ id }: Case): boolean => BY_POSITION.test(id);
  const waiting = new Set(baseline.cases);
  const pairs = new Map<string, Case>();
  const pairBy = (keyOf: Key, candidates: Case[]): void => {
    const byKey = groupBy(candidates.reverse(), (one) => keyOf(one, baseline));
    for (const one of current.cases.filter(({ id }) => !pairs.has(id))) {
      const earlier = byKey.get(keyOf(one, current))?.pop();
      if (!earlier) continue;
      pairs.set(one.id, earlier);
      waiting.delete(earlier);
    }
  };
  const unnamed = (): Case[] => [...waiting].filter(isUnnamed);

  pairBy(
    ({ id }) => id,
    baseline.cases.filter((one) => !isUnnamed(one)),
  );
  if (unnamed().length === 0) return pairs;
  for (const keyOf of contentKeys([baseline, current], () => waiting.size)) {
    pairBy(keyOf, unnamed());
    if (unnamed().length === 0 || pairs.size === current.cases.length) break;
  }
  return pairs;
}

/** A target that takes one more column than before is still asked the same. */
export function asksTheSame(earlier: Case, later: Case): boolean {
  const [then, now] = [inputsOf(earlier), inputsOf(later)];
  return [...then].every(([name, text]) => (now.get(name) ?? text) === text);
}

/** The surest first. Each is tried on the cases that those before it left over. */
function* contentKeys(both: Both, unpaired: () => number): Generator<Key> {
  const input = inputKey(both);
  const hasRows = both.every((side) => side.cases.some((one) => recordedRow(one, side)));
  const row: Key = (one, evaluation) => (hasRows ? recordedRow(one, evaluation) : undefined);
  yield whereUnique(together(input, row), both);

  const expected = [valuesIn, descriptionOf].map((sign) => expectedKey(sign, both));
  if (hasRows) yield* withTies([...expected.map((key) => together(row, key)), row]);
  for (const key of expected) {
    const asked: Key = (one, evaluation) =>
      input(one, evaluation) && together(input, key)(one, evaluation);
    yield* withTies([asked]);
  }
  yield* withTies([input]);

  const withoutInput =
    (key: Key): Key =>
    (one, evaluation) =>
      input(one, evaluation) === undefined ? key(one, evaluation) : undefined;
  // Rows that differ in their other columns are the same only where nothing else could be.
  const weak = hasRows ? expected.map((key) => whereUnique(key, both)) : [...withTies(expected)];
  const unpairedByRows = unpaired();
  yield* [...weak, whereUnique(recordedAnswer, both)].map(withoutInput);
  // If that found most of them, a column such as a time differs in every row, and tells nothing.
  if (hasRows && unpairedByRows - unpaired() >= both[0].cases.length / 2)
    yield* [...withTies(expected)].map(withoutInput);
}

/** Alike cases keep their order, unless their recorded outputs show that they moved. */
function* withTies(keys: Key[]): Generator<Key> {
  for (const key of keys) {
    yield (one, evaluation) =>
      key(one, evaluation) && together(key, recordedAnswer)(one, evaluation);
    yield key;
  }
}

function together(...keys: Key[]): Key {
  return (one, evaluation) => {
    const parts = keys.map((key) => key(one, evaluation));
    return parts.some((part) => part !== undefined) ? JSON.stringify(parts) : undefined;
  };
}

function whereUnique(key: Key, both: Both): Key {
  const groups = both.map((evaluation) => groupBy(evaluation.cases, (one) => key(one, evaluation)));
  return (one, evaluation) => {
    const text = key(one, evaluation);
    return groups.every((byKey) => byKey.get(text)?.length === 1) ? text : undefined;
  };
}

function inputKey(both: Both): Key {
  const [then, now] = both.map(
    ({ cases }) => new Set(cases.flatMap((one) => [...inputsOf(one).keys()])),
  );
  const names = [...(then ?? [])].filter((name) => now?.has(name));
  return (one) => {
    const inputs = inputsOf(one);
    const texts = names.map((name) => inputs.get(name));
    return texts.some((text) => text !== undefined) ? JSON.stringify(texts) : undefined;
  };
}

function inputsOf({ input }: Case): Map<string, string> {
  if (input === undefined) return new Map();
  const entries = Object.entries(isJsonObject(input) ? input : { input });
  return new Map(entries.map(([name, value]) => [name, textOf(value)]));
}

/** What is expected of a case and not of all, so that a new shared check unpairs nothing. */
function expectedKey(sign: (expectation: Expectation) => string, both: Both): Key {
  const signsOf = ({ expectations }: Case): string[] => [...new Set(expectations.map(sign))];
  const shared = new Set(
    both.flatMap(({ cases }) =>
      [...groupBy(cases.flatMap(signsOf), (text) => text)].flatMap(([text, uses]) =>
        uses.length === cases.length ? [text] : [],
      ),
    ),
  );
  return (one) => {
    const own = signsOf(one).filter((text) => !shared.has(text));
    return JSON.stringify([own.sort(), one.reference]);
  };
}

/** The values outlast an edit of the operator, and the description a release that compiles anew. */
function valuesIn(expectation: Expectation): string {
  if (expectation.kind === "criterion") return expectation.criterionKey;
  if (expectation.kind === "function") return expectation.id;
  const values = new Set<string>();
  JSON.stringify(expectation.check, (name, value) => {
    if (!["literal", "pattern", "code"].includes(name)) return value;
    values.add(typeof value === "string" ? value : JSON.stringify(value));
    return undefined;
  });
  return JSON.stringify([...values].sort());
}

function descriptionOf({ description }: Expectation): string {
  return description;
}

/** A recorded answer may be to a question in any column. Nothing, where there is only the input. */
function recordedRow({ id, columns }: Case, evaluation: Evaluation): string | undefined {
  if (!BY_POSITION.test(id) || cleanArmOf(evaluation)?.source.kind !== "canned") return undefined;
  const cells = Object.entries(columns).flatMap(([name, value]) =>
    value === null ? [] : [[columnKey(name), textOf(value)]],
  );
  return cells.some(([key]) => key !== "input") ? JSON.stringify(cells.sort()) : undefined;
}

function textOf(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function recordedAnswer({ id }: Case, evaluation: Evaluation): string | undefined {
  const source = cleanArmOf(evaluation)?.source;
  return source?.kind === "canned" ? JSON.stringify(source.answers[id]) : undefined;
}
