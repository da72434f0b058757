import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseEnv } from "node:util";
import type { LoadedEvaluation } from "@plumbline/contracts";
import { canBeSecret, decodeText, errorMessage, InputError } from "@plumbline/io";
import { holdsJudgeKey } from "@plumbline/judge-client";
import { injectedKeys, judgeOf, PROVIDER_KEY, programOf } from "./secrets.js";

/** A name and its value, which may go over several lines if it is in quotes, or else any line. */
const ENTRY =
  /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*((?:"[^"]*"|'[^']*'|`[^`]*`|(?!["'`])).*)|^.+/gm;
const REFERENCE = /\$\{\w+(?::?-[^}]*)?\}/;
/** The judge's settings, and `PATH`: nothing expands a `$PATH` in it, so no program would be found. */
const NEVER_PASSED = ["JUDGE_API_KEY", "JUDGE_BASE_URL", "JUDGE_MODEL", "PATH"];

/** The variables of a run's target. The judge has none of the file's. */
export type TargetVariables = {
  /** The host's, and from the file each that the evaluation names and the host leaves empty. */
  env: NodeJS.ProcessEnv;
  /** The file's others, which a process is given too. */
  unlisted: Record<string, string>;
  /** All that the file holds, passed or not. */
  inFile: Record<string, string>;
  /** The variables that the target may not get as their author expects. */
  notices: string[];
};

/** Reads `envFile`, if the target has one. Throws an `InputError` for a file that is faulty. */
export function readTargetVariables(
  loaded: LoadedEvaluation,
  host: NodeJS.ProcessEnv,
): TargetVariables {
  const { evaluation } = loaded;
  const file = envFileOf(loaded);
  if (!file) return { env: host, unlisted: {}, inFile: {}, notices: [] };
  const inFile = readEnvFile(file);
  const listed = injectedKeys(evaluation);
  const filled = Object.entries(inFile).filter(([name]) => listed.includes(name) && !host[name]);
  const offered = Object.entries(evaluation.targets.some(programOf) ? inFile : {}).filter(
    ([name]) => !listed.includes(name) && !NEVER_PASSED.includes(name),
  );
  // A shared file may hold the judge's key whether or not it is exported now.
  const judgeKeys = offered.flatMap(([name, value]) => {
    const own = { [name]: canBeSecret(value) ? value : "" };
    const views = [
      { ...inFile, ...host },
      { ...host, ...inFile },
    ];
    return views.some((env) => holdsJudgeKey(name, { ...env, ...own }, judgeOf(evaluation)))
      ? name
      : [];
  });
  const withheld = judgeKeys.filter((name) => !PROVIDER_KEY.test(name));
  const passed = offered.filter(([name]) => !withheld.includes(name));
  const unexpanded = [...filled, ...passed].filter(([, value]) => REFERENCE.test(value));
  return {
    env: { ...host, ...Object.fromEntries(filled) },
    unlisted: Object.fromEntries(passed),
    inFile,
    notices: [
      ...judgeKeys.map((name) =>
        withheld.includes(name)
          ? `${name} in ${file.name} holds the judge's key, so the target is not given it. If the target needs a key, give it one of its own.`
          : `The target is given ${name} from ${file.name}, which the judge uses too. If that is meant, list it under \`env\`.`,
      ),
      ...unexpanded.map(
        ([name]) =>
          `${name} in ${file.name} names another variable, but is passed as it is written.`,
      ),
    ],
  };
}

export function envFileOf({
  evaluation,
  location,
}: LoadedEvaluation): { name: string; path: string } | undefined {
  const [name] = evaluation.targets.flatMap(
    (target) => ("envFile" in target && target.envFile) || [],
  );
  return name === undefined ? undefined : { name, path: resolve(location.folder, name) };
}

function readEnvFile({ name: file, path }: { name: string; path: string }): Record<string, string> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (cause) {
    throw new InputError({ file, message: `cannot be read: ${errorMessage(cause)}` }, { cause });
  }
  const text = decodeText(bytes, file).replace(/\r\n?/g, "\n");
  // Node passes over a faulty line, or takes it for the start of the next name.
  const entries = [...text.matchAll(ENTRY)].flatMap(({ 0: whole, 1: name, 2: value, index }) => {
    if (name) return [[name, parseEnv(`VALUE=${value}`).VALUE ?? ""]];
    if (/^\s*(?:#|$)/.test(whole)) return [];
    // The line is not quoted, since it may be a part of a secret.
    const line = text.slice(0, index).split("\n").length;
    throw new InputError({ file, line, message: "must hold lines of the form NAME=value" });
  });
  return Object.fromEntries(entries);
}
