import { createHash } from "node:crypto";
import { LENIENT, SOUND } from "./stand-in/server.js";

export type Judge = {
  /** A model may fall short, and that is a result. A stand-in must do exactly as expected. */
  isModel: boolean;
  name: string;
  /** Keeps one judge's results, and the answers paid for, apart from another's. */
  folder: string;
  env: Record<string, string>;
};

export type Judges = { lenient: Judge; standIn: Judge; main: Judge };

/** The stand-ins at `standInUrl`, with the user's model in place of the sound one if it is set. */
export function chooseJudges(standInUrl: string, env: NodeJS.ProcessEnv): Judges {
  const standIn = (name: string): Judge => ({
    isModel: false,
    name,
    folder: "stand-in",
    env: { JUDGE_BASE_URL: standInUrl, JUDGE_MODEL: name },
  });
  const { JUDGE_BASE_URL: url, JUDGE_MODEL: name } = env;
  const rules = { lenient: standIn(LENIENT), standIn: standIn(SOUND) };
  if (!url || !name) return { ...rules, main: rules.standIn };
  const digest = createHash("sha256").update(`${url} ${name}`).digest("hex");
  const main = { isModel: true, name, folder: `model-${digest.slice(0, 8)}`, env: {} };
  return { ...rules, main };
}
