import type { Partition } from "./model/index.js";

export type LoadOptions = {
  /** Default: both. Under `development`, nothing in `corpus/held-out/` is opened. */
  partition?: Partition;
  /** A short form then needs no target or cases, which calibration can do without. */
  rubricsOnly?: boolean;
  /** A label file may then be missing or lack a level, as it does before labelling. */
  labelsOptional?: boolean;
};
