import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";

/** Recorded outputs, of which `yes` passes. `tea` takes variables as its last argument. */
export function recordedProject(outputs = ["yes", "yes"], files = {}) {
  const evaluation = { target: "recorded", cases: "cases.jsonl", expect: [{ equals: "yes" }] };
  const folder = tempFolder({
    "evaluation.yaml": { ...evaluation, minimumPassRate: 0.5 },
    ...files,
  });
  const project = projectIn(folder);
  const answer = (all) =>
    project.write({
      "cases.jsonl": all.map((output, n) => JSON.stringify({ id: `c${n}`, output })).join("\n"),
    });
  answer(outputs);
  return { ...project, answer };
}

export function projectIn(folder, env = {}) {
  return {
    folder,
    env,
    write: (files) => writeFiles(folder, files),
    read: (name) => readFileSync(join(folder, name), "utf8"),
    async tea(...args) {
      const result = await teaEvaluate([...args, "--json"], { cwd: folder, env });
      return { ...result, json: result.stdout && JSON.parse(result.stdout) };
    },
  };
}

/** Every file under a folder, with its content. */
export function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    files.map((file) => [relative(folder, file), readFileSync(file, "utf8")]),
  );
}

/**
 * The variables under which a program runs `script` just before each change to a file. A `step`
 * counts from 1. Renames and removals happen at once, since one left running on the thread pool
 * would take a file away while `script` reads its folder.
 */
export function beforeEachWrite(script) {
  const preload = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { callbackify } from "node:util";
    const WRITES = /^(rename|rm|rmdir|mkdir|copyFile|write|writeFile|appendFile)(Sync)?$/;
    let [step, isInside] = [0, false];
    for (const api of [fs, fs.promises])
      for (const name of Object.keys(api).filter((key) => WRITES.test(key)))
        api[name] = new Proxy(api[name], {
          apply(real, self, args) {
            if (!isInside) {
              [step, isInside] = [step + 1, true];
              ${script};
              isInside = false;
            }
            return Reflect.apply(real, self, args);
          },
        });
    for (const name of ["rename", "rm", "rmdir", "unlink"]) {
      fs.promises[name] = async (...args) => fs[name + "Sync"](...args);
      fs[name] = callbackify(fs.promises[name]);
    }
    syncBuiltinESMExports();`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(preload)}` };
}
