import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "@plumbline/io";
import { describe, expect, test } from "vitest";
import { CRASH, FEE, jsonl, setUpCheck, textsOf, tickets, times } from "./check.fixtures.js";
import { planCheck, previewCheck } from "./check.js";

const PLANS = [...tickets("Pro", 120, 60), ...tickets("Basic", 150, 15)];
const sizes = ({ groups }) => groups.map(({ value, documents }) => [value, documents]);

describe("the sample", () => {
  test("is drawn in each group, and the model sees the groups mixed and unnamed", async () => {
    const setup = await setUpCheck(PLANS);
    const { groups, difference, result, conditions } = await setup.check({ sample: 60 });
    expect(groups).toMatchObject([
      { value: "Basic", documents: 150, sampled: 60, unknown: 0 },
      { value: "Pro", documents: 120, sampled: 60, unknown: 0 },
    ]);
    expect(difference.estimate).toBeCloseTo((groups[1].positives - groups[0].positives) / 60);
    expect(difference.interval95[0]).toBeLessThan(0.4);
    expect(difference.interval95[1]).toBeGreaterThan(0.4);
    expect([result, conditions[0].correction.corrected]).toEqual(["higher", false]);
    for (const request of setup.requests()) {
      expect(request.user).not.toMatch(/Pro|Basic|plan/);
      expect(new Set(textsOf(request).map((text) => text.split("x")[0])).size).toBe(2);
    }
  });

  test.each([
    ["ids", PLANS],
    [
      "no ids and repeated texts",
      PLANS.map(({ plan, text }) => ({ plan, text: text.replace(/\d\./, ".") })),
    ],
  ])("with %s does not depend on the order of the rows", async (_, rows) => {
    const setup = await setUpCheck(rows, { "turned.jsonl": jsonl(rows.toReversed()) });
    const { groups } = await setup.check({ sample: 10 });
    expect(setup.sent().length).toBeGreaterThan(5);
    const turned = await setup.check({ sample: 10, corpus: join(setup.folder, "turned.jsonl") });
    expect([turned.groups, setup.sent()]).toEqual([groups, []]);
    await setup.check({ sample: 10, seed: "another" });
    expect(setup.sent()).not.toEqual([]);
  });

  test("is extended from a preview on, and a dry run counts only what is unpaid", async () => {
    const setup = await setUpCheck(PLANS);
    const plan = (changes) => planCheck(setup.options(changes));
    expect(await plan({ sample: 24 })).toMatchObject({ requests: 4 });
    expect([existsSync(setup.output), setup.sent()]).toEqual([false, []]);

    const preview = await previewCheck(setup.options({ preview: 12 }));
    expect([preview.conditions[0].examples.length, setup.sent().length]).toEqual([12, 12]);
    expect(readdirSync(setup.output)).not.toContain("report.html");
    expect(await plan({ sample: 24 })).toMatchObject({ requests: 3 });
    await setup.check({ sample: 24 });
    expect(setup.sent()).toHaveLength(36);
    await setup.check({ sample: 30 });
    expect(setup.sent()).toHaveLength(12);
    await setup.check({ sample: 30, by: undefined });
    await setup.check({ sample: 30, where: ["plan=Pro"] });
    expect(setup.sent()).toEqual([]);
  });

  test("counts each copy of a text, and pays for one", async () => {
    const rows = PLANS.map((row) => ({ ...row, text: row.text.replace(/^Note \w+/, "Hi") }));
    const setup = await setUpCheck(rows);
    const { groups } = await setup.check({ all: true });
    expect([groups.map(({ positives }) => positives), setup.sent().length]).toEqual([[15, 60], 2]);
  });

  test("meets a margin", async () => {
    const setup = await setUpCheck(PLANS);
    const { groups, difference } = await setup.check({ margin: 15 });
    expect(groups[0].sampled).toBeLessThan(80);
    expect(difference.interval95[1] - difference.interval95[0]).toBeLessThan(0.3);
    await expect(setup.check({ margin: 0.05 })).rejects.toThrow("percentage points");
  });
});

