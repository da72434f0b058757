import type { Criterion, Label, LoadedEvaluation } from "@plumbline/contracts";
import { type Content, callout, html, plural } from "@plumbline/display";
import { InputError } from "@plumbline/io";
import { UsageError } from "@plumbline/runs";
import {
  type Calibrated,
  countLabels,
  type Disagreement,
  findCalibration,
  standingsOf,
} from "@plumbline/trials";
import { type Context, Hono } from "hono";
import * as z from "zod";
import { fragment, page } from "../frame/page.js";
import { faultsOf } from "../frame/problems.js";
import { JUDGING_ASSETS } from "./assets.js";
import { checkProgress } from "./check-panel.js";
import { correctionPart } from "./disagreements.js";
import { faultyFiles, noRubric } from "./empty-screens.js";
import { parseFields } from "./fields.js";
import { judgeScreen } from "./judge-screen.js";
import type { Judging } from "./judging.js";
import type { Sessions } from "./sessions.js";

const Query = z.object({ page: z.coerce.number().int().min(1).default(1) });
const Check = z.object({ calls: z.coerce.number().int() });
const Correction = z.object({
  rubric: z.string(),
  id: z.string(),
  level: z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number),
});

export function judgeRoutes(judging: Judging, sessions: Sessions): Hono {
  const { workbench, stored, check } = judging;

  async function screen(pageNumber: number): Promise<Content> {
    // First, or a check that ends meanwhile would leave the earlier figures looking like its own.
    const { state } = check;
    const { loaded } = await judging.book();
    if (loaded.evaluation.criteria.length === 0) return noRubric();
    const folder = await findCalibration(workbench.evaluation);
    const [calibrated, rates] = [
      await stored.calibrated(folder),
      folder && (await stored.rates(folder)),
    ];
    return judgeScreen(judging, { loaded, state, calibrated, rates, page: pageNumber });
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
    .get("/judge/check", (c) => {
      if (check.state.status === "running") return fragment(c, checkProgress(check.state));
      if (!c.req.header("HX-Request")) return c.redirect("/judge");
      return c.body(null, 204, { "HX-Refresh": "true" });
    })
    .post("/judge/check", async (c) => {
      const { calls } = parseFields(Check, await c.req.parseBody());
      const needed = countLabels((await judging.book()).loaded.evaluation);
      if (needed > calls) {
        const text = `Not started: there are more labels now, so a check makes up to ${plural(needed, "call")}.`;
        return show(c, callout("warn", text));
      }
      sessions.endUndo();
      void check.start();
      return c.redirect("/judge", 303);
    })
    .post("/judge/corrections", async (c) => {
      const { rubric, id, level } = parseFields(Correction, await c.req.parseBody());
      try {
        const book = await judging.book();
        const calibrated = await stored.calibrated(await findCalibration(workbench.evaluation));
        const find = (today: LoadedEvaluation): ReturnType<typeof disagreementIn> =>
          disagreementIn(today, calibrated, rubric, id);
        await book.correct(rubric, (today) => find(today).label, level);
        const { criterion, ...disagreement } = find(book.loaded);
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
): Disagreement & { label: Label; criterion: Criterion } {
  const standing = standingsOf(evaluation, calibrated).find((one) => one.criterion.key === key);
  const found = standing?.measured?.disagreements.find((one) => one.id === id);
  if (!standing || !found?.label)
    throw new UsageError("that label has changed, or the judge was checked again; reload the page");
  return { ...found, label: found.label, criterion: standing.criterion };
}
