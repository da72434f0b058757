import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

const ID = "144115188075855873";
const CASES = [
  ["colour", "no \x1b[1mdiscount\x1b[0m", '{"contains":"no discount","not":true}'],
  ["curly", `${"Well. ".repeat(99)}We don’t ship there.`, `{"contains":"don't","not":true}`],
  ["accent", "Un thé vert", '{"matches":"\\\\bthé\\\\b","not":true}'],
  ["inside", '{"steps":[{"run":"drop table"}]}', '{"path":"steps","contains":"drop","not":true}'],
  ["neighbour", '{"id":144115188075855874}', `{"path":"id","equals":${ID}}`],
  ["prose", "It is 7.", '{"path":"total","equals":7}'],
  ["ok-digits", `Here:\n\`\`\`json\n{"id":${ID}}\n\`\`\``, `{"path":"id","equals":${ID}}`],
  ["ok-fraction", ".5", '{"lessThan":1}'],
];

test("a run fails what a person would fail and quotes it, and its records score the same", async () => {
  const rows = CASES.map(
    ([id, output, check]) =>
      `{"id":"${id}","output":${JSON.stringify(output)},"expect":[${check}]}`,
  );
  const cwd = tempFolder({
    "evaluation.yaml": "target: recorded\ncases: cases.jsonl",
    "cases.jsonl": rows.join("\n"),
  });
  for (const command of ["run", "score"]) {
    const { stdout } = await teaEvaluate([command, "--json"], { cwd });
    const { verdict, runDirectory } = JSON.parse(stdout);
    expect(verdict).toBe("FAIL");
    const junit = readFileSync(resolve(cwd, runDirectory, "junit.xml"), "utf8");
    const failed = [...junit.matchAll(/<testcase [^>]*?\bname="([\w-]+)"[^>]*>\s*<failure/g)];
    expect(failed.map(([, id]) => id)).toEqual(["verdict", ...CASES.slice(0, 6).map(([id]) => id)]);
    expect(junit).toContain("We don’t ship there.");
    expect(junit).toContain(`id to equal ${ID}; got 144115188075855874`);
    expect(junit).toMatch(/an answer that is no JSON: .*It is 7\./);
  }
});
