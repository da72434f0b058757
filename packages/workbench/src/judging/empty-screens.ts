import type { Criterion } from "@plumbline/contracts";
import { bullets, type Html, html } from "@plumbline/display";
import { emptyState, faultsOf } from "../frame/problems.js";
import type { Judging } from "./judging.js";

type Command = Judging["command"];

export function noRubric(): Html {
  return emptyState(
    "No rubric",
    html`Labels measure a judge, and nothing here is judged. Add a question under <code>rubrics</code> or <code>preferences</code>, with <code>labels: labels.csv</code>.`,
  );
}

export function heldOutOnly(command: Command): Html {
  return emptyState(
    "Held out",
    "Every rubric here is held out, so its outputs are not shown. The terminal shows one that you name.",
    command("label", "--rubric", "NAME"),
  );
}

export function noOutputs(command: Command, { key }: Criterion, run: string | undefined): Html {
  const why = run
    ? `Run ${run} has nothing to label for ${key}.`
    : "No whole run has finished yet.";
  return emptyState(
    "No outputs to label",
    `${why} This gets some from the target, without a judge. Reload when it has them.`,
    command("label", "--collect"),
  );
}

export function inlineLabels({ key }: Criterion, file: string): Html {
  return emptyState(
    "These labels are inline",
    html`<form class="stack" hx-post="/label/file">
<p>New labels are saved to a file, and those of ${key} are written in ${file}. Copy them to a file, and change one line to name it.</p>
<p><button class="button primary" name="rubric" value="${key}">Copy them to a file</button></p>
</form>`,
  );
}

export function copiedLabels(
  { file, isCopied, place }: { file: string; isCopied: boolean; place: string },
  mainFile: string,
): Html {
  const state = isCopied
    ? html`The labels are copied to <code>${file}</code>.`
    : html`<code>${file}</code> was there already, so nothing was copied. See that it holds them all.`;
  return html`<p>${state}</p><p>In ${mainFile}, under <code>${place}</code>, replace the list with <code>labels: ${file}</code>. Then reload.</p>`;
}

export function faultyFiles(error: unknown): Html {
  return emptyState("A file has a fault", [
    bullets(faultsOf(error)),
    html`<p>Nothing has been changed. Repair this, and reload.</p>`,
  ]);
}
