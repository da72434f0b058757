import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { installSkill } from "@plumbline/trials";
import { describe, expect, test } from "vitest";

const NAME = "bmad-tea-evaluate";
const SKILL = join(repositoryRoot, "apps/tea-evaluate/skills", NAME);
const PAGES = [
  "SKILL.md",
  ...readdirSync(join(SKILL, "references")).map((name) => `references/${name}`),
];
const read = (...path) => readFileSync(join(...path), "utf8");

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
