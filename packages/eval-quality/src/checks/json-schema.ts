import {
  type ExactJson,
  type JsonObject,
  pointerTokens,
  type SchemaCheck,
  toJson,
  validatorOf,
} from "@plumbline/contracts";
import { sumBy } from "@plumbline/helpers";
import { pathOf } from "./name-operand.js";
import { withDeadline } from "./regex.js";
import { stepBound } from "./step-bound.js";

type Bound = (length: number) => number;

const bounds = new WeakMap<object, Bound[]>();
/** The validator's own patterns for these may backtrack. */
const SLOW_FORMAT = /^(?:ur[il]|iri)/;

/** Where a value first breaks a schema, and how. Nothing, where it fits. */
export function schemaErrorIn(
  { literal: schema }: Pick<SchemaCheck, "literal">,
  value: ExactJson,
): { path: string; problem: string } | "overran" | undefined {
  const data = toJson(value);
  const { length } = JSON.stringify(data);
  const steps = sumBy(boundsOf(schema), (bound) => bound(length));
  const errors = withDeadline(() => validatorOf(schema).validate(data).errors, schema, steps);
  if (errors === "overran") return errors;
  // The first errors only say which part holds the one that matters.
  const error = errors.find(({ keyword }) => !LEADS_ON.includes(keyword)) ?? errors[0];
  if (!error) return undefined;
  const path = pathOf(pointerTokens(decodeURIComponent(error.instanceLocation.slice(1))));
  return { path, problem: error.error.replace(/^Instance\b/, "It").replace(/\.$/, "") };
}

const LEADS_ON = ["properties", "patternProperties", "items", "prefixItems", "allOf", "$ref", "if"];

/** The most work that each pattern of a schema takes on a text. */
function boundsOf(schema: JsonObject): Bound[] {
  const known = bounds.get(schema);
  if (known) return known;
  const found: Bound[] = [];
  const add = (source: string): number => found.push(boundOf(source));
  JSON.stringify(schema, (key, part) => {
    if (key === "pattern" && typeof part === "string") add(part);
    if (key === "patternProperties") Object.keys(Object(part)).forEach(add);
    if (key === "format" && SLOW_FORMAT.test(String(part))) found.push(() => Infinity);
    return part;
  });
  bounds.set(schema, found);
  return found;
}

/** A key named `pattern` may also be data, under `const` or `default`. */
function boundOf(source: string): Bound {
  try {
    return stepBound(new RegExp(source, "u"));
  } catch {
    return () => 0;
  }
}
