import type { JsonObject } from "./json.js";
import type { ModelSettings } from "./target.js";

/** The keys that an evaluator prints, each tied to an expectation's ID or a criterion's key. */
export type KeyMapping = Record<
  string,
  | { kind: "check"; expectationId: string; behaviorId?: string }
  | { kind: "criterion"; criterionKey: string }
>;

/** An installed package that a command evaluator depends on, and how to ask for its version. */
export type FrameworkPin = {
  package: string;
  version: string;
  installSource?: "tree" | "lockfile";
  probe: { command: string; args: string[]; timeoutMs: number };
};

/** How far an agent may explore a target, and how it shows beforehand that it finds defects. */
export type Exploration = {
  maxToolCalls: number;
  qualification: { attempts: number; minimumAgreement: number };
};

/** Paths are relative to the evaluation folder. */
export type EvaluatorSettings =
  | { kind: "deterministic"; judge: ModelSettings }
  | {
      kind: "command";
      command: string;
      args: string[];
      environmentKeys: string[];
      timeoutMs: number;
      mapping: KeyMapping;
      frameworks: FrameworkPin[];
      /** Covers the evaluator's files, so that editing them changes the scoring version. */
      digest: string;
      /** The sealed brief: all that the evaluator is told of the evaluation. */
      brief: JsonObject;
    }
  | (Exploration & {
      kind: "sealed-brief-agent";
      agent: ModelSettings;
      mapping: KeyMapping;
      brief: JsonObject;
    })
  | {
      kind: "records";
      folder: string;
      brief: JsonObject;
      contractDigest: string;
      /** The digest of the label file, where there is a rubric. */
      labelsDigest?: string;
    };
