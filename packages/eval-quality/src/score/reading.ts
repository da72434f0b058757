import type { Failure } from "./result.js";

export type Shortfall = Pick<Failure, "status" | "actual"> & Partial<Failure>;

/** What a trial shows of one expectation. Without a shortfall, it held. */
export type Reading = { shortfall?: Shortfall; disagrees?: boolean };
