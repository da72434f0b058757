import { badge, bullets, type Content, callout, type Html, html } from "@plumbline/display";
import type { Label } from "@plumbline/reports";
import { BASELINE, type Damaged } from "../../data/catalog.js";
import type { OpenRun } from "../../data/open-run.js";
import type { Screen } from "../../frame/page.js";
import { laterBadge } from "./later.js";
import { runLink, type View } from "./links.js";
import { nameOfRun, tags } from "./parts.js";

/** What a screen comes to: a page, an answer of its own, or nothing where there is no such page. */
export type Shown = Pick<Screen, "title" | "body" | "status"> | Response | undefined;

export function runHeading(
  runId: string,
  state?: Label,
  names: readonly (string | false)[] = [],
  doubt?: Content,
): Html {
  return html`<div class="heading"><h1>Run of ${nameOfRun(runId)}</h1><p>${state && badge(state.tone, state.status)} ${doubt}${tags(names)}</p><code class="muted">${runId}</code></div>`;
}

/** The heading and the tabs that every screen of a run has. */
export function runFrame(run: OpenRun, current: View, body: Content, title?: string): Shown {
  const { id, whole, figures } = run;
  const runId = id === BASELINE ? whole.manifest.invocationId : id;
  const tabs = {
    "": "Overview",
    cases: whole.evaluation.contract ? "Controls" : "Cases",
    defects: "Defects",
    compare: "Compare",
  };
  const links = Object.entries(tabs).map(
    ([view, label]) =>
      html`<a href="${runLink(id, view as View)}"${view === current && html` aria-current="page"`}>${label}</a>`,
  );
  const isPartial = whole.score && figures.limits.length > 0;
  return {
    title: `${title ?? tabs[current as keyof typeof tabs]} · ${nameOfRun(runId)}`,
    body: [
      runHeading(
        runId,
        figures.state,
        [id === BASELINE && "baseline", ...figures.limits],
        run.since.later && laterBadge(run.since.later),
      ),
      html`<nav class="tabs" aria-label="This run">${links}</nav>`,
      isPartial &&
        callout(
          "warn",
          `This is not a whole run (${figures.limits.join("; ")}). Its verdict and rates speak for this run only.`,
        ),
      body,
    ],
  };
}

export function damagedScreen({ id, faults }: Damaged): Shown {
  const body = [
    runHeading(id, { tone: "bad", status: "Damaged" }),
    html`<div class="card stack"><p>This run cannot be read, so none of its figures is shown.</p>${bullets(faults)}<p><a href="/">All runs</a></p></div>`,
  ];
  return { title: "Damaged run", body, status: 422 };
}