describe("groups", () => {
  const DATED = [
    ...tickets("A", 2, 0, { date: "2025-12-31" }),
    ...tickets("B", 20, 0, { date: "2026-01-31" }),
    ...tickets("C", 30, 30, { date: "2026-02-01" }),
    ...tickets("D", 3, 3, { plan: "" }),
  ];
  const planOf = async (rows, changes) => planCheck((await setUpCheck(rows)).options(changes));

  test.each([
    [
      { by: ["plan", "c", "B"] },
      [
        ["C", 30],
        ["B", 20],
      ],
      3,
    ],
    [
      { by: ["plan", "C"] },
      [
        ["not C", 22],
        ["C", 30],
      ],
      3,
    ],
    [{ by: undefined }, [["All documents", 55]], 0],
    [
      { by: ["month"] },
      [
        ["2025-12", 2],
        ["2026-01", 20],
        ["2026-02", 30],
      ],
      3,
    ],
    [
      { by: ["quarter"] },
      [
        ["2025-Q4", 2],
        ["2026-Q1", 50],
      ],
      3,
    ],
    [
      { by: ["month", "2026-02", "2025-12"] },
      [
        ["2026-02", 30],
        ["2025-12", 2],
      ],
      3,
    ],
    [
      { by: ["quarter", "2026-q1"] },
      [
        ["not 2026-Q1", 2],
        ["2026-Q1", 50],
      ],
      3,
    ],
    [
      { by: undefined, before: "1 Feb 2026" },
      [
        ["before 2026-02-01", 22],
        ["from 2026-02-01", 30],
      ],
      3,
    ],
  ])("%j", async (changes, groups, ungrouped) => {
    const plan = await planOf(DATED, changes);
    expect([sizes(plan), plan.ungrouped]).toEqual([groups, ungrouped]);
  });

  test("a column called month is that column, and date:month the period", async () => {
    const rows = DATED.map((row) => ({ ...row, month: "billing" }));
    expect(sizes(await planOf(rows, { by: ["month"] }))).toEqual([["billing", 55]]);
    expect(sizes(await planOf(rows, { by: ["date:month"] }))).toHaveLength(3);
  });

  test.each([
    [{ by: ["plan", "B", "Z"] }, /C.*30/],
    [{ by: ["plan", "B", "b"] }, "twice"],
    [{ by: undefined, before: "2020-01-01" }, "from 2025-12-31 to 2026-02-01"],
    [{ before: "2026-01-01" }, "cannot go with --by"],
    [{ within: "plan" }, "another column"],
    [{ conditions: [FEE, { inclusion: ` ${FEE.inclusion}` }] }, "twice"],
    [{ conditions: [{ inclusion: " " }] }, "is empty"],
  ])("%j is refused", async (changes, message) => {
    await expect(planOf(DATED, changes)).rejects.toThrow(message);
  });

  test("hundreds are refused before anything is sent or written", async () => {
    const setup = await setUpCheck(times(300, (at) => ({ plan: `p${at}`, text: "Hi." })));
    await expect(setup.check()).rejects.toThrow("makes 300 groups");
    expect([existsSync(setup.output), setup.sent()]).toEqual([false, []]);
  });

  test("of three, each is compared with the largest or the first full month, more strictly", async () => {
    const setup = await setUpCheck(DATED);
    const pairs = ({ conditions }) =>
      conditions[0].comparisons.map((one) => [one.group, one.against]);
    expect(pairs(await setup.check({ by: ["month"] }))).toEqual([
      ["2025-12", "2026-01"],
      ["2026-02", "2026-01"],
    ]);
    const three = await setup.check({ sample: 10 });
    expect([pairs(three), three.difference, three.result]).toEqual([
      [
        ["A", "C"],
        ["B", "C"],
      ],
      null,
      null,
    ]);
    const two = await setup.check({ sample: 10, by: ["plan", "C", "B"] });
    expect(three.conditions[0].comparisons[1].interval95[1]).toBeGreaterThan(
      two.difference.interval95[1],
    );
  });
});

