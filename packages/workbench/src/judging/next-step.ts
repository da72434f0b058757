import type { Evaluation } from "@plumbline/contracts";
import { type Content, html, plural } from "@plumbline/display";
import { canAlign } from "@plumbline/reports";
import type { CriterionStudy, LatestRates } from "@plumbline/runs";
import { type Calibrated, type CriterionStatus, labelsToSettle } from "@plumbline/trials";
import type { Judging } from "./judging.js";
import { fewerLeft } from "./out-of-outputs.js";
import { describeSettling, labelUrl } from "./words.js";

type Known = {
  today: Evaluation;
  calibrated: Calibrated | undefined;
  rates: LatestRates | undefined;
};

/** What to do about one criterion. `isOutdated`: something has changed since the calibration. */
export async function nextStep(
  judging: Judging,
  { today, calibrated, rates }: Known,
  status: CriterionStatus,
  isOutdated: boolean,
): Promise<Content> {
  const { command } = judging;
  const { criterion, measured } = status;
  if (criterion.labels.length === 0) return wayToLabel(judging, status, 1);
  if (!measured || isOutdated) return "Calibrate.";
  const { study } = measured;
  const settling = labelsToSettle(today, criterion, calibrated);
  const labelMore = async (): Promise<Content> => [
    describeSettling(settling),
    " ",
    await wayToLabel(judging, status, settling.outlook === "open" ? settling.more : 1),
  ];
  if (!study.gate.passed) {
    if (study.causes.length > 0) return wayToMend(judging, today, study, status.isHeldOut);
    return settling.outlook === "unprovable" ? describeSettling(settling) : labelMore();
  }

  const { manifest } = calibrated ?? {};
  const graded = rates?.runId ?? (manifest?.command === "run" ? manifest.invocationId : undefined);
  const onward = graded
    ? html`<a href="/runs/${graded}">Read the run that this judge graded.</a>`
    : html`<code>${command("run")}</code>`;
  if (settling.outlook !== "open") return onward;
  return html`<p>${await labelMore()}</p><p>Or go on without that proof: ${onward}</p>`;
}

function wayToMend(
  { command }: Judging,
  today: Evaluation,
  study: CriterionStudy,
  isHeldOut: boolean,
): Content {
  const [cause] = study.causes;
  if (cause?.kind === "unanswered") return `${cause.message} Then calibrate again.`;
  const sharpen = `Sharpen the ${study.compares ? "question" : "anchors"}, or try a stronger model.`;
  if (isHeldOut) return sharpen;
  const mend = canAlign(today, study)
    ? html`Where the labels are right, tune the judge on them: <code>${command("align")}</code>`
    : sharpen;
  return ["Read the disagreements. ", mend];
}

async function wayToLabel(
  { command, workbench }: Judging,
  { criterion, isHeldOut }: CriterionStatus,
  wanted: number,
): Promise<Content> {
  if (isHeldOut) return html`<code>${command("label", "--rubric", criterion.key)}</code>`;
  const link = html`<a href="${labelUrl(criterion.key)}">Label outputs.</a>`;
  const short = await fewerLeft(workbench, criterion, wanted);
  if (!short) return link;
  const { left, cases } = short;
  const collect = command("label", "--collect", "--size", String(cases + wanted - left));
  return html`${left > 0 && [link, " "]}The cases have ${left > 0 ? `only ${plural(left, "output")}` : "no output"} left to label, so add ${plural(wanted - left, "case")} and run <code>${collect}</code>`;
}
