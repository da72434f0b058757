import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, tempFolder, writeFiles } from "@plumbline/test-support";
import { evaluate } from "@plumbline/trials";
import { expect, test } from "vitest";
import { serve } from "../server/server.fixtures.js";

const LABELS = "response,level,tone\nkind,1,dry\nrude,0,dry\nmisread,0,dry\n";
const POLITE = {
  question: "Is it {{tone}}?",
  levels: { 0: "Not at all.", 1: "Quite {{tone}}." },
  labels: "labels.csv",
};
const casesOf = (output) =>
  [0, 1, 2].map((n) => ({
    id: `c${n}`,
    input: `ask ${n}`,
    tone: "warm",
    output: `${output} ${n}`,
  }));

async function project({ rubric, files, ...keys } = {}) {
  const { baseUrl, requests } = await loopbackJudge(({ user }) => {
    const [{ rubricId, criteria }] = JSON.parse(
      user.split("Rubrics and evidence (JSON):").at(-1),
    ).rubrics;
    const [{ criterionId, evidence }] = criteria;
    const score = evidence.startsWith("junk") ? "none" : Number(evidence !== "rude");
    return { scores: [{ rubricId, criterionId, note: "The judge's reason.", score }] };
  });
  const judge = { baseUrl, model: "small", minimumAgreement: 0.5, everyLevel: false };
  const evaluation = {
    target: "recorded",
    cases: casesOf("answer"),
    expect: [{ rubric: "polite" }],
    rubrics: { polite: { ...POLITE, ...rubric } },
    judge,
    ...keys,
  };
  const folder = tempFolder({ "evaluation.yaml": evaluation, "labels.csv": LABELS, ...files });
  const { send } = await serve(folder);
  const post = (path, fields) =>
    send(path, {
      method: "POST",
      headers: { "Content-Type": "application/x-www-form-urlencoded" },
      body: String(new URLSearchParams(fields)),
    });
  return {
    judge,
    requests,
    post,
    get: async (path) => (await send(path)).body,
    run: () => evaluate({ file: folder, env: {} }),
    write: (more) => writeFiles(folder, more),
    edit: (more) => writeFiles(folder, { "evaluation.yaml": { ...evaluation, ...more } }),
    labels: (file = "labels.csv") => readFileSync(join(folder, file), "utf8"),
  };
}

const fieldsIn = (page) =>
  Object.fromEntries(
    [...page.matchAll(/type="hidden" name="(\w+)" value="(.*?)"/g)].map((found) => found.slice(1)),
  );
const outputIn = (page) => /<h3>Output<\/h3><div class="text">(.*?)</.exec(page)[1];

test("the page has all that the judge is shown, with secrets redacted, and none of its answers", async () => {
  const secret = "sk-ant-api03-Zq8vK2mW9xT4rB7nL1pC";
  const { run, get } = await project({
    files: {
      ".env": `SHOP_API_KEY=${secret}\n`,
      "labels.csv": "response,level,tone,policy\nkind,1,dry,p\nrude,0,dry,p\n",
    },
    cases: casesOf("answer").map((one) => ({ ...one, reference: "ideal", policy: "No refunds." })),
    rubric: {
      show: ["policy"],
      guidance: `Never {{tone}} if it has ${secret}.`,
      examples: [{ response: "Go away.", level: 0, note: "Curt.", tone: "cold", policy: "Any." }],
    },
  });
  await run();
  const page = await get("/label");
  const rubric = ["Is it warm?", "Quite warm.", "Never warm if it has [redacted]."];
  const example = ["Is it cold?", "Go away.", "Curt."];
  for (const text of [...rubric, ...example, "ask ", "ideal", "No refunds."])
    expect(page).toContain(text);
  expect(page).not.toContain("reason");
  expect(page + (await get("/judge"))).not.toContain(secret);
});

test("what is held out is neither shown nor changed, even if it was not when it ran", async () => {
  const { run, get, post, edit, labels } = await project();
  await run();
  const [step, correction] = [fieldsIn(await get("/label")), fieldsIn(await get("/judge"))];
  edit({ heldOut: true });
  const isHidden = async () => {
    const pages = await Promise.all(["/label", "/label?rubric=polite", "/judge"].map(get));
    expect(pages[0]).toContain("Every rubric here is held out");
    expect(pages[2]).toContain("2 of 3 labels");
    const answers = [
      await post("/label", { ...step, answer: "skip" }),
      await post("/judge/corrections", { ...correction, level: 1 }),
    ];
    const all = [...pages, ...answers.map(({ body }) => body)].join();
    expect(all).not.toMatch(/answer \d|misread|reason|Is it|Not at all/);
    expect(labels()).toBe(LABELS);
  };
  await isHidden();
  await run();
  await isHidden();
});

test("each reason for having nothing to label says what to do", async () => {
  const { get, post, write, edit, labels } = await project();
  expect(await get("/label")).toContain("label --collect");
  expect(await get("/judge")).toContain("has not been calibrated");
  expect(await get("/label?size=1e9")).toContain("from 1 to 10,000");

  write({ "labels.csv": "response,level,tone\nkind,maybe,dry\n" });
  for (const path of ["/label", "/judge"]) expect(await get(path)).toContain("labels.csv:2");

  edit({
    rubrics: { polite: { ...POLITE, labels: [{ response: "kind", level: 1, tone: "dry" }] } },
  });
  expect(await get("/label")).toContain("These labels are inline");
  expect((await post("/label/file", { rubric: "polite" })).body).toContain(
    "are copied to <code>polite.labels.csv",
  );
  expect(labels("polite.labels.csv")).toContain("kind,1");

  edit({ rubrics: undefined, expect: [{ contains: "answer" }] });
  for (const path of ["/label", "/judge"]) expect(await get(path)).toContain("No rubric");
});

