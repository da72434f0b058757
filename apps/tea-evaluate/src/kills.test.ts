import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { acceptBaseline, readBaseline, readScoredRun, readStatus } from "@plumbline/runs";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { beforeEachWrite, contentsOf, projectIn, recordedProject } from "./state.fixtures.js";

function copyOf({ folder }) {
  const copy = tempFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** What a kill would leave of one folder before each of a command's writes, in their order. */
async function statesDuring(project, changed, ...args) {
  const states = tempFolder();
  const copy = `fs.cpSync("${changed}", ${JSON.stringify(states)} + "/" + step + "/${changed}", { recursive: true })`;
  const { exitCode, stderr } = await projectIn(copyOf(project), beforeEachWrite(copy)).tea(...args);
  expect(exitCode, stderr).toBe(0);
  return readdirSync(states).map((_, at) => join(states, String(at + 1)));
}

test("a kill at any point of --accept leaves the old baseline or the new", async () => {
  const project = recordedProject();
  const old = (await project.tea("run")).json.invocationId;
  await project.tea("compare", "--accept");
  project.write({ "baseline/NOTES.md": "Accepted for 2.1" });
  project.answer(["yes", "no"]);
  const next = (await project.tea("run")).json.invocationId;

  const states = await statesDuring(project, "baseline", "compare", "--accept");
  const earlier = await readScoredRun(project.folder, { id: old });
  const whole = contentsOf(join(project.folder, "baseline"));
  const seen = await Promise.all(
    states.map(async (folder) => {
      const { manifest } = await readBaseline(folder);
      await acceptBaseline(folder, earlier);
      expect(contentsOf(join(folder, "baseline"))).toEqual(whole);
      return manifest.invocationId;
    }),
  );
  expect(seen).toEqual(seen.toSorted());
  expect(new Set(seen)).toEqual(new Set([old, next]));

  const halfway = Math.floor((seen.indexOf(next) + seen.length) / 2);
  const kill = beforeEachWrite(`if (step === ${halfway}) process.kill(process.pid, "SIGKILL")`);
  expect((await projectIn(project.folder, kill).tea("compare", "--accept")).exitCode).toBeNull();
  expect((await project.tea("compare")).json).toMatchObject({ exitCode: 0, baselineId: next });
});

test("a killed merge leaves the last run in sight, or a whole one", async () => {
  const project = recordedProject(["yes", "yes", "no", "yes"]);
  await Promise.all(["1/2", "2/2"].map((shard) => project.tea("run", "--shard", shard)));
  const last = (await project.tea("run")).json.invocationId;

  const seen = new Set();
  for (const folder of await statesDuring(project, "runs", "merge", "runs")) {
    const { manifest, results, recordOf } = await readScoredRun(folder);
    expect(results.map(recordOf).flatMap((one) => one.transcript.steps)).toHaveLength(4);
    expect(await readStatus(folder)).toMatchObject({ invocationId: manifest.invocationId });
    seen.add(manifest.invocationId === last);
  }
  expect(seen).toEqual(new Set([true, false]));
});
