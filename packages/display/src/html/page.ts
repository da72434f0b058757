import { createHash } from "node:crypto";
import { type Content, Html, html } from "./html.js";
import { SCRIPT } from "./script.js";
import { BASE_STYLES } from "./styles/base.js";
import { CHART_STYLES } from "./styles/charts.js";
import { CHAT_STYLES } from "./styles/chat.js";
import { PART_STYLES } from "./styles/parts.js";

export const PAGE_STYLES: string = BASE_STYLES + PART_STYLES + CHART_STYLES + CHAT_STYLES;

export type Section = {
  title: string;
  /** A sentence on how to read the section. */
  note?: Content;
  body: Content;
};

export type Page = {
  /** The program that wrote the page, such as `tib`. */
  program: string;
  title: string;
  /** Short facts under the title, such as the date and the judge. */
  details?: readonly Content[];
  /** What is seen first: the banner and the tiles. */
  lead: Content;
  sections: readonly (Section | false | undefined)[];
  footer?: Content;
};

/** One file that needs no network. Its policy lets no script run but our own. */
export function renderPage(page: Page): string {
  const { program, title, details = [], lead, footer } = page;
  const sections = page.sections
    .flatMap((section) => section || [])
    .map((section, index) => ({ ...section, id: `section-${index + 1}` }));
  const scriptDigest = createHash("sha256").update(SCRIPT).digest("base64");
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptDigest}'`;
  const links = sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`);

  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · ${program}</title>
<style>${new Html(PAGE_STYLES)}</style>
</head>
<body>
<header>
<p class="program">${program}</p>
<h1>${title}</h1>
<ul class="details">${details.map((detail) => detail && html`<li>${detail}</li>`)}</ul>
</header>
<main>
<div class="stack">${lead}</div>
${sections.length > 2 && html`<nav aria-label="Sections">${links}</nav>`}
${sections.map(renderSection)}
</main>
${footer && html`<footer>${footer}</footer>`}
<script>${new Html(SCRIPT)}</script>
</body>
</html>
`.toString();
}

export function renderSection({ id, title, note, body }: Section & { id?: string }): Html {
  return html`<section${id && html` id="${id}"`}>
<h2>${title}</h2>
${note && html`<p class="muted">${note}</p>`}
<div class="card stack">${body}</div>
</section>
`;
}