test("a label goes on the output that was shown, though a newer run has finished", async () => {
  const { run, get, post, edit, labels } = await project();
  await run();
  const page = await get("/label");
  edit({ cases: casesOf("newer") });
  await run();
  const step = { ...fieldsIn(page), session: "of a server that is gone", answer: 0 };
  const { body } = await post("/label", step);
  expect(body).toContain("A newer run has finished");
  expect(labels()).toContain(`\n${outputIn(page)},0,`);
  expect(outputIn(await get("/label"))).toContain("newer");
});

test("the judge's status says what has changed since it was measured", async () => {
  const { run, get, post, edit, write, judge } = await project();
  await run();
  const page = await get("/judge");
  expect(page).toContain("Quite dry.");
  expect(page).not.toContain("Since this calibration");
  edit({
    judge: { ...judge, model: "large" },
    rubrics: { polite: { ...POLITE, guidance: "Hm." } },
  });
  write({ "labels.csv": LABELS.replace("misread", "reworded") });
  const later = await get("/judge");
  for (const text of [
    "was: passed",
    "rubric has changed",
    "judge&#39;s settings",
    "1 label was added",
  ])
    expect(later).toContain(text);
  expect((await post("/judge/corrections", { ...fieldsIn(page), level: 1 })).status).toBe(422);
});

test("a failing judge is pointed to align, and an inline label to its line", async () => {
  const labels = ["kind", "rude", "misread", "misjudged", "mistaken"].map((response, at) => ({
    response,
    level: Number(at === 0),
    tone: "dry",
  }));
  const { run, get } = await project({ rubric: { labels } });
  await run().catch(() => {});
  const page = await get("/judge");
  expect(page).toContain("tea-evaluate align");
  expect(page).toMatch(/written inline, at evaluation.yaml:\d+/);
});

test("a label that is not saved says so", async () => {
  const { run, get, post, write, labels } = await project();
  await run();
  const step = fieldsIn(await get("/label"));
  for (const wrong of [{ answer: 7 }, { answer: 1, item: "another" }])
    expect((await post("/label", { ...step, ...wrong })).body).toContain("Not saved");
  expect(labels()).toBe(LABELS);
  write({ "labels.csv": `${LABELS}half typed,` });
  expect(await post("/label", { ...step, answer: 1 })).toMatchObject({
    status: 422,
    body: expect.stringMatching(/^Not saved: labels.csv:5/),
  });
});

test("a calibration makes no more calls than it named, ends undo, and shows why it failed", async () => {
  const { run, get, post, edit, judge, requests } = await project();
  await run();
  const asked = requests.length;
  const step = fieldsIn(await get("/label"));
  await post("/label", { ...step, answer: 1 });
  expect((await post("/judge/calibrate", { calls: 3 })).body).toContain("Not started");

  edit({ judge: { ...judge, apiKeyEnv: "KEY_THAT_IS_NOT_SET" } });
  await post("/judge/calibrate", { calls: 4 });
  await expect
    .poll(() => get("/judge"), { timeout: 20_000 })
    .toMatch(/could not be calibrated.*KEY_THAT_IS_NOT_SET/s);
  expect(requests).toHaveLength(asked);
  expect((await post("/label", { ...step, answer: "undo" })).body).toContain("would not be blind");
});

test("a key under a rubric that has changed is refused, also by a new server, and the output stays", async () => {
  const { run, get, post, edit, labels } = await project();
  await run();
  const correction = fieldsIn(await get("/judge"));
  const { body: page } = await post("/label", { ...fieldsIn(await get("/label")), answer: "skip" });
  edit({ rubrics: { polite: { ...POLITE, guidance: "Curt is fine." } } });
  const { body } = await post("/label", { ...fieldsIn(page), answer: 0 });
  expect(body).toMatch(/Curt is fine.*Not saved: the rubric has changed/s);
  expect(outputIn(body)).toBe(outputIn(page));
  const anew = await post("/label", { ...fieldsIn(page), session: "gone", answer: 0 });
  expect(anew.body).toContain("Not saved");
  expect(await get("/judge")).not.toContain("/judge/corrections");
  for (const _ of ["before it is calibrated", "after"]) {
    expect((await post("/judge/corrections", { ...correction, level: 1 })).status).toBe(422);
    await run();
  }
  expect(labels()).toBe(LABELS);
  expect((await post("/label", { ...fieldsIn(body), answer: 0 })).body).toContain("Saved level 0");
});

test("a judge without usable answers has no disagreements, and is not sent to align", async () => {
  const files = { "labels.csv": "response,level,tone\njunk a,1,dry\njunk b,0,dry\n" };
  const { run, get } = await project({ files });
  await run().catch(() => {});
  const page = await get("/judge");
  expect(page).toContain("no usable answer for 2 labels. Its notes say why");
  expect(page).not.toMatch(/disagreement|tea-evaluate align|judge\/corrections/);
});

test("after a run Judge points to it, and to new cases where too few are left to label", async () => {
  const { run, get, post } = await project();
  await run();
  expect(await get("/judge")).toMatch(
    /answered every label.*only 3 outputs left.*href="\/runs\/\w/s,
  );
  const { body } = await post("/label", { ...fieldsIn(await get("/label")), answer: 1 });
  expect(body).toContain("has yet to answer 1 label");
});
