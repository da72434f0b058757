import {
  allLabels,
  type Criterion,
  type EvaluatorSettings,
  type Label,
  type LoadedEvaluation,
  type ModelSettings,
} from "@plumbline/contracts";
import { createEvaluator } from "@plumbline/evaluators";
import { type Asker, createPreviewClient, type PreviewedRequest } from "@plumbline/judge-client";
import { UsageError } from "@plumbline/runs";
import { redactorFor } from "@plumbline/targets";
import { isHeldOut } from "./held-out.js";

/** What the judge is sent for one label of a rubric or preference. */
export type PromptPreview = { key: string } & (
  | { status: "held-out" | "no-label" }
  /** A preference has two requests, one for each order of its answers. */
  | { status: "shown"; label: Label["source"]; requests: PreviewedRequest[] }
);

const WITHOUT_JUDGE: Record<Exclude<EvaluatorSettings["kind"], "deterministic">, string> = {
  command: "your command gets each rubric and response as JSON on stdin, and writes its own prompt",
  "sealed-brief-agent":
    "the agent gets its brief and each rubric's levels in a prompt of another form, on its stdin",
  records: "your harness writes its own; `digest --calibration-inputs` prints what it must grade",
};

/**
 * Grades a label of each rubric and preference as calibration does, with a client that keeps the
 * requests and sends nothing.
 *
 * @example
 * const [preview] = await previewPrompts(await loadEvaluation("evals/refund"));
 * if (preview?.status === "shown") console.log(preview.requests[0]?.system);
 */
export async function previewPrompts(
  loaded: LoadedEvaluation,
  { env = process.env }: { env?: NodeJS.ProcessEnv } = {},
): Promise<PromptPreview[]> {
  const evaluation = redactorFor(loaded, env).json(loaded.evaluation);
  const { criteria, evaluator: settings } = evaluation;
  if (criteria.length === 0)
    throw new UsageError("the evaluation has no rubric, so there is no prompt to show");
  if (settings.kind !== "deterministic")
    throw new UsageError(
      `only the built-in judge has a prompt to show: ${WITHOUT_JUDGE[settings.kind]}`,
    );

  const sent: PreviewedRequest[] = [];
  const connect = (model: ModelSettings): Asker =>
    createPreviewClient({ ...model, env }, (request) => sent.push(request));
  // None of the user's scripts is started.
  const evaluator = await createEvaluator(
    { ...loaded, evaluation, functions: undefined },
    { connect, env },
  );

  async function preview(criterion: Criterion): Promise<PromptPreview> {
    const { key } = criterion;
    if (isHeldOut(evaluation, criterion)) return { key, status: "held-out" };
    for (const [index, { example, source }] of allLabels(criterion).entries()) {
      await evaluator.grade(criterion, example, { index, repeat: 1 });
      // Nothing is asked about two answers that are the same.
      if (sent.length > 0) return { key, status: "shown", label: source, requests: sent.splice(0) };
    }
    return { key, status: "no-label" };
  }

  try {
    const previews: PromptPreview[] = [];
    for (const criterion of criteria) previews.push(await preview(criterion));
    return previews;
  } finally {
    await evaluator.close();
  }
}
