import { own } from "../faults.js";

/** The tags and comments of Jinja and Nunjucks. */
const TAG = String.raw`\{%[-+]?\s*[a-z]\w+(?:[^%{]|%(?!\})|\{(?!%))*%\}|\{#(?:[^#{]|\{(?!#))*#\}`;

/** What a backslash keeps. In a pattern, `\{{2}` is two braces already. */
const KEPT = String.raw`\\(?<kept>\{\{(?!\d+,?\d*\}(?!\}))(?:\{?[^{}]*\}\})?|${TAG})`;

/** Double braces that open data or code. */
const CODE = [
  // A quoted key, as JSON has in a Python format string.
  String.raw`\s*(?:"[^"{}]*"|'[^'{}]*')\s*:`,
  // A bare key: { color: "red" }, { x: 1, y: 2 }, and any value of a JSX attribute.
  String.raw`\s*[A-Za-z_$][\w$]*\s*:(?:\s*["']|\s+(?:[-\d.]+|true|false|null)\s*\}|[^{},]*,\s*[\w$]+\s*:)`,
  String.raw`(?<==\{\{)\s*(?:[A-Za-z_$][\w$]*\s*:|\.\.\.)`,
  // A block of statements, a row of numbers, and nothing.
  String.raw`[^{}]*;\s*\}\}`,
  String.raw`[-\d.\s]+,[-\d.,\s]*\}\}`,
  String.raw`\s*\}\}`,
].join("|");

/** Before a placeholder, a backslash is doubled. In a Windows path it is no escape. */
const BACKSLASH = String.raw`\\\\|\\(?<=\b[A-Z]:\\(?:[^\s\\]{1,99}\\){0,20})`;

const PLACEHOLDER = String.raw`(?<backslash>${BACKSLASH})?\{\{(?!${CODE})(?<name>[^{}]+)\}\}`;

/** All in a text that filling changes: a `{{column}}`, and braces that a backslash keeps. */
export const FILLED: RegExp = new RegExp(`${PLACEHOLDER}|${KEPT}`, "g");

const FOREIGN = new RegExp(
  [
    KEPT,
    TAG,
    // Handlebars' raw value, unless the outer braces are those of \boxed{…} or \d{…}.
    String.raw`(?<!\\[A-Za-z]{1,20})\{\{\{[^{}",]+\}\}\}`,
    String.raw`\{\{~?\s*(?:[#/](?:if|unless|each|with)\b[^{}]*|else\s*)\}\}`,
    // A filter or call with braces among its arguments.
    String.raw`\{\{\s*[\w.]+\s*[|(][^{};]*\{[^{}]*\}[^{};]*\}\}`,
  ].join("|"),
  "g",
);

/** How Python, JavaScript, Ruby and a slip of the hand write a placeholder. */
const LOOKALIKE =
  /(?<!\\[A-Za-z]{0,20})\$?\{(\p{L}[^{}\n]*)\}|\{\{\s+([^\s{}][^{}\n]*)\}|\{ \{([^{}\n]+)\} \}|<%[=-]([^<%]+)%>|%\(([^()]+)\)s|\$([A-Za-z_]\w*)|\{\{([^{}\n]+)\}\}/gu;

/** Every text in a value, keys included. */
function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return (Array.isArray(value) ? value : Object.entries(value)).flatMap(textsIn);
}

/** The names of the `{{columns}}` anywhere in a value, as written but for the spaces around them. */
export function placeholdersIn(template: unknown): string[] {
  return textsIn(template).flatMap((text) =>
    [...text.matchAll(FILLED)].flatMap(({ groups }) => groups?.name?.trim() ?? []),
  );
}

/** The name, where a value is one placeholder and nothing else. */
export function onlyPlaceholder(template: unknown): string | undefined {
  if (typeof template !== "string") return undefined;
  const [first] = template.matchAll(FILLED);
  return first?.[0] === template && !first.groups?.backslash
    ? first.groups?.name?.trim()
    : undefined;
}

/**
 * Fills in one pass, so that braces in a case's own text stay text. `texts` go by the names that
 * `placeholdersIn` gives, and a placeholder without one stays. `encode` is for what is put in.
 *
 * @example
 * fillText("Write \\{{name}} to {{ user.plan }}", { "user.plan": "gold" }); // "Write {{name}} to gold"
 */
export function fillText(
  template: string,
  texts: Readonly<Record<string, string>> | ((name: string) => string | undefined),
  encode: (text: string) => string = String,
): string {
  return template.replace(FILLED, (whole, backslash?: string, name = "", kept?: string) => {
    if (kept !== undefined) return encode(kept);
    const text = typeof texts === "function" ? texts(name.trim()) : own(texts, name.trim());
    return text === undefined ? whole : encode(backslash ? `\\${text}` : text);
  });
}

/** Says why a value cannot be filled: it holds the syntax of another template language. */
export function templateProblem(template: unknown): string | undefined {
  const found = textsIn(template)
    .flatMap((text) => [...text.matchAll(FOREIGN)])
    .find(({ groups }) => groups?.kept === undefined);
  return found && foreignSyntax(found[0]);
}

export function foreignSyntax(written: string): string {
  return `${written.replace(/\s+/g, " ").slice(0, 80)} is template syntax that nothing fills; only {{column}} is filled, and a backslash keeps braces as text: \\${written.slice(0, 2)}`;
}

/** What is no placeholder, yet would be meant as one if `name` were a column: `{name}`, `${name}`. */
export function lookalikesIn(template: unknown): { written: string; name: string }[] {
  return textsIn(template)
    .flatMap((text) => [...text.replace(FILLED, "\n").matchAll(LOOKALIKE)])
    .map(([written, ...names]) => ({ written, name: names.join("").trim() }));
}
