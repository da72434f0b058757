// How long `view` takes to answer on a run of 100,000 cases, and on a list of 500 runs.
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { type Cost, costOf, describe, medians, show } from "./support/figures.js";
import { scratchFolder } from "./support/folders.js";
import { times } from "./support/numbers.js";
import { measure, start, TEA_EVALUATE } from "./support/programs.js";

const CASES = Number(process.argv[2] ?? 100_000);
const RUNS = 500;

type Get = (path: string) => Promise<string>;

function caseLine(n: number): string {
  const verdict = n % 20 === 7 ? "unsure" : "accepted";
  const output = `I compared refund ${n} with the policy and with the order's history. The amount, the date of purchase and the state of the goods were all on file. Verdict: ${verdict}.`;
  return JSON.stringify({
    id: `r${n}`,
    desk: `desk ${n % 12}`,
    input: `Review refund ${n}.`,
    output,
  });
}

/** A folder with one run, and that run's ID. */
async function runOf(cases: number): Promise<{ folder: string; id: string }> {
  const folder = scratchFolder({
    "cases.jsonl": times(cases, caseLine).join("\n"),
    "evaluation.yaml":
      "target: recorded\ncases: cases.jsonl\nexpect: { contains: accepted }\nminimumPassRate: 0.9\n",
  });
  await measure(TEA_EVALUATE, "run", "--evaluation", folder);
  return { folder, id: readdirSync(join(folder, "runs")).find((name) => /^\d/.test(name)) ?? "" };
}

async function withView<T>(
  folder: string,
  use: (get: Get, pid?: number) => Promise<T>,
): Promise<T> {
  const view = start([TEA_EVALUATE, "view", "--no-open", "--evaluation", folder]);
  try {
    const url = /http\S+/.exec(String(await once(view.child.stdout as Readable, "data")))?.[0];
    const get: Get = async (path) => {
      const response = await fetch(new URL(path, url));
      if (!response.ok) throw new Error(`${path} answered ${response.status}`);
      const page = await response.text();
      return page.includes("Reading…") ? get(path) : page;
    };
    return await use(get, view.child.pid);
  } finally {
    view.child.kill();
    await view;
  }
}

function milliseconds({ seconds }: Cost): string {
  return `${(seconds * 1000).toFixed(0)} ms`;
}

/** Linux alone tells another process's peak. */
function peakOf(pid: number | undefined): string {
  const status = `/proc/${pid}/status`;
  const kilobytes = existsSync(status) && /VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))?.[1];
  return kilobytes ? `${(Number(kilobytes) / 1024).toFixed(0)} MB` : "unknown";
}

const large = await runOf(CASES);
const scored = await measure(TEA_EVALUATE, "score", "--evaluation", large.folder);
await withView(large.folder, async (get, pid) => {
  const path = `/runs/${large.id}`;
  const opened = await costOf(() => get(path));
  show(
    "first open / `score`",
    opened.seconds / scored.seconds,
    1,
    `${milliseconds(opened)}; \`score\`: ${describe(scored)}`,
  );
  const searched = await costOf(() => get(`${path}/cases?search=unsure`));
  show(
    "first search / first open",
    searched.seconds / opened.seconds,
    undefined,
    milliseconds(searched),
  );

  let n = 0;
  const timing = (rest: () => string) => (): Promise<Cost> => costOf(() => get(path + rest()));
  const costs = await medians(9, {
    filter: timing(() => `/cases?result=failed&page=${++n}`),
    search: timing(() => `/cases?search=goods+refund+${++n}`),
    group: timing(() => "/cases?by=desk"),
    transcript: timing(() => `/case?id=r${CASES - ++n}`),
  });
  for (const [name, cost] of Object.entries(costs))
    show(`${name} / first open`, cost.seconds / opened.seconds, 0.05, milliseconds(cost));
  show(
    "kB of a page of cases",
    (await get(`${path}/cases`)).length / 1000,
    100,
    `peak memory ${peakOf(pid)}`,
  );
});

const small = await runOf(100);
const listing = async (runs: number): Promise<Cost> => {
  for (const n of times(runs - 1, (at) => String(at).padStart(9, "0"))) {
    const [from, to] = [small.id, `20200101T${n}Z-00000000`].map((id) =>
      join(small.folder, "runs", id),
    );
    cpSync(from, to, { recursive: true });
  }
  return withView(small.folder, (get) => costOf(() => get("/")));
};
const [page, many] = [await listing(50), await listing(RUNS)];
show(`first list of ${RUNS} runs / of 50`, many.seconds / page.seconds, 2, milliseconds(many));
