import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import {
  headlessBrowser,
  loopbackJudge,
  pairShownIn,
  teaEvaluate,
  teaView,
} from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const open = headlessBrowser();

const HOSTILE = '<img src=x onerror="document.title=1"><a data-key="0" hx-post="/label">';
const outputOf = (n) => `${n % 4 ? "accepted" : n % 8 ? "who knows" : "perhaps"} ${n} ${HOSTILE}`;
const truth = (output) => Number(output.startsWith("accepted"));
const casesOf = (length, columns) =>
  Array.from({ length }, (_, n) => ({ id: `c${n}`, input: `ask ${n}`, ...columns(n) }));

/** Three outputs in four are right, and the judge also passes the one in eight that says "perhaps". */
async function judgedProject(size) {
  const project = refundProject({
    ...RUBRIC,
    judge: { minimumAgreement: 0.6, everyLevel: false },
    minimumPassRate: 0,
    target: "recorded",
    cases: casesOf(size, (n) => ({ output: outputOf(n) })),
    defects: [],
  });
  project.write({ "labels.csv": "response,level\naccepted,1\nwho knows,0\n" });
  await withJudge(project, (output) => Number(!output.startsWith("who knows")));
  await project.tea("run");
  return project;
}

const view = ({ folder, env }, ...flags) => teaView(flags, { cwd: folder, env });
const shown = (page) => page.locator(".answers .text").first().textContent();
const says = (page, id, text) => page.locator(id, { hasText: text }).waitFor();
/** A key that comes sooner is ignored. */
const ready = (page) => page.locator("#labelling:not([aria-busy])").waitFor();

async function press(page, key, outcome) {
  await Promise.all([page.waitForResponse("**/label"), page.keyboard.press(String(key))]);
  await says(page, "#status", outcome);
  await ready(page);
}

async function drawn({ folder }) {
  const { evaluation } = await loadEvaluation(folder, { rubricsOnly: true });
  return evaluation.criteria[0].labels
    .filter(({ drawnFrom }) => drawnFrom)
    .map(({ response, expectedLevel }) => [response, expectedLevel]);
}

test("from a run to labels by keyboard, a corrected pass rate and a correction", async (context) => {
  const project = await judgedProject(24);
  const page = await open(context, `${(await view(project)).url}label?size=4`);
  await says(page, "#settling", "4 more labels would settle the gate, assuming no further miss");
  const first = await shown(page);
  expect(first).toContain(HOSTILE);
  await page.keyboard.press("7");
  await says(page, "#ignored", "7 is no level");
  await press(page, 1 - truth(first), "Saved level");
  await says(page, "#settling", "3 more labels");
  await press(page, "u", "Undone");
  expect([await shown(page), await drawn(project)]).toEqual([first, []]);

  for (let labelled = 0; labelled < 24; labelled++) {
    if (labelled === 2) await Promise.all([page.waitForURL(/size=24/), page.keyboard.press("e")]);
    await press(page, truth(await shown(page)), "Saved level");
  }
  await page.keyboard.press("e");
  await says(page, "#ignored", "cannot be extended");
  await says(page, "#calls", "up to 26 calls");
  await page.getByRole("button", { name: "Calibrate" }).click();
  await says(page, ".criterion-status", "23 of 26 labels");
  const rates = page.locator("section", { hasText: "corrected with these labels" });
  expect(await rates.locator(".value b").allTextContents()).toEqual(["87.5%", "75%"]);
  const interval = await rates.locator(".value .muted").last().textContent();
  const { stdout } = await teaEvaluate(["calibrate"], { cwd: project.folder, env: project.env });
  expect(stdout).toContain(`75% (${interval})`);

  // The buttons work once the page's scripts have run.
  await page.waitForLoadState();
  const cards = page.locator(".disagreement");
  expect(await cards.count()).toBe(3);
  await says(cards.first(), ".facts", /perhaps.*level 1 fits/s);
  expect(await page.locator("main img").count()).toBe(0);
  await cards.first().getByRole("button", { name: "1" }).click();
  await says(page, ".correction", "Corrected to 1. It overrules the judge");
  expect(readFileSync(join(project.folder, "labels.csv"), "utf8")).toMatch(/,yes\n$/);
  await page.reload();
  await says(page, ".criterion-status", /1 label was corrected.*23 of 26/s);
  await page.getByRole("button", { name: "Take back" }).click();
  await says(page, ".correction", "The label is 0");
});

test("two tabs, quick keys and a killed server put each label on its own output", async (context) => {
  const project = await judgedProject(6);
  const { url, program } = await view(project);
  const [a, b] = [await open(context, `${url}label`), await open(context, `${url}label`)];
  const first = await shown(a);
  await press(a, 1, "Saved level 1");
  await press(b, 0, /Not saved: labels.csv:4 has level 1/);
  const second = await shown(b);
  await press(b, 0, "Saved level 0");
  await press(a, "u", "Undone");
  expect(await drawn(project)).toEqual([[second, 0]]);

  const held = [];
  await a.route("**/label", (route) => held.push(route), { times: 1 });
  await a.keyboard.down("1");
  await a.keyboard.type("00u");
  await says(a, "#ignored", "was ignored");
  await expect.poll(() => held, { timeout: 20_000 }).toHaveLength(1);
  await held[0].continue();
  await says(a, "#status", "Saved level 1");
  await ready(a);
  // Still held down.
  await a.keyboard.down("1");
  await a.keyboard.up("1");

  const third = await shown(a);
  program.child.kill("SIGKILL");
  await program;
  // The browser logs the request that fails.
  a.removeAllListeners("console");
  await a.keyboard.press("0");
  await says(a, "#ignored", "may not have been saved");
  await view(project, "--port", new URL(url).port);
  await press(a, 0, "Saved level 0");
  expect((await drawn(project)).flat()).toEqual([second, 0, first, 1, third, 0]);
});

test("a preference is labelled on a phone without a sign of the variants", async (context) => {
  const project = refundProject({
    target: "recorded",
    variants: { terse: { column: "short" }, chatty: { column: "long" } },
    preferences: { helpful: { question: "Which helps more?", labels: "pairs.csv" } },
    judge: { minimumAgreement: 0.5 },
    cases: casesOf(4, (n) => ({ short: `no ${n}`, long: `yes ${n} ${"y".repeat(300)}` })),
    defects: [],
  });
  project.write({ "pairs.csv": "input,first,second,better\na,yes,no,first\n" });
  const gate = new AbortController();
  const judge = await loopbackJudge(async (request) => {
    const { input, first } = pairShownIn(request);
    if (input === "slow" && !gate.signal.aborted) await once(gate.signal, "abort");
    return { note: "It says yes.", better: first.startsWith("yes") ? "first" : "second" };
  });
  Object.assign(project.env, judge.env);
  expect((await project.tea("run")).json.error).toBeUndefined();
  const viewport = { width: 375, height: 700 };
  const page = await open(context, `${(await view(project)).url}label`, { viewport });
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);

  for (let labelled = 1; labelled <= 4; labelled++) {
    expect(await page.content()).not.toMatch(/terse|chatty|It says yes/);
    await page.locator((await shown(page)).startsWith("yes") ? "#level-1" : "#level-2").click();
    await says(page, "#count", `${labelled} of 4`);
    await ready(page);
  }
  appendFileSync(join(project.folder, "pairs.csv"), "slow,yes,no,first,,,,\n");
  await page.reload();
  await page.getByRole("button", { name: "Calibrate" }).click();
  await says(page, "#calibrating", /Calibrating: \d+ of 12/);
  gate.abort();
  await says(page, ".criterion-status", "6 of 6 labels");
});
