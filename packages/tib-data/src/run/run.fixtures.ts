import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { openData } from "../data/folder.js";
import { ticketData } from "../tickets.fixtures.js";
import { mergeSubmissions } from "./merge.js";
import { runAgent } from "./run.js";
import { splitCommand } from "./split-command.js";

/** A shell agent that abstains, giving what `script` prints as its reason. */
export function shellAgent(script = "echo none"): string {
  return `#!/bin/sh
input=$(cat); id=$(echo "$input" | cut -d'"' -f6)
reason=$(${script}) || exit
printf '{"task_id": "%s", "findings": [], "abstention_reason": "%s"}' "$id" "$(echo $reason)"
`;
}

/** A working directory with these files, and the tasks `one`, `two` and `three` in `data`. */
export async function workspace(files = {}) {
  const cwd = tempFolder(files);
  const at = (name: string) => join(cwd, name);
  cpSync((await ticketData()).path, at("data"), { recursive: true });
  const data = await openData(at("data"));
  const read = (name: string) => readFileSync(at(name), "utf8");
  return {
    cwd,
    at,
    read,
    run: (command: string, { output = "out", env = {}, ...options } = {}) =>
      runAgent(data, {
        command: splitCommand(command),
        cwd,
        env: { PATH: process.env.PATH, ...env },
        track: "task_only",
        timeoutSeconds: 50,
        concurrency: 1,
        output: at(output),
        ...options,
      }),
    merge: (...names: string[]) => mergeSubmissions(data, names.map(at), at("all")),
    reason: (id = "one") => JSON.parse(read(`out/${id}.json`)).abstention_reason,
    textIn: (folder: string) =>
      readdirSync(at(folder), { recursive: true })
        .map((name) => join(folder, name))
        .filter((name) => statSync(at(name)).isFile())
        .map(read)
        .join("\n"),
  };
}
