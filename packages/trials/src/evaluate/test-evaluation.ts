import { type Case, hasMadeUpId } from "@plumbline/contracts";
import { runHeadline } from "@plumbline/reports";
import { UsageError } from "@plumbline/runs";
import { selectCases } from "../run/scope.js";
import { type EvaluateResult, runRequest } from "./evaluate.js";
import type { EvaluateOptions, FileColumns } from "./options.js";
import { readRequest } from "./request.js";

const MOST_REASONS = 10;

/** The `test` of Vitest, or of `node:test`. */
export type DefineTest = (
  name: string,
  options: { timeout: number },
  body: (context: TestContext) => Promise<void>,
) => unknown;

type TestContext = { signal: AbortSignal; skip(note?: string): unknown };

/**
 * Defines a test that passes only if `tea-evaluate run` would, and then one for each case. The
 * first test to start runs the evaluation for all. A failure that the minimum pass rate allows is
 * skipped, with its reason.
 *
 * @example
 * import { test } from "vitest";
 * await testEvaluation(test, { file: "evals/refund" });
 */
export async function testEvaluation<Cases = FileColumns[]>(
  test: DefineTest,
  options: EvaluateOptions<Cases>,
): Promise<void> {
  const caller = { stack: "" };
  Error.captureStackTrace(caller, testEvaluation);
  const request = readRequest(options);
  if (request.run.shard) throw new UsageError("a shard has no verdict to test; use evaluate()");
  if (request.run.untilDecided)
    throw new UsageError("untilDecided leaves cases untested; use evaluate()");

  let running: Promise<Outcome> | undefined;
  function define(name: string, problemIn: (outcome: Outcome) => Problem | undefined): void {
    // Each call has a timeout of its own, and their sum is not known.
    test(name, { timeout: Infinity }, async (context) => {
      const signal = AbortSignal.any([context.signal, request.run.signal ?? context.signal]);
      running ??= runRequest({ ...request, run: { ...request.run, signal } });
      const problem = problemIn(await running);
      if (problem?.isAllowed) context.skip(`within the minimum pass rate: ${problem.text}`);
      else if (problem) throw failure(problem.text, caller.stack);
    });
  }
  // Before the first await, so that a caller who forgets theirs is still left with this test.
  define("the evaluation passes", problemOfRun);
  const { evaluation } = selectCases(await request.load(), request.run.caseIds);
  const isHeldOut = evaluation.heldOutPlan !== undefined;
  // A contract has one verdict on many probes, and no cases in this sense.
  const cases = evaluation.contract ? [] : evaluation.cases;
  for (const [position, one] of cases.entries())
    define(isHeldOut ? one.id : titleOf(one), ({ result }) =>
      problemOfCase(result, one.id, position),
    );
}

type Outcome = Awaited<ReturnType<typeof runRequest>>;
type Problem = { text: string; isAllowed?: boolean };

function titleOf({ id, columns: { description } }: Case): string {
  return typeof description === "string" && description ? `${id}: ${description}` : id;
}

function problemOfCase(run: EvaluateResult, id: string, position: number): Problem | undefined {
  const { cases, verdict, message } = run;
  const result = cases[position]?.id === id ? cases[position] : cases.find((one) => one.id === id);
  if (result?.passed) return undefined;
  if (!result) return { text: message ?? "this case has no result" };
  const reasons = result.failures.map((one) =>
    hasMadeUpId(one) ? one.reason : `${one.id}: ${one.reason}`,
  );
  const isAllowed = verdict === "PASS" || verdict === "CONCERNS";
  // A runner shows why a test was skipped on the line of its name.
  return { text: reasons.join(isAllowed ? "; " : "\n"), isAllowed };
}

function problemOfRun({ run, result }: Outcome): Problem | undefined {
  const { exitCode, verdict, runDirectory } = result;
  if (exitCode === 0 && verdict !== null) return undefined;
  const { result: name, summary, items } = runHeadline(run);
  const lines = [
    `${name}: ${summary} (exit ${exitCode})`,
    ...items.slice(0, MOST_REASONS).map((item) => `- ${item}`),
    items.length > MOST_REASONS && `- and ${items.length - MOST_REASONS} more`,
    runDirectory && `The report is in ${runDirectory}`,
  ];
  return { text: lines.filter(Boolean).join("\n") };
}

/** Points at the user's call, since our own frames tell them nothing. */
function failure(message: string, callerStack: string): Error {
  const error = new Error(message);
  error.stack = callerStack.replace(/^.*/, () => `Error: ${message}`);
  return error;
}
