import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { realPath } from "@plumbline/io";
import type { Blocked } from "@plumbline/sandbox";
import { formatHost } from "./hosts.js";

const MISSING =
  /ENOENT|EACCES|no such file|not found|cannot (?:find|open|access)|can't open|permission denied/i;
const MISSING_PACKAGE = /No module named|Cannot find (?:package|module)/;
const PATH = /(?<=["'])[^"'\n]{1,300}(?=["'])|[\w./@~-]{1,300}/g;
const MAX_LINES = 20;

/** Says why the agent cannot see a path of the host, unless it can. */
export type WhyUnseen = (path: string) => string | undefined;

export function explainConnections({ named, hasUnnamed }: Blocked): string[] {
  const hosts = named.map(formatHost);
  if (hosts.length > 0)
    return [
      `the sandbox blocked ${hosts.join(", ")}; to allow that, add --network ${hosts.join(",")}`,
    ];
  return hasUnnamed ? ["the sandbox blocked a connection; list its host with --network"] : [];
}

/** What of a failed agent's last words the sandbox may have caused. */
export function explainFailure(
  stderr: string,
  { cwd, withheld, whyUnseen }: { cwd: string; withheld: readonly string[]; whyUnseen: WhyUnseen },
): string[] {
  const lines = stderr
    .split("\n")
    .filter((line) => MISSING.test(line))
    .slice(-MAX_LINES);
  const paths = lines
    .flatMap((line) => line.replaceAll("file://", "").match(PATH) ?? [])
    .map((word) => resolve(cwd, word));
  const unseen = [...new Set(paths.filter(existsSync).map(realPath))].flatMap(
    (path) => whyUnseen(path) ?? [],
  );
  const words = new Set(stderr.match(/\w+/g));
  return [
    ...unseen.slice(0, 3),
    unseen.length === 0 &&
      MISSING_PACKAGE.test(stderr) &&
      "the sandbox shows no modules outside the interpreter and the --confine folders; repeat --confine for their folder",
    /EROFS|read-?only (?:file system|database)/i.test(stderr) &&
      "the sandbox blocked a write; the agent may write only in $TMPDIR and $HOME",
    ...withheld
      .filter((name) => words.has(name))
      .map(
        (name) =>
          `${name} was withheld from the agent; --env passes a variable, unless it holds the judge's key or seed`,
      ),
  ].filter((reason) => reason !== false);
}
