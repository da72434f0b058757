import type {
  Case,
  CheckArgument,
  Disposition,
  FunctionExpectation,
  Json,
  LoadedEvaluation,
  Step,
  Transcript,
} from "@plumbline/contracts";
import { chatOf, combinedDetails, parseEvidencePointer, stepsUpTo } from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import { columnKey, createRedactor, secretsIn } from "@plumbline/io";
import type { Scorer } from "../scorer.js";
import type { Answer } from "./answer.js";
import { type FunctionOptions, openFunctions } from "./open-functions.js";
import { usersPart } from "./traceback.js";

/** For a reason or a value. A traceback is never cut. */
const MAX_SHOWN = 2_000;

/**
 * The scorer of an evaluation's own functions, if it has any. Its scripts are loaded here, so that
 * a fault in one is an `InputError` before anything is paid for.
 */
export async function functionScorers(
  loaded: LoadedEvaluation,
  options: FunctionOptions,
): Promise<Scorer[]> {
  const checks = loaded.functions?.checks;
  if (!checks) return [];
  const secrets = checks.environmentKeys.flatMap((key) => secretsIn(key, options.env[key] ?? ""));
  const redactOwn = createRedactor(secrets).text;
  const tidy = (traceback: string): string =>
    usersPart(redactOwn(traceback), loaded.location.folder);
  const functions = await openFunctions(loaded, checks, options, tidy);

  const scorer: Scorer = {
    identity: functions.identity,
    needs: { realText: true },
    answers: ({ kind }) => kind === "function",
    close: functions.close,

    async score(testCase, transcript, { redact }) {
      const observationIds = transcript.steps.map(({ observation }) => observation.observationId);
      const shorten = (text: string): string => truncate(redact(redactOwn(text)), MAX_SHOWN);
      const asked = testCase.expectations.filter((one) => one.kind === "function");
      const pending = asked.map(async (expectation) => {
        const answer = await functions.call(
          expectation,
          argumentOf(expectation, testCase, transcript),
        );
        const { disposition, note } = readAnswer(answer, expectation, shorten, tidy);
        return { expectationId: expectation.id, disposition, observationIds, note };
      });
      return { dispositions: await Promise.all(pending), findings: [], grades: {} };
    },
  };
  return [scorer];
}

function argumentOf(
  expectation: FunctionExpectation,
  { id: caseId, columns }: Case,
  transcript: Transcript,
): CheckArgument {
  const stepId = parseEvidencePointer(expectation.evidence)?.stepId;
  const steps = stepsUpTo(transcript.steps, stepId, { thisTurn: expectation.turn !== undefined });
  const last: Partial<Step> = steps.at(-1) ?? {};
  const column = (key: string): Json | undefined =>
    Object.entries(columns).find(([name]) => columnKey(name) === key)?.[1];
  const { output = "", finish, reasoning, input = column("input") } = last;
  const messages = last.messages || last.input !== undefined ? chatOf(steps, input) : undefined;
  const known = { ...combinedDetails(steps), messages, finish, reasoning };
  return { caseId, output, input, reference: column("reference"), columns, ...known };
}

function readAnswer(
  answer: Answer,
  { negated }: FunctionExpectation,
  shorten: (text: string) => string,
  tidy: (traceback: string) => string,
): Pick<Disposition, "disposition" | "note"> {
  if (answer.status === "answered") {
    const { pass, reason } = answer;
    if (pass !== Boolean(negated)) return { disposition: "held" };
    // A reason is written for a failure of the function's own, and would mislead under `not`.
    const note = reason?.trim() && !negated ? shorten(reason) : `the function returned ${pass}`;
    return { disposition: "violated", note };
  }
  if (answer.status === "wrong-value") {
    const note = `the function must return a boolean or { pass, reason }, and returned ${shorten(answer.shown)}`;
    return { disposition: "unscored", note };
  }
  const traceback = tidy(answer.traceback ?? "");
  return {
    disposition: "unscored",
    note: `the function ${answer.problem}${traceback && `:\n${traceback}`}`,
  };
}
