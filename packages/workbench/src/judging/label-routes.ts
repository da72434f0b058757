import { allLabels, type Criterion, type Evaluation } from "@plumbline/contracts";
import { formatCount, html } from "@plumbline/display";
import { InputError } from "@plumbline/io";
import { AFTER_UNDO, describeSaving } from "@plumbline/reports";
import { UsageError } from "@plumbline/runs";
import { copyInlineLabels, findCalibration, findOutputsFolder, isHeldOut } from "@plumbline/trials";
import { type Context, Hono } from "hono";
import * as z from "zod";
import { fragment, page } from "../frame/page.js";
import { faultsOf } from "../frame/problems.js";
import { JUDGING_ASSETS } from "./assets.js";
import {
  copiedLabels,
  faultyFiles,
  heldOutOnly,
  inlineLabels,
  noOutputs,
  noRubric,
} from "./empty-screens.js";
import { parseFields } from "./fields.js";
import type { Judging } from "./judging.js";
import {
  labellingPart,
  labelScreen,
  labelTitle,
  type Message,
  statusUpdate,
} from "./label-screen.js";
import { type Session, type Sessions, tokenOf } from "./sessions.js";

const USUAL_SIZE = 40;
const LARGEST_SIZE = 10_000;

const SIZE_FORM = `must be a whole number from 1 to ${formatCount(LARGEST_SIZE)}`;
const Size = z.coerce
  .number(SIZE_FORM)
  .int(SIZE_FORM)
  .min(1, SIZE_FORM)
  .max(LARGEST_SIZE, SIZE_FORM);
const Query = z.object({ rubric: z.string().optional(), size: Size.optional() });

/** All but `session` is enough to save a label, so that a page outlives its server. */
const Step = z.object({
  session: z.string(),
  rubric: z.string(),
  run: z.string(),
  size: Size,
  item: z.string().optional(),
  /** A level, `skip` or `undo`. */
  answer: z.string().trim(),
});
type Step = z.infer<typeof Step>;

export function labelRoutes(judging: Judging, sessions: Sessions): Hono {
  const { workbench, command } = judging;
  const { evaluation } = workbench;

  async function screen(c: Context): Promise<ReturnType<typeof html>> {
    const { rubric, size } = parseFields(Query, c.req.query());
    const book = await judging.book();
    const today = book.loaded.evaluation;
    const shown = shownCriteria(today);
    const criterion =
      rubric === undefined
        ? (shown.find((one) => one.labelFile) ?? shown[0])
        : named(today, rubric);
    if (!criterion)
      return html`${labelTitle([])}${today.criteria.length > 0 ? heldOutOnly(command) : noRubric()}`;
    const title = labelTitle(shown, criterion);
    if (criterion.labelFile === undefined)
      return html`${title}${inlineLabels(criterion, book.loaded.location.file)}`;
    const folder = await findOutputsFolder(evaluation);
    const session =
      folder &&
      (await sessions.start(book, { criterion, folder, size: size ?? sizeFor(criterion) }));
    if (!session?.labelling.sample.length)
      return html`${title}${noOutputs(command, criterion, folder?.manifest.invocationId)}`;
    return html`${title}${labelScreen(labellingPart(judging, session, false))}`;
  }

  async function restart({ rubric, run, size }: Step): Promise<Session> {
    const book = await judging.book();
    const criterion = named(book.loaded.evaluation, rubric);
    const folder = await findOutputsFolder(evaluation, run);
    if (!folder) throw new UsageError(`run ${run} is gone; reload the page`);
    return sessions.start(book, { criterion, folder, size });
  }

  /** What has changed on disk since the page was drawn. It must not hide that a label was saved. */
  async function refresh(session: Session): Promise<{ isReworded: boolean; isOutdated: boolean }> {
    // It may be held out by now.
    named(session.book.loaded.evaluation, session.criterion.key);
    const isReworded = await session.labelling.followRubrics();
    const [outputs, calibration] = [
      await findOutputsFolder(evaluation),
      await findCalibration(evaluation),
    ];
    // A new `run` may take seconds to read, so that is left to a reload.
    if (calibration?.manifest.command === "calibrate")
      session.calibrated = await judging.calibrated(calibration);
    return { isReworded, isOutdated: outputs?.manifest.invocationId !== session.run.invocationId };
  }

  return new Hono()
    .get("/label", async (c) => {
      const body = await screen(c).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        return [labelTitle([]), faultyFiles(error)];
      });
      return page(c, workbench, { title: "Label", tab: "Label", body, assets: JUDGING_ASSETS });
    })
    .post("/label", async (c) => {
      const step = parseFields(Step, await c.req.parseBody());
      let session: Session;
      let message: Message;
      try {
        session = sessions.find(step.session) ?? (await restart(step));
        message = await takeAlone(session, step);
      } catch (error) {
        const outcome = step.answer === "undo" ? "Not undone" : "Not saved";
        return c.text(`${outcome}: ${faultsOf(error).join("\n")}`, 422);
      }
      try {
        const { isReworded, isOutdated } = await refresh(session);
        if (isReworded)
          message = {
            tone: "bad",
            text: `${message.text} The rubric has changed; read it before you go on.`,
          };
        return fragment(c, [labellingPart(judging, session, isOutdated), statusUpdate(message)]);
      } catch (error) {
        return c.text(
          `${message.text} The next cannot be shown: ${faultsOf(error).join("\n")}`,
          422,
        );
      }
    })
    .post("/label/file", async (c) => {
      const { rubric } = parseFields(z.object({ rubric: z.string() }), await c.req.parseBody());
      const { folder, loaded } = await judging.book();
      const criterion = named(loaded.evaluation, rubric);
      if (criterion.labelFile !== undefined) return c.body(null, 204, { "HX-Refresh": "true" });
      return fragment(
        c,
        copiedLabels(await copyInlineLabels(folder, criterion), loaded.location.file),
      );
    });
}

