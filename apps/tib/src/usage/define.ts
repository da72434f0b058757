import {
  type Command,
  defineCommand,
  flag,
  integerFlag,
  type Option,
  requiredFlag,
  shardFlag,
  type Usage,
} from "@plumbline/command-line";
import type { Handler } from "../handler.js";

export function command<Flags>(usage: Usage<Handler<Flags>>): Command {
  return defineCommand<Handler<Flags>>(usage, () => import("../execute.js"));
}

export const dataFlag: Option = requiredFlag("--data <dir>", "the data folder");

export const selectionFlags: Option[] = [
  flag("--task-id <id>", "only this task"),
  integerFlag("--limit <n>", "only the first n tasks"),
  shardFlag("only every nth task, starting with the ith; see `tib merge`"),
];

/** Accepted so that scripts written for the Python `tib` keep working. */
export const difficultyFlag: Option = flag("--difficulty <profile>", "legacy task profile")
  .choices(["standard", "hard"])
  .hideHelp();
