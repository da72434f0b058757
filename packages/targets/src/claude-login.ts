import { join } from "node:path";
import { parseJsonOrNothing, readHead } from "@plumbline/io";
import { claudeFolder } from "@plumbline/judge-client";
import * as z from "zod";
import { NO_RETRY, TargetError } from "./errors.js";

export const CLAUDE_TOKEN_KEY = "CLAUDE_CODE_OAUTH_TOKEN";

/** The CLI prefers each of these to a stored login. */
const OWN_CREDENTIAL_KEYS = [CLAUDE_TOKEN_KEY, "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"];

const Credentials = z.object({
  claudeAiOauth: z.object({ accessToken: z.string().min(1), expiresAt: z.number().nullish() }),
});

export function claudeLoginFile(env: NodeJS.ProcessEnv): string {
  return join(claudeFolder(env), ".credentials.json");
}

/**
 * Reads the host's login once, as the search for secrets does, and gives the variable that lends it
 * to a confined program. The refresh token stays behind: it works once, so a renewal in the sandbox
 * would log the host out.
 */
export function claudeLoginLender(
  hostEnv: NodeJS.ProcessEnv,
): (programEnv: NodeJS.ProcessEnv) => NodeJS.ProcessEnv {
  const stored = parseJsonOrNothing(readHead(claudeLoginFile(hostEnv)));
  const login = Credentials.safeParse(stored).data?.claudeAiOauth;
  return (programEnv) => {
    if (!login || OWN_CREDENTIAL_KEYS.some((key) => programEnv[key])) return {};
    // The target would fail for want of a login, which could pass for its behaviour.
    if ((login.expiresAt ?? Infinity) <= Date.now()) {
      throw new TargetError(
        "the login of `claude` has expired, and a confined target may not renew it; use `claude` " +
          `once, or set ${CLAUDE_TOKEN_KEY} to a token from \`claude setup-token\``,
        NO_RETRY,
      );
    }
    return { [CLAUDE_TOKEN_KEY]: login.accessToken };
  };
}