async function takeAlone(session: Session, step: Step): Promise<Message> {
  if (session.isBusy) throw new UsageError("the answer before it is still being saved");
  session.isBusy = true;
  try {
    return await take(session, step);
  } finally {
    session.isBusy = false;
  }
}

async function take({ labelling, book }: Session, { answer, item: token }: Step): Promise<Message> {
  // Saving a label loads the files itself.
  if (answer === "undo" || answer === "skip") await book.reload();
  if (answer === "undo") {
    const outcome = await labelling.undo();
    return { tone: outcome === "undone" ? "neutral" : "warn", text: AFTER_UNDO[outcome] };
  }
  const item = labelling.sample.find((one) => tokenOf(one) === token);
  if (!item)
    return {
      tone: "bad",
      text: "Not saved: the rubric or the sample has changed since that was shown.",
    };
  if (answer === "skip") {
    labelling.skip(item);
    return { tone: "neutral", text: "Skipped." };
  }
  const level = item.criterion.levels.find((one) => String(one.level) === answer)?.level;
  if (level === undefined) return { tone: "warn", text: `Not saved: "${answer}" is no level.` };
  const kept = await labelling.label(level, item);
  return { tone: kept ? "bad" : "good", text: describeSaving(item.criterion, level, kept) };
}

function shownCriteria(evaluation: Evaluation): Criterion[] {
  return evaluation.criteria.filter((one) => !isHeldOut(evaluation, one));
}

function named(evaluation: Evaluation, key: string): Criterion {
  const criterion = shownCriteria(evaluation).find((one) => one.key === key);
  if (!criterion) throw new UsageError(`there is no rubric ${key} to label here`);
  return criterion;
}

/** A sample that has been extended stays so. */
function sizeFor(criterion: Criterion): number {
  const cases = new Set(allLabels(criterion).flatMap(({ drawnFrom }) => drawnFrom?.caseId ?? []));
  return Math.min(LARGEST_SIZE, Math.max(USUAL_SIZE, Math.ceil(cases.size / 20) * 20));
}
