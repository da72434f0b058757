import { homedir } from "node:os";
import { join } from "node:path";
import { InputError, readHead } from "@plumbline/io";

/** The token that `huggingface_hub` would use: a variable's, or the one that `hf auth login` stored. */
export function findHubToken(env: NodeJS.ProcessEnv): string | undefined {
  const variable = ["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"].find((name) => env[name]?.trim());
  if (variable) return checked(env[variable] ?? "", variable);
  if (/^(1|on|yes|true)$/i.test(env.HF_HUB_DISABLE_IMPLICIT_TOKEN ?? "")) return undefined;
  const home = env.HF_HOME || join(env.XDG_CACHE_HOME || "~/.cache", "huggingface");
  const path = expand(env.HF_TOKEN_PATH || join(home, "token"), env);
  return checked(readHead(path), path);
}

/** No shell expands `~` and `$NAME` in a value that a CI file or a container sets. */
function expand(path: string, env: NodeJS.ProcessEnv): string {
  return path
    .replace(/^~(?=$|[/\\])/, () => env.HOME || homedir())
    .replace(/\$(\w+)|\$\{(\w+)\}/g, (whole, bare, braced) => env[bare ?? braced] ?? whole);
}

/** `fetch` would quote a token that no header can hold. */
function checked(text: string, file: string): string | undefined {
  const token = text.trim();
  if (/^[!-~]*$/.test(token)) return token || undefined;
  throw new InputError({ file, message: "must hold one Hugging Face token, and nothing else" });
}
