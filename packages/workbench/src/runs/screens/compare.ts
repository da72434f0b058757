import {
  banner,
  bullets,
  type Content,
  callout,
  excerpt,
  formatCount,
  html,
  plainRows,
  type Row,
  renderSection,
  sideBySide,
  withCode,
} from "@plumbline/display";
import { countBy } from "@plumbline/helpers";
import {
  answerRows,
  commandsFor,
  commandsOn,
  comparisonLead,
  type Label,
  measurableChanges,
  OUTCOMES,
  rateChangePart,
  transcriptOf,
  variantSection,
} from "@plumbline/reports";
import { type GroupedChange, holdsCasesOut, isScorable, type ScoredRun } from "@plumbline/runs";
import type { Context } from "hono";
import { BASELINE, type Entry } from "../../data/catalog.js";
import { type Comparison, OpenRun } from "../../data/open-run.js";
import type { RunStore } from "../../data/store.js";
import { fragment } from "../../frame/page.js";
import { emptyState } from "../../frame/problems.js";
import { laterLead } from "./later.js";
import { type Query, runLink } from "./links.js";
import { filterForm, loadedOnOpen, nameOfRun, paged, select } from "./parts.js";
import { runFrame, type Shown } from "./run-frame.js";

const VARIANT = "variant:";
const MOST_RUNS_TO_OFFER = 200;
const ROWS_A_PAGE = 25;

/** `name` is for a note, and `title` also tells which run that is. */
type Side = { run: OpenRun; name: string; title: string };
type Sides = [earlier: Side, later: Side];

/** Holds a run against the baseline or another run, or its first variant against a further one. */
export async function compareScreen(
  c: Context,
  run: OpenRun,
  store: RunStore,
  asked: Query,
): Promise<Shown> {
  const { later } = run.since;
  const lead = later && laterLead(later);
  const nothing = (title: string, text: string, command?: string): Shown =>
    runFrame(run, "compare", [lead, emptyState(title, text, command)]);
  if (!run.whole.score)
    return nothing(
      "Not comparable",
      "This run has no verdict, so it cannot be held against another. The overview says what to do.",
    );
  const options = await optionsFor(run, store);
  const chosen = asked.with ?? options[0]?.value;
  if (chosen === undefined)
    return nothing("Nothing to compare with yet", ...(await adviceOn(run, store)));

  const query = { ...asked, with: chosen };
  const variant = chosen.startsWith(VARIANT) ? chosen.slice(VARIANT.length) : undefined;
  const other = variant === undefined ? await otherRun(chosen, store) : undefined;
  const sides = other instanceof OpenRun ? await sidesOf(run, other, store) : undefined;
  if (sides && query.id !== undefined) return pairScreen(c, run, sides, query.id);
  const body = sides
    ? runPart(run, sides, query)
    : Array.isArray(other)
      ? banner({ tone: "warn", result: "Not comparable", summary: undefined, items: other })
      : variantPart(run, variant ?? "", store, query);
  if (!body) return undefined;
  const form = filterForm(runLink(run.id, "compare"), [
    html`<div class="choices">${select("with", "Compare with", options, chosen)}<span id="said" hidden></span></div>`,
    html`<div id="found" class="stack">${body}</div>`,
  ]);
  return runFrame(run, "compare", [lead, form]);
}

async function adviceOn(run: OpenRun, store: RunStore): Promise<[text: string, command?: string]> {
  if (run.since.later?.isContrary || (await isAccepted(run, store)))
    return ["There is no other run with a verdict."];
  const { invocationId } = run.whole.manifest;
  return [
    "Change the target and run it again. To hold later runs against this one, make it the baseline.",
    commandsOn(store.catalog.evaluation)("compare", "--accept", "--run", invocationId),
  ];
}

async function isAccepted({ whole }: OpenRun, { catalog }: RunStore): Promise<boolean> {
  return (await catalog.find(BASELINE))?.manifest?.invocationId === whole.manifest.invocationId;
}

