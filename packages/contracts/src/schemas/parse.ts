import { formatPlace, InputError, schemaProblems } from "@plumbline/io";
import * as z from "zod";
import { type Fault, fault, listed } from "../faults.js";

const FORMS: Record<string, string> = {
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
  int: "a whole number",
  boolean: "true or false",
};

/** The second argument of a refinement whose finding goes under a rule of its own. */
export function breaks(rule: string, message: string): z.core.$ZodCustomParams {
  return { error: message, params: { rule } };
}

/** Words a zod issue so that it names the valid form. */
export const explainIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject) {
    return `has no key ${listed(issue.keys)}; the keys are ${listed(Object.keys(issue.inst.shape))}`;
  }
  if (issue.code === "invalid_type") {
    const form = FORMS[issue.expected] ?? `a ${issue.expected}`;
    return issue.input === undefined ? `is required (${form})` : `must be ${form}`;
  }
  if (issue.code === "invalid_key") return `this key ${issue.issues[0]?.message}`;
  return undefined;
};

/** What a program handed to the function `name`, or an `InputError` with every fault in it. */
export function checkArgument<T>(value: unknown, schema: z.ZodType<T>, name: string): T {
  const result = schema.safeParse(value, { error: explainIssue });
  if (result.success) return result.data;
  throw new InputError(schemaProblems(result.error, { file: name }));
}

/** Gives every fault, and the value too unless a fault leaves it with the wrong type. */
export function parseLeniently<T>(
  schema: z.ZodType<T>,
  json: unknown,
  rule: string,
): { value: T | undefined; faults: Fault[] } {
  let value: T | undefined;
  const keep = (parsed: T): boolean => {
    value = parsed;
    return true;
  };
  const result = schema.refine(keep, { when: () => true }).safeParse(json, { error: explainIssue });
  const issues = result.error?.issues ?? [];
  return {
    value: issues.every(keepsTypes) ? value : undefined,
    faults: issues.map((issue) =>
      fault(ruleOf(issue) ?? rule, formatPlace(issue.path), issue.message),
    ),
  };
}

function ruleOf(issue: z.core.$ZodIssue): string | undefined {
  return issue.code === "custom" ? issue.params?.rule : undefined;
}

function keepsTypes(issue: z.core.$ZodIssue): boolean {
  if (issue.code === "too_small" || issue.code === "too_big") return issue.origin !== "array";
  return (
    ["unrecognized_keys", "invalid_format"].includes(issue.code) || ruleOf(issue) !== undefined
  );
}
