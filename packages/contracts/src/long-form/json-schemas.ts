import * as z from "zod";
import { FrameworksFile } from "../evaluator/frameworks.js";
import { MAPPING_FILE, MappingFile } from "../evaluator/mapping.js";
import {
  CalibrationJudgments,
  EvaluatorConfiguration,
  IsolationManifest,
  SealedRunRecord,
} from "../records.js";
import { CiPlanFile } from "./ci-plan.js";
import { FILES } from "./layout.js";
import { Contract, HeldOutPlan } from "./schemas/contract.js";
import { Manifest } from "./schemas/manifest.js";
import { Conditions, LabelsFile, ScoringPolicy } from "./schemas/policy.js";
import { LazyAnswersFile, MutationFile, ProbeFile } from "./schemas/probe.js";

/** `files` is a glob, relative to the evaluation folder. */
export type FileSchema = { name: string; files: string; schema: object };

/** A JSON Schema for each kind of file in an evaluation folder, for editors. */
export function longFormJsonSchemas(): FileSchema[] {
  const kinds: [name: string, files: string, schema: z.ZodType][] = [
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
  return kinds.map(([name, files, schema]) => ({
    name,
    files,
    schema: z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" }),
  }));
}