/** The earlier is first, whichever page this is, or a regression would read as a gain. */
async function sidesOf(run: OpenRun, other: OpenRun, store: RunStore): Promise<Sides> {
  const idOf = ({ whole }: OpenRun): string => whole.manifest.invocationId;
  const [earlier, later] = idOf(other) <= idOf(run) ? [other, run] : [run, other];
  const sideOf = async (one: OpenRun, otherwise: string): Promise<Side> => {
    const isBaseline = await isAccepted(one, store);
    const name = isBaseline ? "the baseline" : one === run ? "this run" : otherwise;
    const title =
      one === run
        ? `this run${isBaseline ? " (the baseline)" : ""}`
        : `${name} of ${nameOfRun(idOf(one))}`;
    return { run: one, name, title };
  };
  return [await sideOf(earlier, "the earlier run"), await sideOf(later, "the later run")];
}

function compared([earlier, later]: Sides): Comparison {
  return later.run.against(earlier.run, { earlier: earlier.name, later: later.name });
}

/** The first is the default: a further variant, an earlier baseline, the run before, or else the run after. */
async function optionsFor(
  run: OpenRun,
  { catalog }: RunStore,
): Promise<{ value: string; label: string }[]> {
  const { invocationId } = run.whole.manifest;
  const baseline = await catalog.find(BASELINE);
  const acceptedId = baseline?.manifest?.invocationId;
  const others = (await catalog.runs()).filter(
    (one): one is Entry => !!one.manifest && isScorable(one) && one.id !== invocationId,
  );
  const [earlier, later] = [
    others.filter(({ id }) => id < invocationId),
    others.filter(({ id }) => id > invocationId),
  ];
  const accepted =
    baseline && acceptedId !== invocationId
      ? [
          {
            value: BASELINE,
            label: `The baseline${acceptedId ? `, of ${nameOfRun(acceptedId)}` : ""}`,
          },
        ]
      : [];
  const isAcceptedLater = (acceptedId ?? "") > invocationId;
  return [
    ...run.variants.slice(1).map((id) => ({ value: VARIANT + id, label: `The variant ${id}` })),
    ...(isAcceptedLater ? [] : accepted),
    ...earlier
      .slice(0, MOST_RUNS_TO_OFFER)
      .map(({ id }) => ({ value: id, label: `The earlier run of ${nameOfRun(id)}` })),
    ...later
      .slice(-MOST_RUNS_TO_OFFER)
      .reverse()
      .map(({ id }) => ({ value: id, label: `The later run of ${nameOfRun(id)}` })),
    ...(isAcceptedLater ? accepted : []),
  ];
}

/** The run with this ID, or why it cannot be compared with. */
async function otherRun(id: string, store: RunStore): Promise<OpenRun | string[] | undefined> {
  const entry = await store.catalog.find(id);
  if (!entry) return undefined;
  if (entry.manifest && !isScorable(entry))
    return ["The other run has no verdict: it is a shard, or did not finish."];
  const other = entry.manifest ? await store.openWithLater(entry) : entry;
  return other instanceof OpenRun ? other : ["The other run cannot be read.", ...other.faults];
}

function runPart(run: OpenRun, sides: Sides, query: Query): Content {
  const [earlier, later] = sides;
  const other = earlier.run === run ? later : earlier;
  const { result, changes } = compared(sides);
  const { headline, warnings } = comparisonLead(result, later.run.whole as ScoredRun, {
    name: later.name,
    mayAccept: later.name === "this run" && !run.since.later?.isContrary,
  });
  // A judge that has failed since may be blind to just what changed.
  const isDoubted = sides.some((side) => side.run.since.later?.isContrary);
  const tone = isDoubted && headline.tone === "good" ? "neutral" : headline.tone;
  const titleOf = ({ run: one, title }: Side): Content =>
    one === run ? html`<b>${title}</b>` : html`<a href="${runLink(one.id)}">${title}</a>`;
  // The changes are listed below, so the banner keeps only what comes before them.
  const items = headline.items.slice(0, headline.items.length - changes.length);
  const rates = result.status === "compared" ? measurableChanges(result) : [];
  const rowOf = ({ kind, place, outcome, message }: GroupedChange): Row => ({
    ...OUTCOMES[outcome],
    title: excerpt(place, 60),
    preview: withCode(excerpt(message, 200)),
    details: [
      html`<p>${withCode(message)}.</p>`,
      (kind === "case" || kind === "clean control") &&
        loadedOnOpen(runLink(run.id, "compare", { with: other.run.id, id: place })),
    ],
  });
  return [
    html`<p>What changed from ${titleOf(earlier)} to ${titleOf(later)}${isDoubted && ", without the later calibration"}:</p>`,
    banner({ summary: undefined, ...headline, tone, items }),
    warnings.length > 0 && callout("warn", warnings.length > 1 ? bullets(warnings) : warnings[0]),
    other.run.since.later?.isContrary &&
      callout("warn", html`A later calibration of the judge contradicts ${titleOf(other)}.`),
    changes.length > 0 &&
      renderSection({
        title: "What changed",
        note: "The worst first. Open a case for its answers side by side.",
        body: pagedRows(
          run,
          query,
          changes,
          ({ outcome }) => OUTCOMES[outcome],
          (some) => some.map(rowOf),
        ),
      }),
    rates.length > 0 && renderSection({ title: "Pass rate", body: rates.map(rateChangePart) }),
  ];
}

