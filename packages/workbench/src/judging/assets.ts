import { type Asset, script, stylesheet } from "../frame/assets.js";
import { KEYS_SCRIPT } from "./keys.js";
import { JUDGING_STYLES } from "./styles.js";

export const JUDGING_ASSETS: readonly Asset[] = [
  stylesheet("judging", JUDGING_STYLES),
  script("keys", KEYS_SCRIPT),
];
