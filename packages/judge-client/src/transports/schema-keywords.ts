/** Keywords that bound a number, a string's length or a list's. */
export const BOUNDS =
  /\b(?:(?:min|max|exclusiveMin|exclusiveMax)(?:imum|Length|Items)|multipleOf)\b/;

/** All that Azure's strict mode lacks, and that a description can say instead. */
export const CONSTRAINTS = new RegExp(
  `${BOUNDS.source}|\\b(?:pattern|format|uniqueItems|m(?:in|ax)(?:Properties|Contains))\\b`,
);

/** Gemini's older schema format has enums of strings alone. */
export function describeNumberEnums<Node>(node: Node): Node {
  return describe(
    node,
    (key, value) =>
      key === "enum" && Array.isArray(value) && value.some((one) => typeof one === "number"),
  );
}

/** Moves `keywords` from a JSON Schema into its descriptions. The reader checks them all the same. */
export function describeKeywords<Node>(node: Node, keywords: RegExp): Node {
  // A property that is named like a keyword holds a schema.
  return describe(node, (key, value) => typeof value !== "object" && keywords.test(key));
}

function describe<Node>(node: Node, moves: (key: string, value: unknown) => boolean): Node {
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.map((item) => describe(item, moves)) as Node;
  const kept: Record<string, unknown> = {};
  const notes: string[] = [];
  for (const [key, value] of Object.entries(node)) {
    if (moves(key, value)) notes.push(`${key}: ${[value].flat().join(", ")}`);
    else kept[key] = describe(value, moves);
  }
  if (notes.length > 0) kept.description = `${kept.description ?? ""} (${notes.join(", ")})`.trim();
  return kept as Node;
}
