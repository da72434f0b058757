import { fileURLToPath } from "node:url";

/** The built host. The path holds from `src`, from this package's `dist` and from an app's. */
export const SCRIPT_HOST: string = fileURLToPath(
  new URL("../dist/script-host.js", import.meta.url),
);
