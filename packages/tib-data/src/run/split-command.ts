import { InputError, splitWords } from "@plumbline/io";

/** Splits a command line by POSIX quoting alone: nothing is expanded, and `|` is just a word. */
export function splitCommand(line: string): string[] {
  const { words, unclosed } = splitWords(line, "shlex");
  if (!unclosed && words.length > 0) return words;
  const fault = unclosed ? `has an unclosed ${unclosed}` : "is empty";
  const message = `${fault}; write it as in a shell, such as "python3 'my agent.py'"`;
  throw new InputError({ file: "--command", message });
}
