import { execFile } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { loopbackJudge, repositoryRoot, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { audit } from "./stand-in/audit.js";

async function demo(cwd, env) {
  const tsx = ["node_modules/tsx/dist/cli.mjs", "tsconfig.json", "examples/demo/main.ts"];
  const [cli, tsconfig, main] = tsx.map((path) => join(repositoryRoot, path));
  const { stdout, code = 0 } = await promisify(execFile)(
    process.execPath,
    [cli, "--tsconfig", tsconfig, main],
    { cwd, env: { PATH: process.env.PATH, ...env } },
  ).catch((error) => error);
  return { exitCode: code, stdout, words: stdout.replace(/\s+/g, " ") };
}

test("the demo runs both programs without a key or bubblewrap, over an earlier run", async () => {
  const folder = tempFolder({ "demo-output/stand-in/tib/data/stale.txt": "" });
  symlinkSync(process.execPath, join(folder, "node"));
  const { exitCode, stdout, words } = await demo(folder, { PATH: folder });

  expect(exitCode, stdout).toBe(0);
  expect(words).toMatch(
    /not models.*unconfined.*Stopped at calibration.*PASS.*detailed is better than current.*points higher.*3 of 3 tasks scored/i,
  );
  const reports = stdout.split("Open the reports")[1].match(/demo-output\S+\.html/g);
  expect(reports.map((path) => existsSync(join(folder, path)))).toEqual(Array(5).fill(true));
  expect(readFileSync(join(folder, reports[4]), "utf8")).toContain("stand-in rule, not a model");
}, 120_000);

test("a model that fails calibration is a proper result", async () => {
  const { env } = await loopbackJudge(() => "I would rather chat.");
  const { exitCode, stdout, words } = await demo(tempFolder(), env);

  expect(exitCode, stdout).toBe(0);
  expect(words).toContain("loopback-judge failed calibration, so no trial was run");
  expect(words).toContain("without a label, so there is no rate");
  expect(words).toContain("loopback-judge failed calibration, so no finding was judged");
}, 120_000);

test("a model that cannot be asked stops the demo", async () => {
  const { env } = await loopbackJudge(() => new Response("no such model", { status: 404 }));
  const { exitCode, words } = await demo(tempFolder(), env);

  expect(exitCode).toBe(1);
  expect(words).toMatch(/no such model.*Demo stopped/);
}, 120_000);

test("the stand-in reads each document", () => {
  const texts = [
    "Card Declined again.",
    "It was not card declined.",
    "Maybe card declined.",
    "Hi.",
  ];
  const request = {
    stage: "blind_evidence_check",
    definitions: [{ inclusion: 'Says "card declined".' }],
    documents: texts.map((text, i) => ({
      i,
      segments: ["Hello.", text].map((text, s) => ({ s, text })),
    })),
  };
  expect(audit(JSON.stringify(request))).toEqual({
    labels: [
      [0, "positive", 1],
      [1, "negative", null],
      [2, "unknown", null],
      [3, "negative", null],
    ],
  });
});
