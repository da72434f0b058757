import {
  badge,
  type Content,
  callout,
  excerpt,
  formatCount,
  formatInterval,
  formatPercent,
  type Html,
  html,
  intervalChart,
  plainRows,
  plural,
} from "@plumbline/display";
import { describeFailure, type Item, marksOf, transcriptOf } from "@plumbline/reports";
import { holdsCasesOut } from "@plumbline/runs";
import type { Context } from "hono";
import type { CaseIndex } from "../../data/case-index.js";
import type { Grouping } from "../../data/groups.js";
import type { OpenRun } from "../../data/open-run.js";
import { fragment } from "../../frame/page.js";
import { emptyState } from "../../frame/problems.js";
import { type Query, runLink } from "./links.js";
import { filterForm, loadedOnOpen, paged, select, tags } from "./parts.js";
import { runFrame, type Shown } from "./run-frame.js";

const MOST_OPTIONS = 100;
const GROUPS_A_PAGE = 25;

export async function casesScreen(c: Context, run: OpenRun, asked: Query): Promise<Shown> {
  const index = run.cases(asked.variant);
  if (!index) return undefined;
  if (index.items.length === 0)
    return runFrame(
      run,
      "cases",
      emptyState(
        "Nothing to list",
        "This run has no results that can be shown. The overview says why.",
      ),
    );
  void index.search.prepare();

  const grouping = asked.by === undefined ? undefined : index.groupedBy(asked.by);
  const group = grouping?.groups.find(({ key }) => key === asked.group);
  const query = { ...asked, by: grouping?.column, group: group?.key };
  const matching = await index.matching({ ...query, among: group && grouping?.casesIn(group.key) });
  const linkTo = (changes: Query): string =>
    runLink(run.id, "cases", { ...query, page: undefined, ...changes });
  c.header("HX-Replace-Url", linkTo({ page: query.page }));

  const noun = run.whole.evaluation.contract ? "control" : "case";
  const said = `${matching.length < index.items.length ? `${formatCount(matching.length)} of ` : ""}${plural(index.items.length, noun)}`;
  const { shown, pager } = paged(matching, query, (page) => linkTo({ page }));
  const list = [
    group &&
      html`<p><input type="hidden" name="group" value="${group.key}"><b>${nameOfGroup(group.value)}</b> <span class="muted">${rateOfGroup(group)}</span> · <a href="${linkTo({ group: undefined })}">All groups</a></p>`,
    matching.length > 0
      ? [caseRows(run, index, shown, query.variant), pager]
      : html`<p class="none muted">No ${noun} matches. <a href="${runLink(run.id, "cases", { variant: query.variant })}">Clear the filters</a></p>`,
  ];
  const form = filterForm(runLink(run.id, "cases"), [
    html`<div class="finder"><input class="field" type="search" id="search" name="search" value="${query.search}" aria-label="Search IDs and transcripts" placeholder="Search IDs and transcripts"><span id="said" class="muted" role="status">${said}</span></div>`,
    html`<div id="found" class="stack"><div class="choices">${filtersOf(run, index, query)}</div>${
      grouping && !group ? groupChart(index, grouping, matching, query, linkTo) : list
    }</div>`,
  ]);
  return runFrame(run, "cases", [
    !run.whole.score &&
      callout(
        "warn",
        "This run has no verdict. These are only the cases that have a result so far, so no rate is given.",
      ),
    holdsCasesOut(run.whole.evaluation) &&
      callout(
        "neutral",
        "The cases are held out, so only their IDs and outcomes are shown and searched.",
      ),
    html`<div class="card">${form}</div>`,
  ]);
}

