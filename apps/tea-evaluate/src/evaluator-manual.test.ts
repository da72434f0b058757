import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ForbiddenInput, loadEvaluation, Observation } from "@plumbline/contracts";
import { calibrationInputs, sealRecords } from "@plumbline/evaluators";
import { repositoryRoot, standInAgent, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";

const read = (...path) => readFileSync(join(...path), "utf8");
const MANUAL = read(repositoryRoot, "docs/evaluators.md");
const EXAMPLE = join(repositoryRoot, "examples/evaluators/harness");
const PROVEN = ["passed-clean-control", "caught"];

const section = (heading) => MANUAL.split(/^## /m).find((text) => text.startsWith(`${heading}\n`));
const snippet = (heading, language) =>
  new RegExp(`\`\`\`${language}\\n(.+?)\`\`\``, "s").exec(section(heading))[1];

/** The names in the first column of the section's table of keys. */
function documentedKeys(heading) {
  const [table] = /^\| Key \|.+?\n\n/ms.exec(section(heading));
  return table.match(/^\| `[^|]+/gm).flatMap((cell) => cell.match(/\w+/g));
}

function project(evaluator, files = {}) {
  return tempFolder({
    "evaluation.yaml": `${snippet("Observations", "yaml")}${evaluator}\nconfinement: false\n`,
    "triage.mjs": read(EXAMPLE, "triage.mjs"),
    "rules.txt": read(EXAMPLE, "rules.txt"),
    ...files,
  });
}

async function run(cwd) {
  const { exitCode, stdout, stderr } = await teaEvaluate(["run", "--json"], { cwd });
  expect(exitCode, stdout + stderr).toBe(0);
  return JSON.parse(stdout).probes.map(({ state }) => state);
}

/** Code for an evaluator that keeps `value`, and what has been kept. */
function requestLog() {
  const path = join(tempFolder({ log: "" }), "log");
  return {
    keep: (value) =>
      `(await import("node:fs")).appendFileSync(${JSON.stringify(path)}, JSON.stringify(${value}) + "\\n");`,
    kept: () => read(path).split("\n").filter(Boolean).map(JSON.parse),
  };
}

describe("docs/evaluators.md", () => {
  test("names every key of an observation", () => {
    expect(documentedKeys("Observations").sort()).toEqual(Object.keys(Observation.shape).sort());
  });

  test("its command evaluator proves the evaluation, and is sent what the page shows", async () => {
    const { keep, kept } = requestLog();
    const program = snippet("command", "js").replace(
      /const (.+) = await json\(process.stdin\);/,
      `const request = await json(process.stdin); const $1 = request; ${keep("request")}`,
    );
    const folder = project(snippet("command", "yaml"), {
      "evaluator/mapping.json": snippet("command", "json"),
      "evaluator/grade.mjs": program,
    });
    expect(await run(folder)).toEqual(PROVEN);

    const observations = kept().flatMap((request) => request.observations);
    expect(observations).toContainEqual(JSON.parse(snippet("Observations", "json")));
    expect(observations[0]).toMatchObject({ stdout: { kind: "absent" }, exitCode: null });
    const keys = [...new Set(kept().flatMap(Object.keys))];
    expect([...keys, "columns"].sort()).toEqual(documentedKeys("command").sort());
  });

  test("an agent that keeps to it proves the evaluation", async () => {
    const { keep, kept } = requestLog();
    const settings = snippet("sealed-brief-agent", "yaml")
      .replace(/claude, model: \S+/, "custom, agentCommand: ./agent.mjs")
      .replace("attempts: 3", "attempts: 2");
    const folder = project(settings, {
      "evaluator/mapping.json": snippet("command", "json"),
      "agent.mjs": standInAgent(`${keep("data")}
        const seen = data.observation ?? await call("target", { arguments: ["target"], stdin: data.input });
        const [text, observationIds] = [seen.output ?? seen.stdout.value.trim(), [seen.observationId]];
        const failure = { outcome: "fail", quote: text, quoteChannel: "stdout", confidence: 1, comment: "Wrong." };
        answer(data.keys.map(({ key, answers }) => answers === "oracle"
          ? { key, observationIds, ...(text.includes(data.reference) ? { outcome: "pass" } : failure) }
          : { key, observationIds, outcome: "score", score: Number(text.startsWith("priority")) }));`),
    });
    expect(await run(folder)).toEqual(PROVEN);

    const keys = [...new Set(kept().flatMap(Object.keys)), "repair"];
    expect(keys.sort()).toEqual(documentedKeys("sealed-brief-agent").sort());
    expect(kept().at(-1).keys.map(Object.keys)).toEqual([
      ["key", "answers", "oracleId", "behaviorId"],
      ["key", "answers", "criterion", "levels"],
    ]);
  });

  test("its harness proves the evaluation in a fresh folder", async () => {
    const cwd = project(snippet("records", "yaml"), { "harness.mjs": snippet("records", "js") });
    symlinkSync(join(EXAMPLE, "node_modules"), join(cwd, "node_modules"));
    execFileSync(process.execPath, ["harness.mjs"], { cwd });
    expect(await run(cwd)).toEqual(PROVEN);
  });

  test("its judgment is one that a run believes", async () => {
    const cwd = project(snippet("records", "yaml"));
    const loaded = await loadEvaluation(cwd);
    const observation = JSON.parse(snippet("Observations", "json"));
    const judgment = JSON.parse(snippet("records", "json"));
    const { items } = await calibrationInputs(loaded);
    await sealRecords(loaded, {
      evaluator: { evaluatorIdentity: "manual", modelSnapshot: "none" },
      withheld: ForbiddenInput.options,
      trials: [
        { probeId: "clean", observations: [observation], judgment: { grades: judgment.grades } },
        {
          probeId: "outage-is-low",
          observations: [{ ...observation, output: "priority: low" }],
          judgment,
        },
      ].map((trial) => ({ ...trial, index: 1 })),
      calibration: items.map((item, position) => ({ ...item, answer: 1 - position })),
    });
    expect(await run(cwd)).toEqual(PROVEN);
  });
});
