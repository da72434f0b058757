/** An escape or a class, either of which is one character to the matcher. */
const ONE_CHARACTER = /\\[pP]\{[\w=]+\}|\\[^1-9k]|\[(?:\\.|[^\\\]])*\]/gs;
const ANY_REST = /(?<!\\)\[\\s\\S\]\*\$$/;

/** An upper bound on backtracking, by a text's length: the product of every choice that the matcher can make. */
export function stepBound({ source, multiline }: RegExp): (length: number) => number {
  const syntax = source.replace(ONE_CHARACTER, "x");
  const repeatsGroupOrRefersBack = /\)[*+{]|\\/.test(syntax);
  if (repeatsGroupOrRefersBack) return () => Number.POSITIVE_INFINITY;

  // A closing "and anything else" cannot fail, so it takes one pass and offers no choice.
  const repeats = (syntax.match(/[*+{]/g)?.length ?? 0) - Number(ANY_REST.test(source));
  const forks = syntax.match(/[?|]/g)?.length ?? 0;
  const isAnchored = syntax.startsWith("^") && !syntax.includes("|") && !multiline;
  return (length) => (length + 1) ** (repeats + Number(!isAnchored)) * 2 ** forks * syntax.length;
}
