import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { checkCorpus } from "../check/check.js";
import { answerByRule } from "../synthetic/rule-judge.js";
import { discoverDifferences } from "./discover.js";
import { planDiscovery } from "./plan.js";

const MARKER = "\nDocuments to contrast (JSON):\n";
const about = (phrase) => ({
  inclusion: `The author reports that "${phrase}".`,
  exclusion: "Fears.",
});
const [LEAK, NOISE] = [about("it leaked"), about("it rattled")];

/** Leaks are 10% in North and 50% in South; rattles are a third in both. */
const reviews = (size) =>
  ["North", "South"].flatMap((site) =>
    Array.from({ length: size }, (_, at) => {
      const leaks = at % 10 < (site === "North" ? 1 : 5);
      return [
        site,
        `${site[0]}${at}.${leaks ? " Then it leaked." : ""}${at % 3 ? "" : " Then it rattled."}`,
      ];
    }),
  );

async function setUp({
  rows = reviews(120),
  propose = () => ({ conditions: [NOISE, LEAK] }),
  label = answerByRule,
} = {}) {
  const folder = tempFolder();
  const corpus = join(folder, "reviews.csv");
  const save = (some) => writeFileSync(corpus, ["site,text", ...some].join("\n"));
  save(rows);
  const { baseUrl, requests } = await loopbackJudge(({ user }) =>
    user.includes(MARKER) ? propose() : label(user),
  );
  const judge = { baseUrl, model: "m", maxRetries: 0 };
  const options = { corpus, by: ["site", "North", "South"], output: join(folder, "found"), judge };
  const proposing = () => requests.filter(({ user }) => user.includes(MARKER));
  return {
    options,
    save,
    requests,
    proposing,
    discover: async (more) => (await discoverDifferences({ ...options, ...more })).result,
    shown: () =>
      JSON.parse(proposing().at(-1).user.split(MARKER)[1]).groups.map(({ documents }) => documents),
    labelled: () =>
      requests
        .filter(({ user }) => !user.includes(MARKER))
        .flatMap(({ user }) => JSON.parse(user).documents)
        .map(({ segments }) => segments.map(({ text }) => text.trim()).join(" ")),
  };
}

describe("discovering differences", () => {
  test("reports every condition tried, with intervals that agree with the results", async () => {
    const { conditions, confidence } = await (await setUp()).discover();
    expect(conditions).toMatchObject([
      { ...NOISE, result: "no-clear-difference" },
      { ...LEAK, result: "higher" },
    ]);
    expect(conditions.map(({ difference }) => difference.interval95[0] > 0)).toEqual([false, true]);
    expect(confidence).toBeCloseTo(0.985, 6);
  });

  test("measures no text that the proposer read, and counts a repeated text once", async () => {
    const rows = reviews(120);
    const copies = rows.flatMap(([, text]) => [
      ["North", text],
      ["South", text],
    ]);
    const { discover, shown, labelled } = await setUp({ rows: [...rows, ...copies] });
    const { conditions, repeats, proposer } = await discover({ all: true });
    const everyText = [...shown().flat(), ...labelled()].sort();
    expect(everyText).toEqual(rows.map(([, text]) => text).sort());
    expect([repeats, proposer.read]).toEqual([480, shown().flat().length]);
    expect(conditions[0].groups[0].sampled + conditions[0].groups[1].sampled).toBe(
      labelled().length,
    );
  });

  test("takes neither a form letter nor a complete count for a difference", async () => {
    const letters = Array(200).fill(["South", "Dear Sir. Then it rattled."]);
    const { discover } = await setUp({ rows: [...reviews(120), ...letters] });
    const [{ result, difference }] = (await discover({ all: true })).conditions;
    expect(result).toBe("no-clear-difference");
    expect(difference.interval95[1] - difference.interval95[0]).toBeGreaterThan(0.2);
  });

  test("splits alike whatever the order of the rows, and otherwise with another seed", async () => {
    const { discover, save, shown, proposing } = await setUp({
      propose: () => ({ conditions: [] }),
    });
    await discover();
    save(reviews(120).reverse());
    await discover({ fresh: true });
    expect(proposing()[1].user).toBe(proposing()[0].user);
    const first = shown();
    await discover({ seed: "other" });
    expect(shown()).not.toEqual(first);
  });

  test("a fresh run that got no proposals is not finished with the old ones", async () => {
    const replies = [
      { conditions: [NOISE] },
      new Response("", { status: 500 }),
      { conditions: [] },
    ];
    const { discover } = await setUp({ rows: reviews(20), propose: () => replies.shift() });
    await discover();
    await expect(discover({ fresh: true })).rejects.toThrow("500");
    expect((await discover()).conditions).toEqual([]);
  });

  test("proposes once, and labels each text once, as the sample and the corpus grow", async () => {
    const { discover, save, proposing, labelled, shown } = await setUp();
    await discover({ sample: 30 });
    await discover({ sample: 60, by: ["site", "South", "North"] });
    expect(labelled()).toHaveLength(120);
    save(reviews(150));
    await discover({ all: true });
    expect(proposing()).toHaveLength(1);
    expect([...labelled(), ...shown().flat()]).toHaveLength(300);

    save(reviews(40).map(([site, text]) => [site, `Another export. ${text}`]));
    await discover();
    expect(proposing()).toHaveLength(2);
  });

  test("leaves a check of one of its conditions nothing to pay for", async () => {
    const { discover, options, requests } = await setUp();
    const found = (await discover({ sample: 50 })).conditions[1];
    const paid = requests.length;
    const elsewhere = { reuse: options.output, output: join(options.output, "leaks") };
    const { result } = await checkCorpus({
      ...options,
      ...elsewhere,
      conditions: [LEAK],
      sample: 50,
    });
    expect(requests).toHaveLength(paid);
    expect(result.difference.estimate).toBe(found.difference.estimate);
  });

  test("fits long texts to a small context", async () => {
    const rows = reviews(400).map(([site, text]) => [site, text + " word".repeat(300)]);
    const { discover, options, proposing, shown } = await setUp({
      rows,
      propose: () => ({ conditions: [] }),
    });
    await discover({ judge: { ...options.judge, maxInputChars: 16_000 } });
    const [{ system, user }] = proposing();
    expect(system.length + user.length).toBeLessThan(16_000);
    expect(Math.min(...shown().map(({ length }) => length))).toBeGreaterThan(20);
  });

  test("plans without sending or writing, and knows what is paid for", async () => {
    const { discover, options, requests } = await setUp();
    const plan = await planDiscovery(options);
    expect([requests.length, existsSync(options.output)]).toEqual([0, false]);
    await discover();
    expect(plan).toMatchObject({ requests: requests.length, condition_count: 10 });
    expect(await planDiscovery(options)).toMatchObject({
      requests: 0,
      proposal_chars: null,
      condition_count: 2,
    });
  });
});

