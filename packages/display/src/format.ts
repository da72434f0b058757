const UNKNOWN = "n/a";

/** `12,345`, the same in every locale. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `0.90`, or `n/a` for a statistic that is undefined. */
export function formatNumber(value: number | null, digits = 2): string {
  return value === null ? UNKNOWN : value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

/** `+3.34`, for a difference. */
export function formatSigned(value: number | null, digits = 2): string {
  const number = formatNumber(value, digits);
  return Number(number) > 0 ? `+${number}` : number;
}

/** `95%` or `82.8%`. Rounding never turns "nearly all" into 100%, nor "a few" into 0%. */
export function formatPercent(rate: number | null): string {
  if (rate === null) return UNKNOWN;
  const percent = Number((rate * 100).toFixed(1));
  if (percent === 100 && rate < 1 - 1e-12) return ">99.9%";
  if (percent === 0 && rate > 1e-12) return "<0.1%";
  return `${percent}%`;
}

/**
 * A rate and its minimum as percentages, with the further digits that it takes to tell a rate that
 * falls short from the minimum.
 *
 * @example
 * formatRateAndMinimum(0.7996, 0.8); // ["79.96%", "80%"]
 */
export function formatRateAndMinimum(rate: number, minimum: number): [string, string] {
  let [reached, needed] = [formatPercent(rate), formatPercent(minimum)];
  for (let digits = 2; reached === needed && rate < minimum - 1e-12; digits++) {
    const percent = (share: number): string => `${Number((share * 100).toFixed(digits))}%`;
    [reached, needed] = [percent(rate), percent(minimum)];
  }
  return [reached, needed];
}

/** `88.8% to 97.8%`. A dash would read as a minus sign. */
export function formatInterval(
  interval: readonly [number, number] | null,
  format: (bound: number) => string = formatPercent,
): string {
  return interval === null ? UNKNOWN : `${format(interval[0])} to ${format(interval[1])}`;
}

/** `p = 0.039` or `p < 0.001`. */
export function formatPValue(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
}

/** `340ms`, `4.2s`, `3m 05s` or `1h 12m`. */
export function formatDuration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)}ms`;
  if (milliseconds < 9950) return `${Number((milliseconds / 1000).toFixed(1))}s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${seconds}s`;
  const inSixties = (count: number, large: string, small: string): string =>
    `${Math.floor(count / 60)}${large} ${String(count % 60).padStart(2, "0")}${small}`;
  return seconds < 3600
    ? inSixties(seconds, "m", "s")
    : inSixties(Math.round(seconds / 60), "h", "m");
}

/** `950 tokens`, `12.3k tokens` or `1.2M tokens`. */
export function formatTokens(tokens: number): string {
  return tokens < 1000 ? plural(tokens, "token") : `${abbreviate(tokens)} tokens`;
}

/** ` (8k cached, 950 reasoning)`, to follow a count of tokens. Empty if it has no such parts. */
export function formatTokenParts(
  parts: { cachedInputTokens?: number; cacheWriteTokens?: number; reasoningTokens?: number },
  format: (count: number) => string = abbreviate,
): string {
  const { cachedInputTokens, cacheWriteTokens, reasoningTokens } = parts;
  const shown = [
    cachedInputTokens && `${format(cachedInputTokens)} cached`,
    cacheWriteTokens && `${format(cacheWriteTokens)} written to cache`,
    reasoningTokens && `${format(reasoningTokens)} reasoning`,
  ].filter(Boolean);
  return shown.length > 0 ? ` (${shown.join(", ")})` : "";
}

function abbreviate(count: number): string {
  if (count < 1000) return formatCount(count);
  const [size, unit] = count < 999_950 ? [1e3, "k"] : [1e6, "M"];
  return `${Number((count / size).toFixed(1))}${unit}`;
}

/** `$1.24`. A small cost keeps enough digits not to look free. */
export function formatCost(dollars: number): string {
  if (dollars > 0 && dollars < 0.0001) return "<$0.0001";
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2)}`;
}

/** `1 case`, `2 cases`, `3 criteria`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** `a, b and 3 more`. `total` is the length of a list of which `names` are only a part. */
export function formatList(names: readonly string[], most: number, total = names.length): string {
  const shown = names.slice(0, most);
  const more = total > shown.length ? ` and ${formatCount(total - shown.length)} more` : "";
  return shown.join(", ") + more;
}

/** The start of a text on one line, ending in `…` if some was left out. */
export function excerpt(text: string, length = 80): string {
  return truncate(text.replace(/\s+/g, " ").trim(), length);
}

/** The same with its white space as it is, for a text that is stored or that a check compares. */
export function truncate(text: string, length = 300): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
}

/** A command that can be pasted into a POSIX shell, whatever its paths hold. */
export function formatCommand(...words: string[]): string {
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
