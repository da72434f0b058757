/** Keywords that bound a number, a string's length or a list's. */
export const BOUNDS =
  /\b(?:(?:min|max|exclusiveMin|exclusiveMax)(?:imum|Length|Items)|multipleOf)\b/;

/** All that Azure's strict mode lacks, and that a description can say instead. */
export const CONSTRAINTS = new RegExp(
  `${BOUNDS.source}|\\b(?:pattern|format|uniqueItems|m(?:in|ax)(?:Properties|Contains))\\b`,
);

/** Moves `keywords` from a JSON Schema into its descriptions. The reader checks them all the same. */
export function describeKeywords<Node>(node: Node, keywords: RegExp): Node {
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.map((item) => describeKeywords(item, keywords)) as Node;
  const kept: Record<string, unknown> = {};
  const notes: string[] = [];
  for (const [key, value] of Object.entries(node)) {
    // A property that is named like a keyword holds a schema.
    if (typeof value !== "object" && keywords.test(key)) notes.push(`${key}: ${value}`);
    else kept[key] = describeKeywords(value, keywords);
  }
  if (notes.length > 0) kept.description = `${kept.description ?? ""} (${notes.join(", ")})`.trim();
  return kept as Node;
}