describe("the proposals", () => {
  test("lose repeats, blanks, control characters and all after the tenth", async () => {
    const conditions = [
      { inclusion: " A\n\u001bleak. " },
      { inclusion: "a leak", exclusion: "Drips." },
      { inclusion: " ... ", exclusion: null },
      ...Array.from({ length: 11 }, (_, at) => about(`fault ${at}`)),
    ];
    const result = await (await setUp({ propose: () => ({ conditions }) })).discover({ sample: 5 });
    expect(result.conditions).toMatchObject([
      { inclusion: "A leak.", exclusion: "" },
      ...conditions.slice(3, 12),
    ]);
    expect(result).toMatchObject({
      proposer: { dropped: 4 },
      confidence: expect.closeTo(0.997, 6),
    });
  });

  test("may be none, and then nothing is labelled", async () => {
    const { discover, requests } = await setUp({ propose: () => ({ conditions: [] }) });
    expect((await discover()).conditions).toEqual([]);
    expect(requests).toHaveLength(1);
  });

  test("are asked for again, with the samples still last, when the reply is unusable", async () => {
    const replies = ["Leaks, mostly.", { conditions: [LEAK] }];
    const { discover, proposing } = await setUp({ propose: () => replies.shift() });
    expect((await discover({ sample: 5 })).conditions).toHaveLength(1);
    expect(proposing()[1].user).toBe(proposing()[0].user);
  });
});

describe("there is no result", () => {
  test("when the model proposes nothing usable", async () => {
    const { discover, options } = await setUp({ propose: () => "No idea." });
    await expect(discover()).rejects.toThrow(/^Proposing conditions: /);
    expect(existsSync(join(options.output, "result.json"))).toBe(false);
  });

  test("when labels are missing, and the next run keeps the proposals", async () => {
    let isDown = true;
    const label = (user) => (isDown ? new Response("", { status: 500 }) : answerByRule(user));
    const { discover, proposing } = await setUp({ label });
    await expect(discover({ sample: 6 })).rejects.toMatchObject({ name: "UnfinishedError" });
    isDown = false;
    expect((await discover({ sample: 6 })).conditions).toHaveLength(2);
    expect(proposing()).toHaveLength(1);
  });

  test.each([
    [reviews(19), undefined, /too few documents in the group "North".*: 19\. It takes 20/],
    [[...reviews(9), ...reviews(9), ...reviews(9)], undefined, /27, or 9 without repeated texts/],
    [[...reviews(30), ["East", "Fine."]], ["site"], /must make two groups.*"East" \(1\)/],
    [reviews(30), [], /name two groups/],
  ])(
    "for groups that cannot be split or contrasted, and nothing is sent (%#)",
    async (rows, by, message) => {
      const { discover, requests, options } = await setUp({ rows });
      await expect(discover(by && { by })).rejects.toThrow(message);
      expect([requests.length, existsSync(options.output)]).toEqual([0, false]);
    },
  );

  test("in place of a file of the user's", async () => {
    const { discover, options } = await setUp();
    const own = join(options.corpus, "..", "proposals.json");
    writeFileSync(own, "mine");
    await expect(discover({ output: join(own, "..") })).rejects.toThrow(/a file of your own/);
    expect(readFileSync(own, "utf8")).toBe("mine");
  });
});
