import { bullets, type Content, type Html, html } from "@plumbline/display";
import { errorMessage, formatProblem, InputError } from "@plumbline/io";
import { UsageError } from "@plumbline/runs";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { page, type Site } from "./page.js";

/** Stands where a screen has nothing to show: why, and the command that changes that. */
export function emptyState(title: string, text: Content, command?: string): Html {
  return html`<div class="card empty stack">
<h2>${title}</h2>
<div class="muted">${text}</div>
${command && html`<p class="next"><code>${command}</code></p>`}
</div>`;
}

/** An error's message, or each fault of a user's file. */
export function faultsOf(error: unknown): string[] {
  return error instanceof InputError ? error.problems.map(formatProblem) : [errorMessage(error)];
}

export function notFoundPage(c: Context, site: Site): Response {
  return problemPage(c, site, 404, "Not found", ["This evaluation has no such page."]);
}

export function errorPage(c: Context, site: Site, error: unknown): Response {
  const status = error instanceof UsageError || error instanceof InputError ? 422 : 500;
  return problemPage(c, site, status, "This cannot be shown", faultsOf(error));
}

function problemPage(
  c: Context,
  site: Site,
  status: ContentfulStatusCode,
  title: string,
  faults: string[],
): Response {
  if (c.req.header("HX-Request")) return c.text(faults.join("\n"), status);
  const body = html`<h1>${title}</h1>
<div class="card stack">${bullets(faults)}<p><a href="/">All runs</a></p></div>`;
  return page(c, site, { title, body, status });
}
