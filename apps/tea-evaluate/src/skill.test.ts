import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { installSkill } from "./install-skill.js";
import { statesOf, withJudge } from "./run.fixtures.js";

const NAME = "bmad-tea-evaluate";
const SKILL = join(repositoryRoot, "apps/tea-evaluate/skills", NAME);
const PAGES = [
  "SKILL.md",
  ...readdirSync(join(SKILL, "references")).map((name) => `references/${name}`),
];
const read = (...path) => readFileSync(join(...path), "utf8");
const COMMANDS = PAGES.flatMap(
  (page) => read(SKILL, page).match(/(?<=(?:^|`)tea-evaluate )[^`\n]+/gm) ?? [],
);

describe("the skill", () => {
  test("has the Agent Skills front matter, and links to each of its references", () => {
    const text = read(SKILL, "SKILL.md");
    expect(text).toMatch(new RegExp(`^---\\nname: ${NAME}\\ndescription: [^:\\n]{1,1024}\\n`));
    const links = new Set([...text.matchAll(/\]\((.+?)\)/g)].map(([, link]) => link));
    expect([...links].sort()).toEqual(PAGES.slice(1).sort());
  });

  test("names commands that, run in order, take a project to a proven evaluation", async () => {
    const project = { folder: tempFolder(), env: {} };
    const { folder, env } = project;
    for (const part of ["bin", "rules", "package.json"])
      cpSync(join(repositoryRoot, "examples/refund", part), join(folder, part), {
        recursive: true,
      });
    await withJudge(project);

    const [, yaml] = /```yaml\n(.+?)```/s.exec(read(SKILL, "references/short-form.md"));
    const labels = "evals/refund-review/labels.csv";
    // What the agent and the user do between the commands.
    const after = {
      init: () => ({ "evals/refund-review/evaluation.yaml": `${yaml}confinement: false\n` }),
      "label --collect": () => ({
        "sample.csv": read(folder, "sample.csv").replace(/,(?=\r?$)/gm, ",1"),
      }),
      "label --import": () => {
        const text = read(folder, labels);
        const row = { response: "Ask a manager.", level: 0 };
        const columns = /^.*/.exec(text)[0].trim().split(",");
        return { [labels]: `${text}${columns.map((name) => row[name] ?? "").join(",")}\n` };
      },
    };

    const results = new Map();
    for (const command of COMMANDS) {
      const words = command.match(/(?<=")\w[^"]+|[^\s"]+/g);
      const result = await teaEvaluate([...words, "--json"], { cwd: folder, env });
      expect(result.exitCode, `${command}\n${result.stderr}`).toBe(0);
      results.set(command.split(" --evaluation")[0], { json: JSON.parse(result.stdout) });
      for (const [start, files] of Object.entries(after))
        if (command.startsWith(start)) writeFiles(folder, files());
    }
    expect(results.get("label --import sample.csv").json.added).toBe(2);
    expect(statesOf(results.get("run"))).toEqual({
      clean: "passed-clean-control",
      "strict-limit": "caught",
    });
  }, 180_000);
});

describe("skill install", () => {
  const install = async (options, ...flags) => {
    const { stdout } = await teaEvaluate(["skill", "install", "--json", ...flags], options);
    return JSON.parse(stdout).copies.map(({ outcome }) => outcome);
  };

  test("puts every page where the agents look, and keeps a skill of the user's", async () => {
    const cwd = tempFolder({ [`.claude/skills/${NAME}/SKILL.md`]: "mine" });
    expect(await install({ cwd })).toEqual(["kept", "installed"]);
    expect(readdirSync(join(cwd, ".claude/skills", NAME))).toEqual(["SKILL.md"]);
    expect(read(cwd, ".claude/skills", NAME, "SKILL.md")).toBe("mine");
    for (const page of PAGES)
      expect(read(cwd, ".agents/skills", NAME, page)).toBe(read(SKILL, page));
  });

  test("--global writes to the home folder alone", async () => {
    const [cwd, HOME] = [tempFolder(), tempFolder()];
    expect(await install({ cwd, env: { HOME } }, "--global")).toEqual(["installed", "installed"]);
    expect([readdirSync(cwd), readdirSync(HOME)]).toEqual([[], [".agents", ".claude"]]);
  });

  test("--global follows CLAUDE_CONFIG_DIR, which a project's copy ignores", async () => {
    const [cwd, HOME, CLAUDE_CONFIG_DIR] = [tempFolder(), tempFolder(), tempFolder()];
    const options = { cwd, env: { HOME, CLAUDE_CONFIG_DIR } };
    await Promise.all([install(options, "--global"), install(options)]);
    expect(readdirSync(join(CLAUDE_CONFIG_DIR, "skills"))).toEqual([NAME]);
    expect([readdirSync(HOME), readdirSync(cwd)]).toEqual([[".agents"], [".agents", ".claude"]]);
  });

  async function earlierCopy() {
    const copy = join(tempFolder(), NAME);
    await installSkill(tempFolder({ "SKILL.md": "earlier", "gone.md": "earlier" }), copy);
    return copy;
  }

  test("replaces an unedited earlier copy, whole", async () => {
    const copy = await earlierCopy();
    expect(await installSkill(SKILL, copy)).toBe("updated");
    expect(readdirSync(copy)).toEqual([".installed.json", "SKILL.md", "references"]);
    expect(await installSkill(SKILL, copy)).toBe("current");
  });

  test.each(["SKILL.md", "notes/mine.md"])(
    "keeps a copy in which the user wrote %s",
    async (name) => {
      const copy = await earlierCopy();
      writeFiles(copy, { [name]: "mine" });
      expect(await installSkill(SKILL, copy)).toBe("kept");
      expect([read(copy, name), read(copy, "gone.md")]).toEqual(["mine", "earlier"]);
    },
  );

  test("keeps a file or a broken link that has the skill's name", async () => {
    const folder = tempFolder({ file: "mine" });
    symlinkSync("elsewhere", join(folder, "link"));
    expect(await installSkill(SKILL, join(folder, "file"))).toBe("kept");
    expect(await installSkill(SKILL, join(folder, "link"))).toBe("kept");
  });
});
