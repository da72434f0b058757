import { JsonPointer } from "../schemas/vocabulary.js";

const STEP = /\.([^.[\]*]+)|\[(0|[1-9]\d*)\]|\["([^"]*)"\]|\['([^']*)'\]/gy;

export const PATH_FORM = 'must be a path to one value, such as a.b[0], $["a b"] or /a/b/0';

/** Reads `a.b[0]`, `$.a.b[0]` or `/a/b/0` as a JSON pointer. */
export function toPointer(path: string): string | undefined {
  if (path.startsWith("/")) return JsonPointer.safeParse(path).data;
  const bare = path.replace(/^\$(?=[.[]|$)/, "");
  const dotted = /^(?:[.[]|$)/.test(bare) ? bare : `.${bare}`;
  const steps = [...dotted.matchAll(STEP)];
  if (steps.map(([step]) => step).join("") !== dotted) return undefined;
  const keys = steps.map(([, ...forms]) => forms.join(""));
  return keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}
