import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, loopbackServer, repositoryRoot, writeFiles } from "@plumbline/test-support";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { withJudge } from "../apps/tea-evaluate/src/run.fixtures.js";
import { RELEASE } from "../packages/tib-data/src/download/pins.js";
import { answerByRule } from "../packages/tib-judge/src/synthetic/rule-judge.js";
import { writeWorkload } from "../packages/tib-judge/src/synthetic/workload.js";
import { installFromGit, installTarballs, scratch, shellIn } from "./installation.fixtures.js";

const LIBRARIES = readdirSync(join(repositoryRoot, "packages")).filter(
  (name) =>
    !JSON.parse(readFileSync(join(repositoryRoot, "packages", name, "package.json"))).private,
);
const ENTRIES = [...LIBRARIES, "reports/tib"];

const copy = (from, ...to) => cpSync(join(repositoryRoot, from), join(...to), { recursive: true });

const GREETING_SKILL = {
  "skill/SKILL.md": "Say hello.",
  agent: "#!/bin/sh\ncat skill/SKILL.md",
  "evaluation.yaml": {
    target: { skill: { path: "skill", agent: "custom", agentCommand: "./agent" } },
    cases: [{ input: "Hi", expect: [{ equals: "Say hello." }] }],
  },
};

/** Checks each .mts file and all that it imports, and writes it as .mjs. */
function compile(folder) {
  const typeRoots = [join(repositoryRoot, "node_modules/@types")];
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    lib: ["es2023"],
    types: ["node"],
    typeRoots,
  };
  writeFiles(folder, { "tsconfig.json": { compilerOptions, include: ["*.mts"] } });
  return shellIn(folder)('"$TSC"', { TSC: join(repositoryRoot, "node_modules/.bin/tsc") });
}

const examplesIn = (file) => [...readFileSync(file, "utf8").matchAll(/```(js|ts)\n(.+?)```/gs)];

beforeAll(async () => {
  await Promise.all([
    installTarballs(join(scratch, "tarballs/evals")),
    installFromGit(join(scratch, "git/evals")),
  ]);
}, 600_000);
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe.each(["tarballs", "git"])("the programs, installed from %s", (source) => {
  const project = join(scratch, source);
  const sh = shellIn(project);

  test("tea-evaluate calibrates a judge, passes a control and catches a defect", async () => {
    copy("examples/refund", project, "evals/refund");
    const env = {};
    await withJudge({ env });
    const { probes } = JSON.parse(
      await sh("npm exec --prefix evals -- tea-evaluate run --evaluation evals/refund --json", env),
    );
    expect(probes.map(({ state }) => state)).toEqual(["passed-clean-control", "caught"]);
  });

  test("the skill runner starts by its name, and inside a confined trial", async () => {
    writeFiles(join(project, "evals/greet"), GREETING_SKILL);
    const runner = "tea-skill-runner --skill-root skill --agent custom --agent-cmd ./agent";
    expect(await sh(`cd evals/greet && echo Hi | ${runner}`)).toContain("Say hello.");
    expect(await sh("tea-evaluate run --evaluation evals/greet")).toContain("PASS");
  });

  test("the Evaluate skill, the schemas and the licences came along", async () => {
    await sh("tea-evaluate skill install");
    await sh(`diff -r -x .installed.json "$FROM" .agents/skills`, {
      FROM: join(repositoryRoot, "apps/tea-evaluate/skills"),
    });
    expect(JSON.parse(await sh("tea-evaluate schema")).properties).toHaveProperty("cases");
    const notices = 'cat "$(dirname "$(readlink -f "$(command -v tib)")")/THIRD-PARTY-NOTICES"';
    expect(await sh(notices)).toMatch(/^commander .+^Permission is hereby granted/ms);
  });

  test("tib judges and scores a corpus that is large enough for worker threads", async () => {
    const findings = [{ conditions: [{ phrase: "nobody answered" }] }];
    await writeWorkload(project, [{ documents: 20_000, medianLength: 1, findings }]);
    const { env } = await loopbackJudge(({ user }) => answerByRule(user));
    const inputs = "--data data --submissions submissions";
    await sh(`tib judge ${inputs} --output reviews`, env);
    const summary = await sh(`tib evaluate ${inputs} --reviews reviews --output report.json`);
    expect(JSON.parse(summary).quality_mean).toBe(83.75);
  });

  test("tib download asks for the pinned revision", async () => {
    const paths = [];
    const HF_ENDPOINT = await loopbackServer((request, response) => {
      paths.push(request.url);
      response.writeHead(404).end();
    });
    await sh("! tib download --output benchmark", { HF_ENDPOINT });
    expect(paths[0]).toContain(RELEASE.dataset.revision);
  });
});

