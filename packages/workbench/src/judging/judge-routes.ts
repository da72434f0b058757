import type { Criterion, Label, LoadedEvaluation } from "@plumbline/contracts";
import { type Content, callout, html, plural } from "@plumbline/display";
import { InputError } from "@plumbline/io";
import { UsageError, unlessDamaged } from "@plumbline/runs";
import {
  type Calibrated,
  countLabels,
  type Disagreement,
  findCalibration,
  statusesOf,
} from "@plumbline/trials";
import { type Context, Hono } from "hono";
import * as z from "zod";
import { fragment, page } from "../frame/page.js";
import { faultsOf } from "../frame/problems.js";
import { JUDGING_ASSETS } from "./assets.js";
import { calibrationProgress } from "./calibrate-panel.js";
import { correctionPart } from "./disagreements.js";
import { faultyFiles, noRubric } from "./empty-screens.js";
import { parseFields } from "./fields.js";
import { judgeScreen } from "./judge-screen.js";
import type { Judging } from "./judging.js";
import type { Sessions } from "./sessions.js";

const Query = z.object({ page: z.coerce.number().int().min(1).default(1) });
const Calibrate = z.object({ calls: z.coerce.number().int() });
const Correction = z.object({
  rubric: z.string(),
  id: z.string(),
  level: z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number),
});

export function judgeRoutes(judging: Judging, sessions: Sessions): Hono {
  const { workbench, calibration } = judging;

  async function screen(pageNumber: number): Promise<Content> {
    // First, or a calibration that ends meanwhile would leave the earlier figures looking like its own.
    const { state } = calibration;
    const { loaded, redactor } = await judging.book();
    if (loaded.evaluation.criteria.length === 0) return noRubric();
    const folder = await findCalibration(workbench.evaluation);
    const calibrated = await judging.calibrated(folder);
    const { rates, damage } = folder ? await unlessDamaged(workbench.runs.latestRates(folder)) : {};
    return judgeScreen(judging, {
      damage,
      today: loaded.evaluation,
      redactor,
      state,
      calibrated,
      rates,
      page: pageNumber,
    });
  }

  async function show(c: Context, notice?: Content): Promise<Response> {
    const body = await screen(parseFields(Query, c.req.query()).page).catch((error: unknown) => {
      if (error instanceof InputError) return faultyFiles(error);
      throw error;
    });
    return page(c, workbench, {
      title: "Judge",
      tab: "Judge",
      body: [html`<h1>Judge</h1>`, notice, body],
      assets: JUDGING_ASSETS,
    });
  }

  return new Hono()
    .get("/judge", (c) => show(c))
    .get("/judge/calibrate", (c) => {
      if (calibration.state.status === "running")
        return fragment(c, calibrationProgress(calibration.state));
      if (!c.req.header("HX-Request")) return c.redirect("/judge");
      return c.body(null, 204, { "HX-Refresh": "true" });
    })
    .post("/judge/calibrate", async (c) => {
      const { calls } = parseFields(Calibrate, await c.req.parseBody());
      const needed = countLabels((await judging.book()).loaded.evaluation);
      if (needed > calls) {
        const text = `Not started: there are more labels now, so calibrating makes up to ${plural(needed, "call")}.`;
        return show(c, callout("warn", text));
      }
      sessions.endUndo();
      void calibration.start();
      return c.redirect("/judge", 303);
    })
    .post("/judge/corrections", async (c) => {
      const { rubric, id, level } = parseFields(Correction, await c.req.parseBody());
      try {
        const book = await judging.book();
        const calibrated = await judging.calibrated(await findCalibration(workbench.evaluation));
        const find = (today: LoadedEvaluation): ReturnType<typeof disagreementIn> =>
          disagreementIn(today, calibrated, rubric, id);
        await book.correct(find(book.loaded).judged, (today) => find(today).label, level);
        const { criterion, judged, ...disagreement } = find(book.loaded);
        return fragment(c, correctionPart(criterion, disagreement, true));
      } catch (error) {
        return c.text(`Not saved: ${faultsOf(error).join("\n")}`, 422);
      }
    });
}

function disagreementIn(
  { evaluation }: LoadedEvaluation,
  calibrated: Calibrated | undefined,
  key: string,
  id: string,
): Disagreement & { label: Label; criterion: Criterion; judged: Criterion } {
  const status = statusesOf(evaluation, calibrated).find((one) => one.criterion.key === key);
  const found = status?.measured?.disagreements.find((one) => one.id === id);
  if (!status?.measured || !found?.label)
    throw new UsageError(
      "the label, the rubric or the judge's answer has changed since that was shown; reload the page",
    );
  return {
    ...found,
    label: found.label,
    criterion: status.criterion,
    judged: status.measured.rubric,
  };
}
