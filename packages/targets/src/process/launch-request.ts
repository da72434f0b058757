import type { Program } from "@plumbline/contracts";

export type LaunchRequest = {
  program: Program;
  /** Starts our skill runner in place of the program's command, to run this agent command. */
  skillAgent?: string;
  /** After the program's own. */
  args?: string[];
  env?: Record<string, string>;
  /** A socket through which the host will reach a confined server. */
  relay?: string;
};