describe("the result", () => {
  test("of a whole corpus is exact, and says whether the gap may be chance", async () => {
    const setup = await setUpCheck([...tickets("A", 50, 10), ...tickets("B", 50, 11)]);
    const { difference } = await setup.check({ all: true });
    expect(difference.interval95).toEqual([expect.closeTo(0.02), expect.closeTo(0.02)]);
    expect(difference).toMatchObject({
      result: "higher",
      as_sample: { result: "no-clear-difference" },
    });
  });

  test("takes neither unknown nor unreadable documents for negatives", async () => {
    const hedged = tickets("A", 4, 0).map((row) => ({
      ...row,
      id: `h${row.id}`,
      text: "Perhaps a fee came.",
    }));
    const refused = { id: "r", plan: "A", text: "Rude words." };
    const setup = await setUpCheck([
      ...tickets("A", 15, 3),
      ...hedged,
      refused,
      ...tickets("B", 20, 7),
    ]);
    setup.interfere = ({ user }) =>
      user.includes("Rude")
        ? Response.json({ error: { code: "content_filter" } }, { status: 400 })
        : undefined;
    const { groups, result, notes } = await setup.check();
    expect(notes).toEqual([expect.stringContaining("r is unreadable (refused")]);
    expect(groups[0]).toMatchObject({
      unknown: 4,
      unreadable: 1,
      rate: 0.2,
      interval95: [0.15, 0.4],
    });
    expect(result).toBe("no-clear-difference");
  });

  test("within strata shows a sign that flips", async () => {
    const cell = (plan, region, size, fees) =>
      tickets(plan, size, fees, { region }).map((row) => ({ ...row, id: row.id + region }));
    const setup = await setUpCheck([
      ...[...cell("A", "north", 80, 16), ...cell("A", "south", 20, 18)],
      ...[...cell("B", "north", 20, 2), ...cell("B", "south", 80, 64), ...cell("B", "", 25, 10)],
    ]);
    const { result, difference } = await setup.check({ within: "region" });
    expect(result).toBe("higher");
    expect(difference.within.strata.map(({ reversed }) => reversed)).toEqual([false, false]);
    expect(difference.within).toMatchObject({
      sign_flip: "clear",
      difference: { estimate: expect.closeTo(-0.1) },
      compared_share: 200 / 225,
      strata: [
        { value: "north", against: { positives: 16 }, group: { positives: 2 } },
        { value: "south" },
      ],
    });
  });

  test("of several conditions comes from one pass", async () => {
    const setup = await setUpCheck(PLANS);
    const result = await setup.check({ sample: 30, conditions: [CRASH, FEE] });
    expect(result.conditions.map((one) => one.result)).toEqual(["no-clear-difference", "higher"]);
    expect([setup.requests().length, "groups" in result]).toEqual([5, false]);
  });
});

describe("the output folder", () => {
  test("labels.csv has the user's ids, and no formula", async () => {
    const setup = await setUpCheck([{ id: "@1", plan: "=A1", text: "+1. Then a fee came." }]);
    await setup.check();
    const { rows } = await readTable(join(setup.output, "labels.csv"), { required: [] });
    expect(Object.fromEntries(rows[0].cells)).toEqual({
      ...{ id: "'@1", group: "'=A1", label: "positive", quotation: "Then a fee came." },
      ...{ condition: FEE.inclusion, exclusion: "", text: "'+1. Then a fee came." },
    });
  });

  test("keeps no earlier result after a run that stopped", async () => {
    const setup = await setUpCheck(PLANS);
    await setup.check({ sample: 6 });
    await expect(setup.check({ maxRequests: 1 })).rejects.toThrow("have no label");
    expect(readdirSync(setup.output).join()).not.toMatch(/report|result|csv/);
  });

  test.each(["labels.csv", "report.html"])("an edited or foreign %s is kept", async (name) => {
    const setup = await setUpCheck(PLANS, { [name]: "Mine" });
    await expect(setup.check({ output: setup.folder })).rejects.toThrow("a file of your own");
    await setup.check({ sample: 6 });
    setup.requests();
    writeFileSync(join(setup.output, name), `${setup.read(name)}More`);
    await expect(setup.check()).rejects.toThrow("has been edited");
    expect([setup.read(name).endsWith("More"), setup.sent()]).toEqual([true, []]);
  });
});

