import type * as z from "zod";
import { FrameworksFile } from "../evaluator/frameworks.js";
import { MAPPING_FILE, MappingFile } from "../evaluator/mapping.js";
import { FILES } from "../layout.js";
import {
  CalibrationJudgments,
  EvaluatorConfiguration,
  IsolationManifest,
  SealedRunRecord,
} from "../records.js";
import { CiPlanFile } from "./ci-plan.js";
import { Contract, HeldOutPlan } from "./schemas/contract.js";
import { Manifest } from "./schemas/manifest.js";
import { Conditions, LabelsFile, ScoringPolicy } from "./schemas/policy.js";
import { LazyAnswersFile, MutationFile, ProbeFile } from "./schemas/probe.js";

export type FileKind = [name: string, files: string, schema: z.ZodType];

/** Each kind of file in an evaluation folder. */
export const LONG_FORM_KINDS: FileKind[] = [
  ["evaluation", FILES.manifest, Manifest],
  ["contract", FILES.contract, Contract],
  ["probe", "probes/*.probe.json", ProbeFile],
  ["mutation", "mutations/*.mutation.json", MutationFile],
  ["scoring-policy", FILES.policy, ScoringPolicy],
  ["evaluator-conditions", FILES.conditions, Conditions],
  ["judge-calibration", "policy/judge-calibration.json", LabelsFile],
  ["mapping", MAPPING_FILE, MappingFile],
  ["frameworks", "evaluator/frameworks.json", FrameworksFile],
  ["gameability", "corpus/**/gameability/*.json", LazyAnswersFile],
  ["held-out-plan", "corpus/held-out/*.json", HeldOutPlan],
  ["ci-plan", FILES.ciPlan, CiPlanFile],
  ["record", "records/*/record-*.json", SealedRunRecord],
  ["isolation-manifest", "records/*/isolation-manifest.json", IsolationManifest],
  ["evaluator-configuration", "records/evaluator-configuration.json", EvaluatorConfiguration],
  ["calibration-judgments", "records/calibration-judgments.json", CalibrationJudgments],
];
