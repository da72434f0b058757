import type { Evaluation } from "@plumbline/contracts";
import { bullets, type Content, callout, type Html, html, plural } from "@plumbline/display";
import {
  type Calibrated,
  type CalibrationState,
  countLabels,
  countUnasked,
} from "@plumbline/trials";
import { faultsOf } from "../frame/problems.js";

/** It sends the number of calls that it names, so that a calibration makes no more than was agreed to. */
export function calibrateButton(
  today: Evaluation,
  calibrated: Calibrated | undefined,
  { isPrimary, isRunning }: { isPrimary: boolean; isRunning: boolean },
): Html {
  if (isRunning) return html`<p><a href="/judge">The judge is being calibrated.</a></p>`;
  const calls = countLabels(today);
  const unasked = countUnasked(today, calibrated);
  const fresh =
    unasked === 0
      ? "The judge has answered every label."
      : `The judge has yet to answer ${plural(unasked, "label")}.`;
  return html`<form class="calibrate" method="post" action="/judge/calibrate">
<button class="button${isPrimary && " primary"}" name="calls" value="${calls}" aria-describedby="calls"${calls === 0 && html` disabled`}>Calibrate</button>
<p class="muted" id="calls">${
    calls === 0
      ? "It needs labels first."
      : `${fresh} Stored answers cost nothing; with none, it makes up to ${plural(calls, "call")}, retries aside. The labels so far can then no longer be undone.`
  }</p>
</form>`;
}

/** While it runs, it asks for its own successor. */
export function calibrationProgress(state: CalibrationState): Content {
  if (state.status === "over") return undefined;
  if (state.status === "failed")
    return callout("bad", [
      html`<b>The judge could not be calibrated.</b>`,
      bullets(faultsOf(state.error)),
    ]);
  const { done, total, isWaiting } = state;
  return html`<div class="sample" id="calibrating" hx-get="/judge/calibrate" hx-trigger="every 400ms" hx-swap="outerHTML">
<p><b id="graded">Calibrating${total > 0 && `: ${done} of ${total}`}</b></p>
<progress${total > 0 && html` max="${total}" value="${done}"`} aria-labelledby="graded"></progress>
<p class="muted">${isWaiting ? "Waiting for the judge's service." : "It goes on if you leave this page."}</p>
</div>`;
}
