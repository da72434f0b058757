import type { Evaluation } from "@plumbline/contracts";
import { bullets, type Content, callout, type Html, html, plural } from "@plumbline/display";
import { type CheckState, countLabels } from "@plumbline/trials";
import { faultsOf } from "../frame/problems.js";

/** It sends the number of calls that it names, so that a check makes no more than was agreed to. */
export function checkButton(
  today: Evaluation,
  { isPrimary, isRunning }: { isPrimary: boolean; isRunning: boolean },
): Html {
  if (isRunning) return html`<p><a href="/judge">The judge is being checked.</a></p>`;
  const calls = countLabels(today);
  return html`<form class="check" method="post" action="/judge/check">
<button class="button${isPrimary && " primary"}" name="calls" value="${calls}" aria-describedby="calls"${calls === 0 && html` disabled`}>Check the judge</button>
<p class="muted" id="calls">${
    calls === 0
      ? "It needs labels first."
      : `Makes up to ${plural(calls, "call")} to the judge, retries aside; stored answers cost nothing. The labels so far can then no longer be undone.`
  }</p>
</form>`;
}

/** While it runs, it asks for its own successor. */
export function checkProgress(state: CheckState): Content {
  if (state.status === "over") return undefined;
  if (state.status === "failed")
    return callout("bad", [
      html`<b>The judge could not be checked.</b>`,
      bullets(faultsOf(state.error)),
    ]);
  const { done, total, isWaiting } = state;
  return html`<div class="sample" id="checking" hx-get="/judge/check" hx-trigger="every 400ms" hx-swap="outerHTML">
<p><b id="checked">Checking the judge${total > 0 && `: ${done} of ${total}`}</b></p>
<progress${total > 0 && html` max="${total}" value="${done}"`} aria-labelledby="checked"></progress>
<p class="muted">${isWaiting ? "Waiting for the judge's service." : "It goes on if you leave this page."}</p>
</div>`;
}
