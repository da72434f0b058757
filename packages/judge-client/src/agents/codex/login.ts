import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type Lock, LockedError, lockFolder, parseJsonOrNothing, readHead } from "@plumbline/io";
import * as z from "zod";
import { wait } from "../../abort.js";
import type { TurnRequest } from "../adapter.js";

/** The CLI renews a token with five minutes left. One more allows for its start. */
const RENEWAL_MARGIN_MS = 6 * 60_000;
/** It renews a token that names no expiry after eight days. */
const UNDATED_LIFE_MS = 8 * 24 * 3_600_000;
const POLL_MS = 100;

const Login = z.object({
  tokens: z.object({ access_token: z.string() }),
  last_refresh: z.string().nullish(),
});
const Claims = z.object({ exp: z.number() });

export function loginFile(env: NodeJS.ProcessEnv): string {
  return join(env.CODEX_HOME || join(env.HOME || homedir(), ".codex"), "auth.json");
}

/**
 * A refresh token works once, and each `codex` process that finds the login due sends it. So while
 * it is due, turns start one at a time, here and in our other processes. The first to renew it lets
 * the rest go.
 */
export async function withLoginRenewal<T>(
  { env, signal }: TurnRequest,
  turn: () => Promise<T>,
): Promise<T> {
  const file = loginFile(env);
  const usesLogin = !env.CODEX_API_KEY && !env.CODEX_ACCESS_TOKEN;
  while (usesLogin && isDue(file)) {
    const lock = tryLock(dirname(file));
    if (lock) return turn().finally(() => lock.release());
    // Two processes that ask at the same moment are both refused, and must not do so again.
    await wait(POLL_MS * (1 + Math.random()), signal ? [signal] : []);
  }
  return turn();
}

function isDue(file: string): boolean {
  const login = Login.safeParse(parseJsonOrNothing(readHead(file))).data;
  if (!login) return false;
  const [, payload = ""] = login.tokens.access_token.split(".");
  const claims = Claims.safeParse(parseJsonOrNothing(Buffer.from(payload, "base64url").toString()));
  const expiry = claims.data
    ? claims.data.exp * 1000
    : Date.parse(login.last_refresh ?? "") + UNDATED_LIFE_MS;
  return expiry - Date.now() < RENEWAL_MARGIN_MS;
}

function tryLock(folder: string): Lock | undefined {
  try {
    return lockFolder(folder);
  } catch (error) {
    if (error instanceof LockedError) return undefined;
    throw error;
  }
}
