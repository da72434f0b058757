import { exec } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { repositoryRoot, writeFiles } from "@plumbline/test-support";

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "plumbline-installation-")));

const INSTALL = "npm install --prefer-offline --no-audit --no-fund";

/** A user's shell, less their judge and what `npm run` adds. A command gives its stdout, or fails. */
export function shellIn(cwd) {
  const inherited = Object.entries(process.env).filter(
    ([key]) =>
      !/^(JUDGE_|HF_|HUGGING_|NODE_(PATH|ENV)$|npm_(?!config_(registry|cache)$))/.test(key),
  );
  const PATH = [
    join(cwd, "node_modules/.bin"),
    join(cwd, "evals/node_modules/.bin"),
    ...process.env.PATH.split(":").filter((folder) => !folder.startsWith(repositoryRoot)),
  ].join(":");
  return (command, more = {}) => {
    const env = { ...Object.fromEntries(inherited), PATH, NO_COLOR: "1", ...more };
    return promisify(exec)(command, { cwd, env }).then(
      ({ stdout }) => stdout,
      ({ message, stdout }) => Promise.reject(new Error(message + stdout)),
    );
  };
}

function install(folder, what, env) {
  writeFiles(folder, { "package.json": { private: true } });
  return shellIn(folder)(`${INSTALL} ${what}`, env);
}

/** Installs what `npm run pack` wrote. */
export async function installTarballs(folder) {
  await install(folder, '"$ROOT"/tarballs/*.tgz', { ROOT: repositoryRoot });
}

/** Commits the working tree to a repository of its own, so that uncommitted work is checked too. */
export async function installFromGit(folder) {
  const env = { ROOT: repositoryRoot, REPO: join(scratch, "plumbline.git") };
  await shellIn(scratch)(
    `git init -q --bare "$REPO" && export GIT_DIR="$REPO" GIT_WORK_TREE="$ROOT" && cd "$ROOT" &&
     git add -A && git -c user.name=ci -c user.email= commit -q --no-gpg-sign -m Snapshot`,
    env,
  );
  await install(folder, '--allow-git=all "git+file://$REPO"', env);
}
