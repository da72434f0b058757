/** `shlex` is Python's reading, which is that of the benchmark's own `tib`. */
const DIALECTS = {
  shell: { space: String.raw`\s|\\\n`, escapedInQuotes: /\\(["\\$`])/g },
  shlex: { space: String.raw`[ \t\r\n]`, escapedInQuotes: /\\(["\\])/g },
};

const OPERATOR = /^[|&;<>()`$*?]$/;
const EXPANSION_IN_QUOTES = /`|\$[\w{(]\w*/g;

type Split = {
  words: string[];
  /** What a shell would have carried out or expanded, such as `|` and `$HOME`. The words keep it. */
  shellSyntax: string[];
  /** The quote that is never closed, or a backslash that ends the line. Reading stops there. */
  unclosed?: string;
};

/**
 * Splits a command line by its quotes and backslashes alone.
 *
 * @example
 * splitWords("python3 'my agent.py'", "shell").words; // ["python3", "my agent.py"]
 */
export function splitWords(line: string, dialect: keyof typeof DIALECTS): Split {
  const { space, escapedInQuotes } = DIALECTS[dialect];
  const pieces = String.raw`((?:${space})+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|(.)`;
  const words: string[] = [];
  const shellSyntax: string[] = [];
  let inWord = false;
  for (const [, gap, single, double, escaped, bare = ""] of line.matchAll(
    new RegExp(pieces, "gsu"),
  )) {
    if (gap === undefined) {
      const text = single ?? double?.replace(escapedInQuotes, "$1") ?? escaped ?? bare;
      words.push((inWord ? words.pop() : "") + text);
    }
    if (/["'\\]/.test(bare)) return { words, shellSyntax, unclosed: bare };
    if (OPERATOR.test(bare) || (bare === "~" && !inWord)) shellSyntax.push(bare);
    shellSyntax.push(...(double?.replace(/\\./gs, "").match(EXPANSION_IN_QUOTES) ?? []));
    inWord = gap === undefined;
  }
  return { words, shellSyntax };
}
