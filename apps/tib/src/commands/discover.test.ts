import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { loopbackJudge, repositoryRoot, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";

const AWKWARD = {
  inclusion: `--It's "torn" <b>$(touch made)</b>; \`id\` \\`,
  exclusion: "Creases!",
};

const rows = Array.from({ length: 160 }, (_, at) => {
  const isTorn = at % 20 < (at % 2 ? 14 : 2);
  return `${at % 2 ? "By air" : "By sea"},Parcel ${at} came ${isTorn ? "torn" : "whole"}.`;
});

async function setUp(proposals: unknown) {
  const cwd = tempFolder({ "my parcels.csv": ["route,words", ...rows].join("\n") });
  const judge = await loopbackJudge(({ user }) => {
    if (user.includes("Documents to contrast (JSON):")) return proposals;
    const { definitions, documents } = JSON.parse(user);
    const label = (text, { inclusion }) =>
      inclusion.includes("torn") && text.includes("torn") ? ["positive", 0] : ["negative", null];
    const labels = documents.map(({ i, segments }) => [
      i,
      ...definitions.flatMap((one) => label(segments[0].text, one)),
    ]);
    return { labels };
  });
  const corpus = [
    "--corpus",
    "my parcels.csv",
    "--text-column",
    "words",
    "--by",
    "route",
    "By sea",
    "By air",
  ];
  const discover = (...flags) =>
    tib(
      [
        "discover",
        ...corpus,
        "--base-url",
        judge.baseUrl,
        "--model",
        "m",
        "--output=found",
        ...flags,
      ],
      { cwd },
    );
  return { cwd, judge, discover };
}

test("discover shows all that it tried, and a line runs as printed with nothing to pay", async () => {
  const { cwd, judge, discover } = await setUp({ conditions: [{ inclusion: "Damp." }, AWKWARD] });
  const { exitCode, stdout, stderr } = await discover("--sample", "40");
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/1\. --It's.*points higher.*2\. Damp\..*no clear difference/s);
  expect(stderr).toContain("1 DIFFERENCE");
  const page = readFileSync(join(cwd, "found/report.html"), "utf8");
  expect(page).toContain("&lt;b&gt;$(touch made)");
  expect(readFileSync(join(cwd, "found/labels.csv"), "utf8").trim().split("\n")).toHaveLength(161);

  const paid = judge.requests.length;
  const [line] = stdout.match(/tib check .*/);
  const program = [process.execPath, join(repositoryRoot, "apps/tib/dist/main.js")];
  const script = `node=$0 main=$1; tib() { "$node" "$main" "$@"; }; ${line} --json`;
  const checked = await promisify(execFile)("sh", ["-c", script, ...program], {
    cwd,
    env: { PATH: process.env.PATH },
  });
  expect(JSON.parse(checked.stdout)).toMatchObject({ conditions: [AWKWARD], result: "higher" });
  expect([judge.requests.length, existsSync(join(cwd, "made"))]).toEqual([paid, false]);
  expect(readFileSync(join(cwd, "found/report.html"), "utf8")).toBe(page);

  const again = JSON.parse((await discover("--json", "--sample", "40")).stdout);
  expect(again.conditions[1]).toMatchObject({
    ...AWKWARD,
    groups: [{ value: "By sea" }, { sampled: 40 }],
    result: "higher",
    check: line,
  });
});

test("discover calls neither a failure nor an empty proposal no difference", async () => {
  const [failed, empty] = await Promise.all(
    ["I cannot say.", { conditions: [] }].map(async (reply) => (await setUp(reply)).discover()),
  );
  expect(failed).toMatchObject({
    exitCode: 1,
    stdout: "",
    stderr: expect.stringContaining("Proposing conditions"),
  });
  expect(empty).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("NOTHING PROPOSED") });
});

test("a key in the judge's command reaches neither the page nor the lines", async () => {
  const cwd = tempFolder({
    "parcels.csv": ["route,text", ...rows].join("\n"),
    "judge.mjs": `import { text } from "node:stream/consumers";
      const isProposing = (await text(process.stdin)).includes("Documents to contrast");
      const labels = [0, 1].map((i) => [i, "negative", null]);
      console.log(JSON.stringify(isProposing ? { conditions: [{ inclusion: "Damp." }] } : { labels }));`,
  });
  const command = `env MY_KEY=sk-invented-0123456789 node ${join(cwd, "judge.mjs")}`;
  const flags = ["--corpus", "parcels.csv", "--by", "route", "--sample", "1"];
  await tib(["discover", ...flags, "--agent", "custom", "--agent-command", command], { cwd });
  for (const name of ["report.html", "result.json"]) {
    const written = readFileSync(join(cwd, "tib-discover", name), "utf8");
    expect(written).toContain("MY_KEY=[redacted]");
    expect(written).not.toContain("0123456789");
  }
});
