import type {
  CheckFunction,
  Json,
  TargetFunction,
  WrittenExpectation,
  WrittenShortForm,
} from "@plumbline/contracts";
import type { Shard } from "@plumbline/io";
import type { RunControls } from "../lifecycle/options.js";

/** Where an evaluation lies, and which run of it to make. */
export type EvaluateControls = RunControls & {
  /** Where `runs/` goes and paths start. Without it nothing is kept, and paths start at the current folder. */
  folder?: string;
  /** An evaluation's file or folder, to run as the CLI would. Each other key replaces the file's own. */
  file?: string;
  /**
   * Names the state of your functions and of all that they call, as a commit does. Resuming,
   * shards and reusing outputs need it. The number 1 is only the version of the YAML format.
   */
  version?: string | 1;
  /** Goes on with the latest run, or with the run of this ID. */
  resume?: boolean | string;
  /** Runs only this share of the trials, for `tea-evaluate merge` to join. */
  shard?: Shard;
  /** Runs only these cases, and plants no defect. */
  caseIds?: readonly string[];
  /** Asks the judge again, whatever answers are stored. */
  fresh?: boolean;
  /** Grades the latest run's outputs again, without calling the target. */
  reuseOutputs?: boolean;
  /** Stops calling each variant once its comparison is decided, and plants no defect. */
  untilDecided?: boolean;
  /** With `untilDecided`, also stops on showing that a difference is smaller than this, as 0.05. */
  margin?: number;
  seed?: string;
  /** Of a long form. Default: both. */
  partition?: "development" | "held-out";
  /** Of a long form whose project has uncommitted changes: which state to test. */
  source?: "head" | "working-tree";
};

/** A check as in YAML, a rubric by its name, or a function. */
export type Expect<Columns = FileColumns> =
  | CheckFunction<Columns>
  | (WithPattern<Omit<WrittenExpectation, "not" | "script">> & {
      not?: boolean | WithPattern<Exclude<WrittenExpectation["not"], boolean | undefined>>;
      /** `checks.py:amount_ok`, or a function, which can then have an `id`. */
      script?: string | CheckFunction<Columns>;
    });

type WithPattern<Keys> = Omit<Frozen<Keys>, "matches"> & { matches?: string | RegExp };
type Expects<Columns> = Expect<Columns> | readonly Expect<Columns>[];

/** Every key of `evaluation.yaml`, and the options of the run. `Cases` is inferred from `cases`. */
export type EvaluateOptions<Cases = FileColumns[]> = EvaluateControls &
  Frozen<Omit<WrittenShortForm, "version" | "target" | "variants" | "cases" | "expect">> & {
    /** A function, or a target as in YAML. */
    target?:
      | TargetFunction<ColumnsOf<Cases>>
      | { function: TargetFunction<ColumnsOf<Cases>>; timeout?: string }
      | TargetSettings;
    /** Each is a function, or is laid over `target`. The others are held against the first. */
    variants?: Record<
      string,
      | TargetFunction<ColumnsOf<Cases>>
      | { function?: TargetFunction<ColumnsOf<Cases>>; timeout?: string }
      | Frozen<NonNullable<WrittenShortForm["variants"]>[string]>
    >;
    /** The cases, or the name of a CSV or JSONL file. Every key but `expect` is a column. */
    cases?: string | InlineCases<Cases>;
    /** Applies to every case. */
    expect?: Expects<ColumnsOf<Cases>>;
  };

type TargetSettings = "recorded" | Frozen<Extract<WrittenShortForm["target"], object>>;

/** What is assumed of cases in a file. To say more, write `evaluate<Row[]>({ … })`. */
export type FileColumns = { input: string; [column: string]: Json };

/** Mapped key by key, so that a case is inferred although its own checks need its type. */
type InlineCases<Cases> = {
  [Index in keyof Cases]: { [Key in keyof Cases[Index]]: Cases[Index][Key] } & {
    expect?: Expects<Merged<NoInfer<Cases[Index]>>>;
  };
  // The empty tuple has each case inferred by itself.
} & (readonly [] | readonly object[]);

type ColumnsOf<Cases> = [Cases] extends [readonly (infer Case)[]] ? Merged<Case> : FileColumns;

/** One type for several cases. A column that some lack may be undefined. */
type Merged<Case> = string extends keyof Case
  ? Case
  : { [Key in Exclude<KeyOf<Case>, "expect">]: ValueAt<Case, Key> } & {};
type KeyOf<Case> = Case extends unknown ? keyof Case : never;
type ValueAt<Case, Key> = Case extends unknown
  ? Key extends keyof Case
    ? Case[Key]
    : undefined
  : never;

/** Also takes what was declared `as const`. */
type Frozen<T> = Json extends T
  ? unknown
  : T extends object
    ? { readonly [Key in keyof T]: Frozen<T[Key]> }
    : T;
