import { splitWords } from "@plumbline/io";
import { markPlaceholders } from "./marks.js";

/** The words of a target's command line. It refuses what only a shell could carry out. */
export function commandWords(line: string): { words: string[] } | { problem: string } {
  const { marked, restore } = markPlaceholders(line);
  const { words, shellSyntax, unclosed } = splitWords(marked, "shell");
  // In "${{price}}", the dollar sign is text.
  const syntax = shellSyntax.find((one) => !one.startsWith("$__column"));
  if (syntax !== undefined) {
    const advice = "put it in single quotes to pass it on as text, or move the line into a script";
    return { problem: `${syntax} is shell syntax, and no shell runs; ${advice}` };
  }
  if (unclosed && unclosed !== "\\") return { problem: `the quote ${unclosed} is never closed` };
  const variable = /^([A-Za-z_]\w*)=/.exec(words[0] ?? "")?.[1];
  if (variable === undefined) return { words: words.map(restore) };
  return { problem: `no shell runs to set ${variable}; export it, and list it under env` };
}
