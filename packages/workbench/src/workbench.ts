import type { RunStore } from "./data/store.js";

/** What every screen is given. */
export type Workbench = {
  /** The evaluation's folder or file, as typed. */
  evaluation: string;
  /** Fires when the server starts to close. Closing then waits for the requests in flight. */
  signal: AbortSignal;
  /** The one way to a stored run. */
  runs: RunStore;
};
