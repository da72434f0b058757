const MAX_EXCERPT = 300;
const MAX_NAMES = 5;

/** The start of a text, short enough for a report on thousands of cases. */
export function excerpt(text: string): string {
  if (text.length <= MAX_EXCERPT) return text;
  return `${text.slice(0, MAX_EXCERPT).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Distinct names as `a, b, c and 4 more`. */
export function someOf(names: Iterable<string>, separator = ", "): string {
  const all = [...new Set(names)];
  const more = all.length - MAX_NAMES;
  return all.slice(0, MAX_NAMES).join(separator) + (more > 0 ? ` and ${more} more` : "");
}
