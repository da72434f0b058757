// All that the package `plumbline` exports.
export type {
  CheckArgument,
  CheckFunction,
  CheckResult,
  TargetArgument,
  TargetFunction,
  TargetResult,
  ToolCall,
} from "@plumbline/contracts";
export { InputError, type Problem } from "@plumbline/io";
export { JudgeConfigError } from "@plumbline/judge-client";
export { UsageError } from "@plumbline/runs";
export { ConfinementError, TargetError } from "@plumbline/targets";
export { exitCodeOfError } from "../errors.js";
export type { RunEvent } from "../lifecycle/options.js";
export { type EvaluateResult, evaluate } from "./evaluate.js";
export type { EvaluateOptions, Expect } from "./options.js";
export { testEvaluation } from "./test-evaluation.js";