/** One case in both runs: a page, or what its row opens to. */
function pairScreen(c: Context, run: OpenRun, sides: Sides, id: string): Shown {
  const [earlier, later] = sides;
  const own = later.run.cases()?.find(id);
  if (!own) return undefined;
  const before = earlier.run.cases()?.find(own.isCase ? compared(sides).otherIds.get(id) : id);
  if (!before) return undefined;
  const heading = ({ title }: Side): string => title.charAt(0).toUpperCase() + title.slice(1);
  // What one run holds out, the other would give away.
  const heldOut = own.heldOut || before.heldOut;
  const side = (from: OpenRun, item: typeof own): Content => {
    const index = from.cases();
    return index && html`<div class="stack">${transcriptOf(index.run, { ...item, heldOut })}</div>`;
  };
  const pair = html`<div class="pair">${sideBySide([
    [`${heading(earlier)}: ${before.status}`, side(earlier.run, before)],
    [`${heading(later)}: ${own.status}`, side(later.run, own)],
  ])}</div>`;
  if (c.req.header("HX-Request")) return fragment(c, pair);
  return runFrame(run, "compare", html`<div class="card stack"><h2>${id}</h2>${pair}</div>`);
}

function variantPart(run: OpenRun, variant: string, store: RunStore, query: Query): Content {
  if (run.variants.indexOf(variant) < 1) return undefined;
  const { whole, since } = run;
  const command = commandsFor(whole, commandsOn(store.catalog.evaluation));
  const results = since.later
    ? variantSection(since.later.summary.comparison, command, "Variants, with the later labels")
    : variantSection(run.summary.comparison, command);
  const answers = holdsCasesOut(whole.evaluation)
    ? html`<p class="muted">The cases are held out, so their answers are not shown.</p>`
    : pagedRows(
        run,
        query,
        run.answered(variant),
        ({ kind }) => kind,
        (some) => answerRows(whole, some),
      );
  return [
    results && renderSection(results),
    renderSection({
      title: `${run.variants[0]} and ${variant}, side by side`,
      note: `The cases where they differ come first${since.later ? ", as the run graded them, without the later labels" : ""}.`,
      body: answers,
    }),
  ];
}

/** One page of rows, under links that choose among their results. */
function pagedRows<T>(
  run: OpenRun,
  query: Query,
  all: readonly T[],
  labelOf: (one: T) => Label,
  rowsOf: (some: T[]) => Row[],
): Content {
  const linkTo = (changes: Query): string =>
    runLink(run.id, "compare", { ...query, page: undefined, ...changes });
  const counts = countBy(all, (one) => labelOf(one).status);
  const result = counts.has(query.result ?? "") ? query.result : undefined;
  const choices = [[undefined, all.length] as const, ...counts].map(
    ([status, count]) =>
      html`<a class="button" href="${linkTo({ result: status })}"${status === result && html` aria-current="true"`}>${status ?? "all"} <span class="muted">${formatCount(count)}</span></a>`,
  );
  const chosen = all.filter((one) => result === undefined || labelOf(one).status === result);
  const { shown, pager } = paged(chosen, { ...query, size: ROWS_A_PAGE }, (page) =>
    linkTo({ page }),
  );
  return [
    counts.size > 1 && html`<p class="choices">${choices}</p>`,
    plainRows(rowsOf(shown)),
    pager,
  ];
}
