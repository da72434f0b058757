import { existsSync } from "node:fs";
import { copyFile, mkdir, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { readHead, writeAtomic } from "@plumbline/io";
import { loginFile } from "./login.js";

/** A version manager's shim needs these to find the CLI, or the Node that runs it. */
const VERSION_MANAGERS = [".volta", ".asdf", ".tool-versions", ".config/mise", ".local/share/mise"];

/**
 * Runs `use` with a home that holds the login and none of the user's instructions, skills, hooks or
 * memories. The login is a link, through which the CLI saves a renewal straight to the user's file.
 */
export async function withPrivateHome<T>(
  home: string,
  env: Record<string, string>,
  use: (env: Record<string, string>) => Promise<T>,
): Promise<T> {
  const moved = { ...env, HOME: home, CODEX_HOME: join(home, ".codex") };
  const [own, shared] = [loginFile(env), loginFile(moved)];
  await mkdir(moved.CODEX_HOME, { recursive: true });
  // Windows lets few users make a link. Only the login is then worth a copy.
  await link(own, shared).catch(() => copyFile(own, shared));
  for (const path of VERSION_MANAGERS) {
    await link(join(env.HOME || homedir(), path), join(home, path)).catch(() => {});
  }
  const before = readHead(shared);
  try {
    return await use(moved);
  } finally {
    // A renewal that was saved to a copy, or over the link, is the only login that still works.
    const after = readHead(shared);
    if (before && after && after !== before && readHead(own) === before) {
      await writeAtomic(own, after);
    }
  }
}

async function link(target: string, path: string): Promise<void> {
  if (!existsSync(target)) return;
  await mkdir(dirname(path), { recursive: true });
  await symlink(target, path);
}
