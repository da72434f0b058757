import { basename, resolve } from "node:path";
import { type Content, type Html, html, PAGE_SCRIPT, PAGE_STYLES } from "@plumbline/display";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import htmx from "htmx.org/dist/htmx.min.js?raw";
import { type Asset, script, stylesheet } from "./assets.js";
import { FRAME_SCRIPT } from "./script.js";
import { FRAME_STYLES } from "./styles.js";

const TABS = { Runs: "/", Label: "/label", Judge: "/judge" };

const ICON: Asset = {
  path: "/assets/icon.svg",
  type: "image/svg+xml",
  text: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="#4a7fd6"><path d="M7.4 0h1.2v6H7.4zM5 6h6l1 3-4 7-4-7z"/></svg>',
};

export const FRAME_ASSETS: readonly Asset[] = [
  ICON,
  stylesheet("frame", PAGE_STYLES + FRAME_STYLES),
  script("htmx", htmx),
  script("frame", PAGE_SCRIPT + FRAME_SCRIPT),
];

const HTMX_CONFIG = JSON.stringify({
  allowEval: false,
  includeIndicatorStyles: false,
  // Outputs stay out of the browser's storage, and Back shows what is true now.
  historyCacheSize: 0,
  refreshOnHistoryMiss: true,
});

/** The evaluation's folder or file, as typed. */
export type Site = { evaluation: string };

export type Screen = {
  /** For the browser's tab. The body has its own `h1`. */
  title: string;
  tab?: keyof typeof TABS;
  body: Content;
  /** Its own stylesheets and scripts, which `assetRoutes` serves. */
  assets?: readonly Asset[];
  status?: ContentfulStatusCode;
};

/**
 * Answers with a whole page. When an htmx request fails, nothing is swapped, and the frame shows
 * the answer's text, or that the server is gone.
 */
export function page(c: Context, { evaluation }: Site, screen: Screen): Response {
  const { title, tab, body, assets = [], status } = screen;
  const name = basename(resolve(evaluation));
  const links = Object.entries(TABS).map(
    ([label, path]) =>
      html`<a href="${path}"${label === tab && html` aria-current="page"`}>${label}</a>`,
  );
  const whole = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="htmx-config" content="${HTMX_CONFIG}">
<title>${title} · ${name}</title>
${[...FRAME_ASSETS, ...assets].map(tagOf)}
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="bar">
<a class="brand" href="/"><img src="${ICON.path}" alt="" width="16" height="16"><b>${name}</b></a>
<nav aria-label="Screens">${links}</nav>
</header>
<p id="failure" role="alert"></p>
<main id="main" class="stack">${body}</main>
</body>
</html>
`;
  return fragment(c, whole, status);
}

/** Answers with a part of a page, for htmx to swap in. */
export function fragment(c: Context, body: Content, status: ContentfulStatusCode = 200): Response {
  return c.html(html`${body}`.toString(), status);
}

function tagOf({ path, type }: Asset): Html {
  if (type === "text/javascript") return html`<script src="${path}" defer></script>`;
  return html`<link rel="${type === "text/css" ? "stylesheet" : "icon"}" href="${path}">`;
}
