import { markPlaceholders } from "./marks.js";

const PIECE =
  /(?<space>(?:\s|\\\n)+)|'(?<single>[^']*)'|"(?<double>(?:[^"\\]|\\.)*)"|\\(?<escaped>.)|./gsu;
const EXPANSION = /^[|&;<>()`$*?]$/;

export type Split = { words: string[] } | { problem: string };

/** Splits a command line as a shell would, and refuses what only a shell could carry out. */
export function splitWords(line: string): Split {
  const { marked, restore } = markPlaceholders(line);
  const words: string[] = [];
  let inWord = false;
  for (const { 0: piece, groups = {} } of marked.matchAll(PIECE)) {
    const problem = pieceProblem(piece, groups.double, inWord);
    if (problem !== undefined) return { problem };
    if (groups.space === undefined) {
      const quoted = groups.single ?? groups.double?.replace(/\\(["\\$`])/g, "$1");
      words.push(`${inWord ? words.pop() : ""}${quoted ?? groups.escaped ?? piece}`);
    }
    inWord = groups.space === undefined;
  }
  const variable = /^([A-Za-z_]\w*)=/.exec(words[0] ?? "")?.[1];
  if (variable === undefined) return { words: words.map(restore) };
  return { problem: `no shell runs to set ${variable}; export it, and list it under env` };
}

function pieceProblem(
  piece: string,
  doubleQuoted: string | undefined,
  inWord: boolean,
): string | undefined {
  if (piece === '"' || piece === "'") return `the quote ${piece} is never closed`;
  const isSyntax = EXPANSION.test(piece) || (piece === "~" && !inWord);
  const syntax = isSyntax
    ? piece
    : /`|\$(?!__column)[\w{(]\w*/.exec(doubleQuoted?.replace(/\\./gs, "") ?? "")?.[0];
  return (
    syntax &&
    `${syntax} is shell syntax, and no shell runs; put it in single quotes to pass it on as text, or move the line into a script`
  );
}
