import { fault, listed, own, sameMembers } from "../faults.js";
import type { Folder } from "../folder.js";
import { HELD_OUT_DIRECTORY } from "../layout.js";
import { bodyOf, type CannedAnswer } from "../model/index.js";
import { type Declared, findOperation, operationsOf } from "./operations.js";
import { discreetly, type Views } from "./partitions.js";
import { commandEntryOf } from "./rules/registry.js";
import type { WrittenStep } from "./schemas/contract.js";
import type { Manifest } from "./schemas/manifest.js";
import { type LazyAnswer, LazyAnswersFile } from "./schemas/probe.js";

const RULE = "gameability";
const TELLING_KEY = {
  cli: "exitCode",
  mcp: "isError",
  api: "status",
  prompt: "output",
  function: "output",
};

/** The canned answers that stand in for the target on a gameability probe's arm, by step. */
export async function loadLazyAnswers(
  folder: Folder,
  probeId: string,
  manifest: Manifest,
  { development, plan }: Views,
): Promise<Record<string, CannedAnswer>> {
  const operations = operationsOf(development);

  async function read(
    from: Folder,
    directory: string,
    steps: WrittenStep[],
  ): Promise<[string, CannedAnswer][]> {
    const file = `${directory}/gameability/${probeId}.json`;
    const answers = (await from.read(file, LazyAnswersFile, RULE))?.steps;
    if (!answers) return [];
    const stepIds = steps.map(({ stepId }) => stepId);
    if (!sameMembers(Object.keys(answers), stepIds)) {
      from.report(file, [fault(RULE, "steps", `must answer exactly ${listed(stepIds)}`)]);
    }
    return steps.flatMap((step): [string, CannedAnswer][] => {
      const answer = own(answers, step.stepId);
      const operation = findOperation(operations, step);
      if (!answer || !operation) return [];
      const problem = answerProblem(answer, operation, manifest);
      if (problem) from.report(file, [fault(RULE, `steps.${step.stepId}`, problem)]);
      return [[step.stepId, toCanned(answer)]];
    });
  }

  const shared = await read(folder, "corpus", development.interactionPlan);
  const heldOut = plan?.interactionPlan.length
    ? await discreetly(folder, (quiet) => read(quiet, HELD_OUT_DIRECTORY, plan.interactionPlan))
    : [];
  return Object.fromEntries([...shared, ...heldOut]);
}

function answerProblem(
  answer: LazyAnswer,
  operation: Declared,
  manifest: Manifest,
): string | false {
  const { kind } = operation.address;
  if (!(TELLING_KEY[kind] in answer)) return `must be a ${kind} answer, with ${TELLING_KEY[kind]}`;
  const codes = commandEntryOf(manifest, operation)?.infrastructureExitCodes ?? [];
  return (
    "exitCode" in answer &&
    codes.includes(answer.exitCode) &&
    `exit code ${answer.exitCode} means that the target could not run`
  );
}

function toCanned(answer: LazyAnswer): CannedAnswer {
  if ("exitCode" in answer) {
    return { ...answer, stdout: bodyOf(answer.stdout), stderr: bodyOf(answer.stderr) };
  }
  if ("isError" in answer) {
    return {
      responseBody: answer.structuredResult ?? null,
      responseStatus: Number(answer.isError),
    };
  }
  const responseHeaders = Object.fromEntries(
    Object.entries(answer.headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const body = bodyOf(answer.body);
  const isJson =
    body.kind === "json" && /[/+]json\s*(?:;|$)/i.test(responseHeaders["content-type"] ?? "");
  const responseBody = isJson ? body.value : answer.body || null;
  return { responseStatus: answer.status, responseHeaders, responseBody };
}
