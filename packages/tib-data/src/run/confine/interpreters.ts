import { existsSync, readdirSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { isWithin, readHead, realPath } from "@plumbline/io";
import { createResolver, installOf } from "@plumbline/sandbox";
import { namesInShellCode } from "../identity/references.js";

const CERTIFICATES = /^SSL_CERT_(?:FILE|DIR)$|_CA_(?:CERTS|BUNDLE|CERTIFICATE)$/;

export type Interpreters = {
  /** The command's own executable, where there is one. */
  executable: string | undefined;
  readable: string[];
  /** Variables that make the sandbox choose what the user's shell would. */
  env: NodeJS.ProcessEnv;
};

type Places = { cwd: string; home: string; folders: readonly string[] };

/** What a command needs from outside the agent's folders. `scripts` are those that it runs by name. */
export async function findInterpreters(
  [name = "", ...args]: readonly string[],
  scripts: readonly string[],
  env: NodeJS.ProcessEnv,
  { cwd, home, folders }: Places,
): Promise<Interpreters> {
  const searched = (env.PATH ?? "").split(delimiter);
  // The resolver would ask a folder with shims for its version, which runs that folder's code.
  const isAgentsShim = (path: string): boolean =>
    basename(dirname(path)) === "shims" &&
    !searched.includes(dirname(path)) &&
    folders.some((folder) => isWithin(folder, realPath(dirname(dirname(path)))));
  const { follow, needs } = createResolver(cwd, env, (path) =>
    isAgentsShim(path) ? path : undefined,
  );
  const executable = await follow(name, args);
  // `env`, `timeout`, `npm run` and the like start another of the words.
  const words = [...args, ...scripts]
    .flatMap(namesInShellCode)
    .filter((word) => /^[\w.-]+$|(?:^|\/)bin\/[\w.-]+$/.test(word));
  for (const word of new Set([...words, "node"])) await follow(word).catch(() => {});

  const { searchPath, tools, managers } = needs();
  const installs = [process.execPath, ...tools, ...tools.flatMap(basePythonOf)].flatMap((tool) =>
    installOf(tool, { home, root: cwd }).map((install) =>
      folders.some((folder) => isWithin(realPath(install), folder)) ? tool : install,
    ),
  );
  const certificates = Object.entries(env).flatMap(([key, path]) =>
    path && CERTIFICATES.test(key) ? resolve(cwd, path) : [],
  );
  const userBase = env.PYTHONUSERBASE || join(home, ".local");
  const userPackages = pythonFoldersIn(join(userBase, "lib"));
  return {
    executable,
    readable: [...managers, ...installs, ...certificates, ...userPackages],
    env: { PATH: searchPath, ...(userPackages.length > 0 && { PYTHONUSERBASE: userBase }) },
  };
}

/** A virtual environment made with `--copies` has no link to the Python whose library it uses. */
function basePythonOf(tool: string): string[] {
  const settings = readHead(join(dirname(dirname(tool)), "pyvenv.cfg"));
  const folder = /^home *= *(\/.*)$/m.exec(settings)?.[1];
  return folder ? [join(folder, "python3")].filter(existsSync) : [];
}

/** Where `pip install --user` puts packages. */
function pythonFoldersIn(lib: string): string[] {
  const names = existsSync(lib) ? readdirSync(lib) : [];
  return names.filter((name) => /^python[\d.]+$/.test(name)).map((name) => join(lib, name));
}
