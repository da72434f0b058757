import { type Schema, Validator } from "@cfworker/json-schema";
import type { JsonObject } from "./json.js";

const validators = new WeakMap<JsonObject, Validator>();

/** Throws for a schema of an unknown draft. */
export function validatorOf(schema: JsonObject): Validator {
  const validator = validators.get(schema) ?? new Validator(schema as Schema);
  validators.set(schema, validator);
  return validator;
}