describe("plumbline, installed from git", () => {
  const project = join(scratch, "git/evals");
  const sh = shellIn(project);

  test("its types are whole and infer a case's columns, and the manual's example runs", async () => {
    copy(".ci/consumer", project);
    writeFiles(project, {
      "example.mts": examplesIn(join(repositoryRoot, "docs/evaluate.md"))[0][2],
      "evals/polite.csv": "response,level\nYes thank you.,1\nGo away.,0\n",
    });
    await compile(project);
    const { env } = await withJudge({ env: {} }, (answer) => Number(answer.includes("thank")));
    expect(await sh("node example.mjs", env)).toBe("PASS 1\n");
  }, 300_000);

  test("it finds the skill runner, and makes tests for node:test", async () => {
    writeFiles(join(project, "skill"), GREETING_SKILL);
    writeFiles(project, {
      "skill.cjs": `require("plumbline").testEvaluation(require("node:test"), { file: "skill" });`,
    });
    expect(await sh("node --test-reporter tap skill.cjs")).toContain("# pass 2\n# fail 0");
  });
});

describe("the libraries, installed from tarballs", () => {
  const harness = join(scratch, "tarballs/evals");
  const sh = shellIn(harness);
  const installed = (name, file) => join(harness, "node_modules/@plumbline", name, file);

  test.each([...LIBRARIES, "tea-evaluate", "tib"])(
    "%s passes publint, and has its licence and README",
    async (name) => {
      const { messages } = await publint({
        pkgDir: installed(name, "."),
        pack: false,
        level: "warning",
      });
      expect(messages).toEqual([]);
      expect(readdirSync(installed(name, "."))).toEqual(
        expect.arrayContaining(["LICENSE", "README.md"]),
      );
    },
  );

  test("each loads by require as well, and the schemas resolve", async () => {
    const names = [...ENTRIES, "contracts/schemas/short-form.schema.json"];
    writeFiles(harness, { "all.cjs": names.map((n) => `require("@plumbline/${n}");`).join("\n") });
    await sh("node all.cjs");
  });

  // Compiles each README's TypeScript to the .mjs file that the tests below run.
  test("their types are whole, and accept the READMEs' examples", async () => {
    for (const name of LIBRARIES) {
      const [[, language, code]] = examplesIn(installed(name, "README.md"));
      writeFiles(harness, { [`${name}.m${language}`]: code });
    }
    writeFiles(harness, {
      "trials-parts.mts": examplesIn(installed("trials", "README.md"))[1][2],
      "all.mts": ENTRIES.map((name, at) => `export * as p${at} from "@plumbline/${name}";\n`).join(
        "",
      ),
    });
    await compile(harness);
  }, 300_000);

  test("the examples that evaluate a system print what their READMEs say", async () => {
    copy("examples/long-form", harness, "examples/long-form");
    copy("examples/evaluators/python", harness, "examples/evaluators/python");
    const { env } = await loopbackJudge(() => ({ note: "One verdict.", score: 1 }));
    await sh("tea-evaluate init --evaluation first");
    const printed = {
      io: "4 accepted",
      display: "FAIL",
      sandbox: "stdout: 'kept\\n'",
      contracts: "[ 'clean', 'mutated:M-001' ]",
      "eval-quality": "to be a number below 5",
      evaluators: "It leaves out 9.",
      "judge-calibration": "true\n31",
      "judge-client": "score: 1",
      mutants: "Always refund more than 100 dollars.",
    };
    for (const [name, text] of Object.entries(printed))
      expect(await sh(`node ${name}.mjs`, env)).toContain(text);
    expect(await sh("cd first && node ../targets.mjs")).toContain("clean verdict: accepted");
    expect(await sh("node trials.mjs")).toBe("PASS 0\n");
    expect(await sh("cd first && node ../trials-parts.mjs")).toBe("PASS 0\n");
    expect(await sh("cd first && node ../runs.mjs")).toBe("PASS first-run\n");
    expect(await sh("cd first && node ../reports.mjs")).toContain("2 of 2 cases passed");
  });

  test("a harness seals records that the program scores", async () => {
    copy("examples/evaluators/harness", harness, "triage");
    // Its links lead back to the checkout.
    rmSync(join(harness, "triage/node_modules"), { recursive: true });
    await sh("node triage/harness.mjs");
    expect(await sh("tea-evaluate run --evaluation triage")).toContain("caught");
  });

  test("the tib examples mine, sample and score the tickets", async () => {
    copy("examples/tib", harness, "examples/tib");
    copy("examples/libraries/audit-sample.mjs", harness, "audit-sample.mjs");
    const { env } = await loopbackJudge(({ user }) => answerByRule(user));
    await sh(
      "tib pack --corpus examples/tib/tickets.csv --questions examples/tib/questions.csv --output data",
    );
    await sh(
      'tib run --data data --task-id by_plan --command "node tib-data.mjs" --output submissions',
    );
    const sample = await sh("node audit-sample.mjs data submissions/by_plan.json seed");
    expect(sample.trim().split("\n")).toHaveLength(60);
    expect(await sh("node tib-judge.mjs", env)).toContain("1 of 3 scored");

    const readme = readFileSync(installed("reports", "README.md"), "utf8");
    writeFiles(harness, { "page.mjs": /reports\/tib`.+?```js\n(.+?)```/s.exec(readme)[1] });
    expect(await sh("node page.mjs && cat audit.html")).toContain("1 of 3 tasks scored");
  });
});
