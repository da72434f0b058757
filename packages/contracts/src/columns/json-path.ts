import { JsonPointer } from "../schemas/vocabulary.js";

const STEP = /\.([^.[\]*]+)|\[(0|-?[1-9]\d*|\*)\]|\["([^"]*)"\]|\['([^']*)'\]/gy;

export const PATH_FORM = 'must be a path, such as a.b[0], a[-1], a[*].b, $["a b"] or /a/b/0';

/** Reads `a.b[0]`, `$.a.b[0]` or `/a/b/0` as a JSON pointer, with `~*` for `[*]` and `~-1` for `[-1]`. */
export function toPointer(path: string): string | undefined {
  if (path.startsWith("/")) return JsonPointer.safeParse(path).data;
  const bare = path.replace(/^\$(?=[.[]|$)/, "");
  const dotted = /^(?:[.[]|$)/.test(bare) ? bare : `.${bare}`;
  const steps = [...dotted.matchAll(STEP)];
  if (steps.map(([step]) => step).join("") !== dotted) return undefined;
  const tokens = steps.map(([, key, index, ...quoted]) => {
    if (index !== undefined) return /^\d/.test(index) ? index : `~${index}`;
    return (key ?? quoted.join("")).replaceAll("~", "~0").replaceAll("/", "~1");
  });
  return tokens.map((token) => `/${token}`).join("");
}
