import { hash } from "node:crypto";
import { type Content, formatCount, type Html, html } from "@plumbline/display";
import type { Context } from "hono";
import type { Facet } from "../../data/case-index.js";
import { fragment } from "../../frame/page.js";
import { type Query, withQuery } from "./links.js";

/** When a run started, in this machine's time zone, which is the reader's. */
export function nameOfRun(id: string): string {
  const date = new Date(id.replace(/^(.{4})(..)(..T..)(..)(..)(...)Z.*/, "$1-$2-$3:$4:$5.$6Z"));
  if (Number.isNaN(date.getTime())) return id;
  return (date.getFullYear() === new Date().getFullYear() ? THIS_YEAR : OTHER_YEAR).format(date);
}

const TIME = {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  hourCycle: "h23",
} as const;
const THIS_YEAR = new Intl.DateTimeFormat("en", TIME);
const OTHER_YEAR = new Intl.DateTimeFormat("en", { ...TIME, year: "numeric" });

export function tags(names: readonly (string | false)[]): Content {
  return names.map((name) => name && html` <span class="tag">${name}</span>`);
}

/** One page of a list, and the links to those beside it. A page past the last is the last. */
export function paged<T>(
  all: readonly T[],
  { page = 1, size = 50 }: { page?: number; size?: number },
  linkTo: (page: number) => string,
): { shown: T[]; pager: Content } {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const at = Math.min(page, pages);
  const first = (at - 1) * size;
  const shown = all.slice(first, first + size);
  const link = (label: string, to: number): Html =>
    to >= 1 && to <= pages
      ? html`<a class="button" id="page-${label}" href="${linkTo(to)}">${label}</a>`
      : html`<a class="button" role="link" aria-disabled="true">${label}</a>`;
  const range = `${formatCount(first + 1)}–${formatCount(first + shown.length)} of ${formatCount(all.length)}`;
  const pager = html`<nav class="pager" aria-label="Pages"><span class="muted">${range}</span>${link("Previous", at - 1)}${link("Next", at + 1)}</nav>`;
  return { shown, pager: pages > 1 && pager };
}

type Option = Omit<Facet, "count"> & { count?: number };

/** A chosen value that is not among the options is added, so that no filter works unseen. */
export function select(
  name: keyof Query,
  label: string,
  options: readonly Option[],
  chosen = "",
): Html {
  const isKnown = chosen === "" || options.some(({ value }) => value === chosen);
  const all: readonly Option[] = isKnown ? options : [...options, { value: chosen, label: chosen }];
  return html`<label class="choice"><span>${label}</span><select class="field" id="${name}" name="${name}">${all.map(
    (one) =>
      html`<option value="${one.value}"${one.value === chosen && html` selected`}>${one.label}${one.count !== undefined && ` (${formatCount(one.count)})`}</option>`,
  )}</select></label>`;
}

/** A form whose every change renews `#found` and the address. Enter works without a script. */
export function filterForm(path: string, body: Content): Html {
  return html`<form class="stack" action="${path}" autocomplete="off" hx-get="${path}" hx-trigger="input delay:150ms, submit" hx-sync="this:queue last" hx-target="#found" hx-select="#found" hx-select-oob="#said:innerHTML" hx-swap="outerHTML" hx-replace-url="true" hx-disinherit="*">${body}</form>`;
}

/**
 * A part that asks for itself again. `answer` is set where this request is such a poll: nothing if
 * the part is as it was, so that a selection or a tooltip stays.
 */
export function live(
  c: Context,
  query: Query,
  content: Content,
): { part: Html; answer?: Response } {
  const body = html`${content}`;
  const seen = hash("sha1", body.toString()).slice(0, 12);
  const part = html`<div id="live" class="stack" hx-get="${withQuery(c.req.path, { ...query, seen })}" hx-trigger="every 1s" hx-swap="outerHTML" hx-disinherit="*">${body}</div>`;
  if (!isPoll(c)) return { part };
  return { part, answer: c.req.query("seen") === seen ? c.body(null, 204) : fragment(c, part) };
}

/** Reloads a run's page when the run is resumed or altered, or its judge is calibrated again. */
export function watcher(id: string, version: string): Html {
  return html`<div id="watch" hidden hx-get="/runs/${id}/version?seen=${version}" hx-trigger="every 2s" hx-swap="none"></div>`;
}

export function isPoll(c: Context): boolean {
  return c.req.header("HX-Trigger") === "live";
}

/** Stands in a row until that is opened, and is then replaced by what it links to. */
export function loadedOnOpen(link: string): Html {
  return html`<a href="${link}" hx-get="${link}" hx-trigger="toggle from:closest details" hx-sync="this:drop" hx-swap="outerHTML">Open the transcript</a>`;
}