/** One case's trials: a page, or what a row opens to. */
export function caseScreen(c: Context, run: OpenRun, { id, variant }: Query): Shown {
  const index = run.cases(variant);
  const item = index?.find(id);
  if (!index || !item) return undefined;
  const transcript = transcriptOf(index.run, item);
  if (c.req.header("HX-Request")) {
    const link = runLink(run.id, "case", { id, variant });
    return fragment(c, [
      transcript,
      html`<p class="own-page"><a href="${link}">Open on its own page</a></p>`,
    ]);
  }
  const body = html`<div class="card stack"><h2>${item.id} ${badge(item.tone, item.status)}${tags([variant ?? false])}</h2>${transcript}</div>`;
  return runFrame(run, "cases", body, excerpt(item.id, 60));
}

export function caseRows(
  run: OpenRun,
  index: CaseIndex,
  items: readonly Item[],
  variant?: string,
): Html {
  const rows = items.map((item) => {
    const { id, tone, status, failures, cases } = item;
    const [answer = ""] = failures[0] ? [describeFailure(failures[0], 70)] : index.answersOf(item);
    const texts = [index.inputOf(item), answer].filter((text) => text !== "");
    return {
      tone,
      status,
      title: excerpt(id, 60),
      preview: texts.map((text) => html`<span>${excerpt(text.slice(0, 600), 200)}</span> `),
      aside: cases[0] && cases[0].trials.length > 1 && marksOf(cases[0]),
      details: loadedOnOpen(runLink(run.id, "case", { id, variant })),
    };
  });
  return html`<div class="cases">${plainRows(rows)}</div>`;
}

function filtersOf({ variants }: OpenRun, index: CaseIndex, query: Query): Content {
  const any = { value: "", label: "Any" };
  const named = (value: string): typeof any => ({ value, label: excerpt(value, 60) });
  const { results, failed, columns } = index;
  return [
    variants.length > 0 && select("variant", "Variant", variants.map(named), query.variant),
    select("result", "Result", [any, ...results], query.result),
    (failed.length > 0 || query.failed) &&
      select("failed", "Failed expectation", [any, ...failed.slice(0, MOST_OPTIONS)], query.failed),
    columns.length > 0 &&
      select(
        "by",
        "Group by",
        [{ value: "", label: "Nothing" }, ...columns.slice(0, MOST_OPTIONS).map(named)],
        query.by,
      ),
  ];
}

/** A rate over the cases that a filter leaves would mislead, so each is of its whole group. */
function groupChart(
  index: CaseIndex,
  grouping: Grouping,
  matching: readonly Item[],
  query: Query,
  linkTo: (changes: Query) => string,
): Content {
  const isFiltered = matching.length < index.items.length;
  const counts = isFiltered ? grouping.count(matching.map(({ id }) => id)) : undefined;
  const groups = grouping.groups.filter(({ value }) => counts?.has(value) ?? true);
  if (groups.length === 0) return html`<p class="none muted">No case matches.</p>`;
  const { shown, pager } = paged(groups, { ...query, size: GROUPS_A_PAGE }, (page) =>
    linkTo({ page }),
  );
  const rows = shown.map(({ key, value, cases, passRate, interval95, unscored }) => ({
    label: html`<a href="${linkTo({ group: key })}">${nameOfGroup(value)}</a> <span class="muted">${counts && `${formatCount(counts.get(value) ?? 0)} matching, among `}${plural(cases, "case")}${unscored && `, ${formatCount(unscored)} not scored`}</span>`,
    estimate: unscored ? null : passRate,
    interval: unscored ? null : interval95,
  }));
  return [
    html`<p class="muted">Lowest pass rate first. The lowest of many small groups is often chance, so read its interval.${isFiltered && " Each rate is of the whole group, whatever the filters."}</p>`,
    intervalChart(rows),
    pager,
  ];
}

function nameOfGroup(value: string | null): string {
  return value === null ? "(empty)" : excerpt(value, 60);
}

function rateOfGroup({
  cases,
  passRate,
  interval95,
  unscored,
}: Grouping["groups"][number]): string {
  const rate = `pass rate ${formatPercent(passRate)} (${formatInterval(interval95)})`;
  return `${plural(cases, "case")}, ${unscored ? "some not scored, so no rate" : rate}`;
}
