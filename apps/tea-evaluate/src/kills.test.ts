import { cpSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { acceptBaseline, readBaseline, readScoredRun, readStatus } from "@plumbline/trials";
import { expect, test } from "vitest";
import { contentsOf, killedAt, projectIn, recordedProject } from "./state.fixtures.js";

/** Yields a copy of the project for each point at which the command can be killed. */
async function* afterEachKill(project, ...args) {
  for (let step = 1; ; step++) {
    const folder = tempFolder();
    cpSync(project.folder, folder, { recursive: true });
    const { exitCode } = await projectIn(folder, killedAt(step)).tea(...args);
    if (exitCode !== null) return expect(exitCode).toBe(0);
    yield folder;
  }
}

test("a kill at any point of --accept leaves the old baseline or the new", async () => {
  const project = recordedProject();
  const old = (await project.tea("run")).json.invocationId;
  await project.tea("compare", "--accept");
  project.write({ "baseline/NOTES.md": "Accepted for 2.1" });
  project.answer(["yes", "no"]);
  const next = (await project.tea("run")).json.invocationId;

  const seen = [];
  for await (const folder of afterEachKill(project, "compare", "--accept")) {
    seen.push((await readBaseline(folder)).manifest.invocationId);
    await acceptBaseline(folder, await readScoredRun(folder, { id: old }));
    expect(contentsOf(join(folder, "baseline"))).toEqual(
      contentsOf(join(project.folder, "baseline")),
    );
  }
  expect(seen).toEqual(seen.toSorted());
  expect(new Set(seen)).toEqual(new Set([old, next]));
});

test("a killed merge leaves the last run in sight, or a whole one", async () => {
  const project = recordedProject(["yes", "yes", "no", "yes"]);
  await Promise.all(["1/2", "2/2"].map((shard) => project.tea("run", "--shard", shard)));
  const last = (await project.tea("run")).json.invocationId;

  const seen = new Set();
  for await (const folder of afterEachKill(project, "merge", "runs")) {
    const { manifest, records } = await readScoredRun(folder);
    expect(records).toHaveLength(4);
    expect(await readStatus(folder)).toMatchObject({ invocationId: manifest.invocationId });
    seen.add(manifest.invocationId === last);
  }
  expect(seen).toEqual(new Set([true, false]));
});
