import * as z from "zod";
import { EvaluatorBlock, EvaluatorQualification } from "../evaluator/schema.js";
import { Json } from "../model/index.js";
import { CheckSchema } from "../schemas/check.js";
import { CalibrationGateSchema, ModelSettingsSchema } from "../schemas/model-settings.js";
import { EnvName, Prose, Share } from "../schemas/vocabulary.js";
import { Duration, TargetChanges, TargetSchema } from "./targets/schema.js";

/** YAML reads `42` and `true` as data, though their author may mean the text. */
const Text = z.union([z.string(), z.number(), z.boolean()], { error: "must be text" });

export const Name = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u,
    "must be letters, digits and _ . -, such as one-verdict",
  );

const Bound = z.union([z.number(), z.string()], { error: "must be a number" });

/** A file and a function in it. */
export const SCRIPT: RegExp = /^(.+\.(?:py|[cm]?[jt]s)):([^\s:./\\()]+)$/;

const Assertion = z.strictObject({
  equals: Json.optional().describe("The whole answer, or the value at `path`, is this."),
  contains: Json.optional().describe("The text or list holds this, or each item of this list."),
  matches: Text.optional().describe("A regular expression, searched for anywhere in the text."),
  oneOf: z
    .union([z.array(Json).min(1), z.string()], { error: "must be a list" })
    .optional()
    .describe("The answer equals one of these."),
  lessThan: Bound.optional().describe("The answer is a number below this."),
  greaterThan: Bound.optional().describe("The answer is a number above this."),
  exitCode: Bound.optional().describe("The command's exit code. Default: it must be 0."),
  status: Bound.optional().describe("The HTTP status. Default: it must be 2xx."),
  toolError: z
    .union([z.boolean(), z.string()], { error: "must be true or false" })
    .optional()
    .describe("Whether the MCP tool reports an error. Default: it must not."),
  calls: Json.optional().describe(
    "A tool that was called: its name, { name, arguments }, or a list of these in order.",
  ),
  exactly: z.boolean().optional().describe("With `calls`: and no other call was made."),
  schema: z
    .union([Prose, z.record(z.string(), Json)], { error: "must be a JSON Schema, or its file" })
    .optional()
    .describe("The answer is JSON that fits this schema."),
  // In `evaluate()`, it may be the function itself.
  script: z.unknown().optional().meta({
    type: "string",
    pattern: SCRIPT.source,
    description: "Your own function, which returns true or { pass, reason }: checks.py:amount_ok.",
  }),
  path: z.string().optional().describe("Reads the answer as JSON, and takes this part: a.b[0]."),
  ignoreCase: z.boolean().optional(),
});

export const ExpectationSchema = Assertion.extend({
  not: z
    .union([z.boolean(), Assertion], { error: "must be true, beside what it negates" })
    .optional()
    .describe("Expects the opposite. A missing `path` still fails."),
  maxDuration: Text.optional().describe("The target answered within this time: 5s."),
  maxTokens: Bound.optional().describe("It used at most this many tokens, in and out."),
  maxCost: Bound.optional().describe("It cost at most this many US dollars."),
  optional: z.boolean().optional().describe("Skipped where a column that it names is empty."),
  rubric: Name.optional().describe("The name of a rubric that the answer must pass."),
  check: CheckSchema.optional().describe("A long-form check over /interactions/call/…"),
  id: Name.optional(),
  description: Prose.optional(),
  minimumPassRate: Share.optional().describe("The share of trials that must meet this by itself."),
}).meta({ id: "expectation" });

const Expectations = z.union([z.array(ExpectationSchema), ExpectationSchema]);

const MOST_TURNS = 100;

/** `expect` is read by itself, as a case's is. */
const turnsWith = <Expect extends z.ZodType>(expect: Expect) =>
  z
    .array(
      z.union([z.string(), z.strictObject({ user: Text, expect: expect.optional() })], {
        error: "must be a turn: { user: text, expect }",
      }),
      "must be a list of turns: [{ user: text, expect }]",
    )
    .min(1, "holds no turn")
    .max(MOST_TURNS, `holds more than the limit of ${MOST_TURNS} turns`);

export const TurnsSchema = turnsWith(z.unknown());

export const SimulatedUserSchema = z.strictObject({
  goal: Prose.describe("Who the user is, what they know, and what they want."),
  maxTurns: z.int().min(1).max(MOST_TURNS).default(10),
});

/** Any further key is a column, for use as `{{name}}`. */
export const CaseSchema = z.looseObject({
  id: Text.optional(),
  description: Text.optional(),
  input: Json.optional().describe("What the target is given."),
  reference: Json.optional().describe("A good answer, which a rubric's judge sees."),
  output: Json.optional().describe("With `target: recorded`, the answer to judge."),
  expect: Expectations.optional(),
});

/** Where these hold other data, they are columns too. */
const WrittenCase = CaseSchema.extend({
  turns: z
    .union([turnsWith(Expectations), Json])
    .optional()
    .describe("What the user says, in place of `input`."),
  user: z.union([SimulatedUserSchema, Json]).optional().describe("A model plays the user."),
});

/** Any further key fills a `{{placeholder}}` of the rubric. */
export const LabelSchema = z.looseObject({
  response: Json,
  level: z.int(),
  input: Json.optional(),
  reference: Text.optional(),
  note: Text.optional(),
});

