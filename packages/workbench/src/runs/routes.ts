import { setTimeout } from "node:timers/promises";
import { type Context, type Handler, Hono } from "hono";
import type { Damaged, Entry } from "../data/catalog.js";
import type { OpenRun } from "../data/open-run.js";
import { isRunning, type RunStore } from "../data/store.js";
import { assetRoutes, stylesheet } from "../frame/assets.js";
import { page } from "../frame/page.js";
import type { Workbench } from "../workbench.js";
import { caseScreen, casesScreen } from "./screens/cases.js";
import { compareScreen } from "./screens/compare.js";
import { type Query, queryOf } from "./screens/links.js";
import { listScreen } from "./screens/list.js";
import { defectsScreen, overviewScreen, readingScreen, runningScreen } from "./screens/overview.js";
import { isPoll, watcher } from "./screens/parts.js";
import { damagedScreen, type Shown } from "./screens/run-frame.js";
import { RUN_STYLES } from "./screens/styles.js";

type RunScreen = (c: Context, run: OpenRun, query: Query) => Shown | Promise<Shown>;

/** A larger run takes seconds to read, so a page says so in the meantime. */
const MOST_TRIALS_TO_AWAIT = 10_000;
const PATIENCE_MS = 300;

const assets = [stylesheet("runs", RUN_STYLES)];

export function runRoutes(workbench: Workbench): Hono {
  const store = workbench.runs;
  const route =
    (screen: (c: Context) => Promise<Shown>): Handler =>
    async (c) => {
      const shown = await screen(c);
      if (shown === undefined) return c.notFound();
      return shown instanceof Response
        ? shown
        : page(c, workbench, { ...shown, tab: "Runs", assets });
    };
  const ofRun = (screen: RunScreen): Handler => route((c) => showRun(c, store, screen));
  return new Hono()
    .route("/", assetRoutes(assets))
    .get(
      "/",
      route((c) => listScreen(c, store, queryOf(c))),
    )
    .get(
      "/runs/:run",
      ofRun((_, run) => overviewScreen(run, store)),
    )
    .get("/runs/:run/version", async (c) => {
      const entry = await store.catalog.find(c.req.param("run"));
      const isSame = entry && (await store.versionOf(entry)) === c.req.query("seen");
      return c.body(null, 204, isSame ? {} : { "HX-Refresh": "true" });
    })
    .get("/runs/:run/cases", ofRun(casesScreen))
    .get("/runs/:run/case", ofRun(caseScreen))
    .get(
      "/runs/:run/defects",
      ofRun((_, run) => defectsScreen(run)),
    )
    .get(
      "/runs/:run/compare",
      ofRun((c, run, query) => compareScreen(c, run, store, query)),
    );
}

async function showRun(c: Context, store: RunStore, screen: RunScreen): Promise<Shown> {
  const entry = await store.catalog.find(c.req.param("run") ?? "");
  if (entry?.manifest && isRunning(entry)) return showRunning(c, store, entry);
  if (!entry) return isPoll(c) ? reload(c) : undefined;
  const opening = openWatched(store, entry);
  const isLarge = (entry.manifest?.plannedTrials ?? 0) > MOST_TRIALS_TO_AWAIT;
  const mayLeave = isLarge && !c.req.header("HX-Request");
  const opened = await (mayLeave ? Promise.race([opening, setTimeout(PATIENCE_MS)]) : opening);
  if (!opened) return readingScreen(c, entry.id);
  const { run, version } = opened;
  // The run that this page was waiting for has ended, or has been read.
  if (isPoll(c)) return reload(c);
  if ("whole" in run) return watched(await screen(c, run, queryOf(c)), entry.id, version);
  return isForPart(c) ? reload(c) : watched(damagedScreen(run), entry.id, version);
}

function watched(shown: Shown, id: string, version: string): Shown {
  if (!shown || shown instanceof Response) return shown;
  return { ...shown, body: [shown.body, watcher(id, version)] };
}

async function openWatched(
  store: RunStore,
  entry: Entry | Damaged,
): Promise<{ run: OpenRun | Damaged; version: string }> {
  // Opened first, so that it is read once. Its version is taken before its later calibrations are.
  if (entry.manifest) void store.open(entry);
  const version = await store.versionOf(entry);
  return { version, run: entry.manifest ? await store.openWithLater(entry) : entry };
}

async function showRunning(c: Context, store: RunStore, entry: Entry): Promise<Shown> {
  const figures = await store.figures(entry);
  if (isForPart(c)) return reload(c);
  if ("faults" in figures) return isPoll(c) ? reload(c) : damagedScreen(figures);
  return figures.status ? runningScreen(c, entry.id, figures) : reload(c);
}

/** A filter or a row asks, on a page that was made when the run was in another state. */
function isForPart(c: Context): boolean {
  return c.req.header("HX-Request") !== undefined && !isPoll(c);
}

function reload(c: Context): Response {
  return c.req.header("HX-Request")
    ? c.body(null, 204, { "HX-Refresh": "true" })
    : c.redirect(c.req.path);
}
