import { loadEvaluation } from "@plumbline/contracts";
import { styled, type View } from "@plumbline/display";
import { placeOf, reportCalibration } from "@plumbline/reports";
import {
  type CalibrateOptions,
  calibrateEvaluation,
  type PromptPreview,
  previewPrompts,
} from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { withProgress } from "../progress.js";

type Flags = Pick<CalibrateOptions, "stress" | "fresh" | "concurrency" | "maxRequests"> & {
  model?: string[];
  repeat?: number;
  showPrompt?: boolean;
  partition?: "development" | "held-out";
};

export default async function calibrate(flags: Flags, context: Context): Promise<Ending> {
  const { model: models, repeat: repeats, partition, showPrompt, ...options } = flags;
  const loaded = await loadEvaluation(context.evaluation, { rubricsOnly: true, partition });
  if (showPrompt) {
    const prompts = await previewPrompts(loaded);
    const summary = "nothing was sent";
    return { exitCode: 0, summary, view: prompts.map(promptView), json: { prompts } };
  }
  const run = await withProgress("calibrate", context, (controls) =>
    calibrateEvaluation(loaded, { ...options, ...controls, models, repeats }),
  );
  return reportCalibration(run, context);
}

const NOT_SHOWN = {
  "held-out": "It is held out, so its prompt is not shown.",
  "no-label": "It has no label that the judge would be asked about.",
};

function promptView(preview: PromptPreview): View {
  if (preview.status !== "shown")
    return [{ heading: preview.key }, { paragraph: NOT_SHOWN[preview.status] }];
  return preview.requests.map(({ system, user, schema }, index) => [
    {
      heading: `${preview.key}, for the label at ${placeOf(preview.label)}${index > 0 ? ", with the answers swapped" : ""}`,
    },
    partView("System", system),
    partView("User", user),
    schema && partView("Schema", JSON.stringify(schema)),
  ]);
}

/** Never wrapped or indented, so that it can be copied. */
function partView(name: string, text: string): View {
  const lines = ["", styled("dim", `--- ${name} ---`), ...text.split("\n")];
  return lines.map((line) => ({ line }));
}
