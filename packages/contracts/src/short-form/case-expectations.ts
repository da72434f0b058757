import { type Columns, findColumn, isBlank } from "../columns/template.js";
import { repeated } from "../faults.js";
import { type CannedAnswer, type Expectation, LAST_STEP, stepOfTurn } from "../model/index.js";
import type { CaseRow } from "./case-rows.js";
import type { Conversation } from "./conversation.js";
import type { Entry } from "./entry.js";
import { compile } from "./expectations/compile.js";
import {
  optionalColumns,
  readExpectation,
  type Scope,
  type Written,
} from "./expectations/read-expectation.js";
import { withSuccess } from "./expectations/success.js";
import { ofTurn } from "./expectations/turns.js";
import type { Subject } from "./targets/subject.js";

const EMPTY_LIST = /^\s*\[\s*\]\s*$/;

/** An item of the top-level `expect`. One that uses no column is compiled once, and shared. */
export type Shared = { written: Written; compiled?: Expectation; template?: string };

/** One of a case's expectations as written. `turn` counts from 1. */
export type Stated = Shared & { position: number; turn?: number; isShared?: true };

/** All that is written of a case, the top-level `expect` first. `isWhole` unless some is at fault. */
export function statedIn(
  { expect }: CaseRow,
  conversation: Conversation | undefined,
  { shared, scope }: { shared: Shared[]; scope: Scope },
): { stated: Stated[]; isWhole: boolean } {
  const entries: { entry: Entry; turn?: number }[] = [
    ...expect.map((entry) => ({ entry })),
    ...(conversation?.turns ?? []).flatMap(({ expect: own }, at) =>
      own.map((entry) => ({ entry, turn: at + 1 })),
    ),
  ];
  const own = entries.flatMap(({ entry, turn }) => {
    const written = readExpectation(entry, scope);
    return written ? { written, turn } : [];
  });
  const all = [...shared.map((one) => ({ ...one, isShared: true as const })), ...own];
  return {
    stated: all.map((one, at) => Object.assign(one, { position: at + 1 })),
    isWhole: own.length === entries.length,
  };
}

/** Whether an optional expectation names a column that is empty in this case. */
export function isSkipped({ written }: Stated, columns: Columns, scope: Scope): boolean {
  if (!written.optional) return false;
  const { named, details } = optionalColumns(written, scope);
  const textOf = (name: string): string => findColumn(columns, name)?.text ?? "";
  const mayExpectNone =
    written.kind === "comparisons" &&
    (written.exactly || written.parts.some(({ operator }) => operator === "equals"));
  // A chat gives the tool calls, and an empty list of them is an answer.
  const sources = (name: string): string[] => (name === "toolCalls" ? [name, "messages"] : [name]);
  return (
    named.some(
      (name) => isBlank(textOf(name)) || (!mayExpectNone && EMPTY_LIST.test(textOf(name))),
    ) || details.some((name) => sources(name).every((one) => isBlank(textOf(one))))
  );
}

/** A case's expectations, each turn's after the checks that its call worked. */
export function compileCase(
  caseRow: CaseRow,
  stated: Stated[],
  {
    subject,
    conversation,
    recorded,
    isCompared,
  }: {
    subject?: Subject;
    conversation?: Conversation;
    recorded?: CannedAnswer;
    isCompared: boolean;
  },
): Expectation[] {
  const turns = conversation?.turns ?? [];
  const last = Math.max(turns.length, 1);
  const isSimulated = turns.some(({ turn }) => "goal" in turn);
  const rubrics = new Set<string>();
  const compiled = stated.flatMap((one) => {
    const expectation = compileStated(one, caseRow);
    if (!expectation) return [];
    // A simulated user decides which answer is the last, and it is often only a goodbye.
    const everyTurn = isSimulated && forbidsText(one.written) && { everyTurn: true as const };
    const own = everyTurn ? { ...expectation, ...everyTurn } : expectation;
    return { ...one, expectation: withOwnId(own, one, rubrics) };
  });

  const all = Array.from({ length: last }, (_, at) => at + 1).flatMap((number) => {
    const own = compiled.filter(({ turn = last }) => turn === number);
    const isLast = number === last;
    // What the user says next depends on the answer, whatever is expected of it.
    const needsAnswer = !isLast || isSimulated || isCompared || undefined;
    const stepId = isLast ? LAST_STEP : stepOfTurn(number);
    const expectations = own.map(({ expectation }) => expectation);
    const withDefaults = withSuccess(expectations, subject, { recorded, needsAnswer });
    const defaults = withDefaults.length - own.length;
    return withDefaults.map((one, at) => {
      if (at >= defaults) return own[at - defaults]?.turn ? ofTurn(one, number, stepId) : one;
      const id = `${one.id}@${stepId}`;
      return isLast ? one : { ...ofTurn(one, number, stepId), id, behaviorIds: [id] };
    });
  });
  for (const id of repeated(all.map((expectation) => expectation.id))) {
    caseRow.row.report(
      `has the expectation ${id} twice, counting the top-level expect; give one of them another id`,
    );
  }
  return all;
}

function forbidsText(written: Written): boolean {
  return (
    written.kind === "comparisons" &&
    written.negated &&
    written.parts.every(({ operator }) => ["contains", "matches"].includes(operator))
  );
}

function compileStated(
  { written, compiled, template, position, isShared }: Stated,
  caseRow: CaseRow,
): Expectation | undefined {
  if (isShared && template === undefined) return compiled;
  const filled = compile(written, position, caseRow);
  return filled && Object.assign(filled, template && { template });
}

/** A rubric or a function may judge several turns or paths of one case. The first keeps its name. */
function withOwnId(
  expectation: Expectation,
  { written, turn }: Stated,
  seen: Set<string>,
): Expectation {
  if (written.kind !== "rubric" && written.kind !== "function") return expectation;
  const isFirst = !seen.has(expectation.id);
  seen.add(expectation.id);
  if (isFirst) return expectation;
  const path = written.kind === "rubric" ? written.path?.value.text : undefined;
  const id = [expectation.id, turn && stepOfTurn(turn), path].filter(Boolean).join("@");
  return { ...expectation, id, behaviorIds: [id] };
}