export const RubricSchema = z.strictObject({
  question: Prose,
  show: z
    .union([Prose, z.array(Prose)], { error: "must be a list of names" })
    .optional()
    .describe("Shown beside the response: context, toolCalls, messages, or any column."),
  levels: z
    .record(z.string().regex(/^(?:0|-?[1-9]\d{0,8})$/, "must be a whole number"), Prose, {
      error: ({ code }) =>
        code === "invalid_type"
          ? "must give each level its description: { 0: …, 1: … }"
          : undefined,
    })
    .refine((levels) => Object.keys(levels).length >= 2, "needs at least two levels"),
  passLevel: z
    .int()
    .optional()
    .describe("The lowest level that passes. Required with more than two levels."),
  labels: z
    .union([Prose, z.array(LabelSchema)], {
      error: "must name a CSV or JSONL file with the columns response and level, or list labels",
    })
    .describe("Responses whose level you know, against which the judge is calibrated."),
  guidance: Prose.optional().describe("How to apply the levels. `align` may add to it."),
  examples: z
    .union([Prose, z.array(LabelSchema)], {
      error: "must name a CSV or JSONL file with the columns response and level, or list examples",
    })
    .optional()
    .describe("Graded responses that the judge is shown. They never count as labels."),
  tunedOn: Prose.optional().describe(
    "The file in which `align` records the labels that it tuned on.",
  ),
});

const PairSchema = z.strictObject({
  input: Json,
  first: Json,
  second: Json,
  better: Text.describe("Which answer is better: first, second or tie."),
  reference: Text.optional(),
});

export const PreferenceSchema = z.strictObject({
  question: Prose.describe("What makes one answer better than another."),
  labels: z
    .union([Prose, z.array(PairSchema)], {
      error:
        "must name a CSV or JSONL file with the columns input, first, second and better, or list pairs",
    })
    .describe("Pairs whose better answer you know, against which the judge is calibrated."),
});

export const DefectSchema = z.strictObject({
  id: Name.optional(),
  description: Prose.optional(),
  file: Prose,
  find: Text.describe("Text that occurs exactly once in the file."),
  replace: z.union([Text, z.null()], { error: 'must be text, or "" to delete what is found' }),
});

export const MOST_VARIANTS = 20;

export const RecordedVariant = z.strictObject({
  column: Prose.optional().describe("The column, or the path, that holds its recorded answers."),
  columns: z
    .record(z.string(), Prose)
    .optional()
    .describe("Where the rest of each answer is: { toolCalls: calls_b, usage: usage_b }."),
});

/** Only what it makes of `target` can be checked. */
const VariantSchema = z.union([RecordedVariant, z.literal("recorded"), TargetChanges, z.null()]);

const JudgeSchema = ModelSettingsSchema.extend({
  ...CalibrationGateSchema.shape,
  minimumAgreement: Share.default(0.9),
});

const ScriptsSchema = z.strictObject({
  timeout: Duration.prefault("30s").describe("For one call to a check function."),
  python: Prose.optional().describe("Default: your virtual environment's, or else python3."),
  env: z.array(EnvName).default([]).describe("Variables to pass on beside the basic ones."),
});

/** `evaluation.yaml`. The loader parses it part by part, so that no fault hides another. */
export const ShortForm = z.strictObject({
  version: z.literal(1).optional(),
  id: Name.optional(),
  description: z.string().optional(),
  heldOut: z
    .boolean()
    .default(false)
    .describe("Shows only each case's ID and outcome, so that nobody tunes the target to them."),
  root: Prose.default(".").describe("The project that is copied into each workspace."),
  include: z
    .array(Prose)
    .default([])
    .describe("Files and folders to copy though git ignores them."),
  target: TargetSchema.optional(),
  variants: z
    .record(Name, VariantSchema)
    .optional()
    .describe("Each is laid over `target`. The others are held against the first."),
  confinement: z
    .union([z.boolean(), z.literal("auto")], { error: "must be true, false or auto" })
    .default(true)
    .describe("Run the target's process in a sandbox. With auto, wherever the host can."),
  trials: z.int().min(1).max(1000).default(1).describe("How often each case runs."),
  minimumPassRate: Share.default(1).describe("The share of trials that must pass."),
  cases: z.union([Prose.describe("A table or a file of traces."), z.array(WrittenCase)]).optional(),
  columns: z
    .record(z.string(), Prose)
    .optional()
    .describe("For a name of ours, the file's column or path: { input: request.question }."),
  groupBy: Prose.optional().describe("Gives pass rates for each value of this column."),
  clusterBy: Prose.optional().describe("Cases that share this column count as one in intervals."),
  expect: Expectations.optional().describe("Applies to every case, and may use {{columns}}."),
  scripts: ScriptsSchema.prefault({}).describe("How `script` expectations are run."),
  rubrics: z.record(Name, RubricSchema).optional(),
  preferences: z
    .record(Name, PreferenceSchema)
    .optional()
    .describe("Questions by which a judge compares the answers of two variants."),
  judge: JudgeSchema.prefault({}).describe("Default: JUDGE_BASE_URL and JUDGE_MODEL."),
  simulatedUser: ModelSettingsSchema.optional().describe(
    "Plays users. Default: the judge's model.",
  ),
  defects: z.array(DefectSchema).optional().describe("Each must make some case fail."),
  evaluator: EvaluatorBlock.default({ kind: "deterministic" }),
  evaluatorQualification: EvaluatorQualification.optional(),
});

/** The parts that stand alone, and have a default. */
export const Settings = ShortForm.omit({
  target: true,
  variants: true,
  cases: true,
  expect: true,
  rubrics: true,
  preferences: true,
  defects: true,
});
export type Settings = z.infer<typeof Settings>;

/** As their author writes them, before any default. */
export type WrittenShortForm = z.input<typeof ShortForm>;
export type WrittenExpectation = z.input<typeof ExpectationSchema>;