describe("calibration", () => {
  /** The annotator misses a fifth of the positives. */
  const LABELS = times(100, (at) => ({
    text: `Label ${at}. ${at < 40 ? "Then a fee came." : ""}`,
    label: at < 50 ? "yes" : "no",
  }));
  const labelled = (setup, content, changes = {}, name = "mine.jsonl") => {
    writeFileSync(join(setup.folder, name), content);
    return setup.check({ calibration: { labels: join(setup.folder, name) }, ...changes });
  };

  test("plain labels correct the rates, and those of another condition only gate", async () => {
    const setup = await setUpCheck(PLANS);
    const { groups, difference, calibration } = await labelled(setup, jsonl(LABELS));
    expect(calibration).toMatchObject({ passed: true, agreement: 0.9 });
    expect(groups[1]).toMatchObject({ rate: 0.5, corrected: { rate: expect.closeTo(0.625, 1) } });
    expect(difference.corrected.estimate).toBeCloseTo(0.5, 1);

    const others = LABELS.map((row) => ({ ...row, ...FEE, exclusion: "Refunds." }));
    const { conditions } = await labelled(setup, jsonl(others));
    expect(conditions[0].correction.reason).toContain("this very condition");
    expect(conditions[0].groups[1].corrected).toBeUndefined();
  });

  test("the gate comes first, and easy labels of another condition do not cover", async () => {
    const setup = await setUpCheck(PLANS);
    const easy = times(100, (at) => ({
      ...CRASH,
      text: `${at}. ${at % 2 ? "Then it crashed." : ""}`,
      label: at % 2,
    }));
    const hard = LABELS.slice(36, 54).map((row) => ({ ...row, ...FEE }));
    const { status, calibration } = await labelled(setup, jsonl([...easy, ...hard]));
    expect([status, calibration.agreement > 0.9]).toEqual(["not-calibrated", true]);
    expect(setup.sent().join()).not.toContain("Note");
  });

  test("a corrected copy of labels.csv costs nothing, and corrects unless picked by label", async () => {
    const setup = await setUpCheck(PLANS.map((row) => ({ ...row, text: `-${row.text}` })));
    await setup.check();
    setup.requests();
    const [header, ...rows] = setup.read("labels.csv").trimEnd().split("\n");
    const copy = (kept) => [header, ...kept].join("\r\n").replace("negative", "positive");

    const first = await labelled(setup, copy(rows.slice(0, 150)), {}, "mine.csv");
    expect(first.conditions[0].correction).toEqual({ corrected: true, labels: 150 });
    expect(first.calibration).toMatchObject({
      corrected_copy: true,
      misses: [{ blind: "negative" }],
    });
    const picked = rows.filter((row, at) => row.includes("positive") || at < 40);
    const second = await labelled(setup, copy(picked), {}, "mine.csv");
    expect(second.conditions[0].correction.reason).toContain("picked by the model's label");
    expect(setup.sent()).toEqual([]);
  });
});

test("a result names each model behind its labels, also where they were stored", async () => {
  const setup = await setUpCheck([...tickets("Basic", 2, 0), ...tickets("Pro", 2, 0)]);
  await setup.check({ where: ["plan=Basic"] });
  const content = JSON.stringify({ labels: times(2, (i) => [i, "negative", null]) });
  setup.interfere = () =>
    Response.json({ model: "rule-2", choices: [{ message: { content }, finish_reason: "stop" }] });
  await setup.check();
  expect((await setup.check()).served_models).toEqual(["rule", "rule-2"]);
  expect((await setup.check({ where: ["plan=Pro"] })).served_models).toEqual(["rule-2"]);
  await expect(setup.check({ where: ["plan=Pro"], by: ["plan", "Basic"] })).rejects.toThrow(
    "in the rows that pass --where: plan has no value",
  );
});
