import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { CheckFunctions, Location } from "@plumbline/contracts";
import { ancestorsOf, type Command, fileAt, isWithin } from "@plumbline/io";
import { agentEnvironmentKeys, pickVariables } from "@plumbline/judge-client";
import { SCRIPT_HOST } from "../script-host-path.js";
import { PYTHON_HOST } from "./python-host.js";

/** What an interpreter needs in order to find itself and the user's packages. */
const INTERPRETER_KEYS = [
  ...["VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"],
  ...["PYENV_ROOT", "PYENV_VERSION", "NODE_PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "TMPDIR", "TZ"],
];
/** A fixed seed gives a set the same order in every run. */
const PYTHON_SETTINGS = { PYTHONDONTWRITEBYTECODE: "1", PYTHONUTF8: "1", PYTHONHASHSEED: "0" };
const IN_ENVIRONMENT = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";

/** The command that hosts the script at `path`. It runs in the evaluation's folder. */
export function hostCommand(
  path: string,
  { python, environmentKeys }: CheckFunctions,
  location: Location,
  hostEnv: NodeJS.ProcessEnv,
): Command {
  const { folder: cwd, root } = location;
  const listed = [...INTERPRETER_KEYS, ...environmentKeys];
  const env = pickVariables(
    hostEnv,
    agentEnvironmentKeys({ agent: "custom", environmentKeys: listed }),
  );
  if (!path.endsWith(".py")) {
    return { command: process.execPath, args: ["--trace-sigint", SCRIPT_HOST, path], cwd, env };
  }
  // These start where the user's shell is, and the script runs elsewhere.
  if (env.PYTHONPATH) {
    env.PYTHONPATH = env.PYTHONPATH.split(delimiter)
      .map((one) => resolve(one))
      .join(delimiter);
  }
  const command = python ?? findPython(path, root, env);
  return {
    command,
    args: ["-c", PYTHON_HOST, path, root],
    cwd,
    env: { ...env, ...PYTHON_SETTINGS },
  };
}

/** The active virtual environment's, else the project's nearest one, else the shell's. */
function findPython(script: string, root: string, env: NodeJS.ProcessEnv): string {
  const above = ancestorsOf(script);
  const top = above.find((one) => existsSync(join(one, ".git"))) ?? root;
  const environments = above
    .filter((one) => one === dirname(script) || isWithin(top, one))
    .flatMap((one) => [join(one, ".venv"), join(one, "venv")]);
  const searched = env.PATH?.split(delimiter).filter(Boolean) ?? [];
  const found = [
    ...[env.VIRTUAL_ENV ?? [], environments].flat().map((one) => fileAt(one, IN_ENVIRONMENT)),
    ...["python3", "python", "python.exe"].flatMap((name) =>
      searched.map((one) => fileAt(one, name)),
    ),
  ];
  return found.find(Boolean) ?? "python3";
}
