import { digestJson, type Mutation, parseChatFile, placeholdersIn } from "@plumbline/contracts";
import { InputError } from "@plumbline/io";
import * as z from "zod";
import { linesOf, type Span } from "./blocks.js";
import { type Instruction, instructionsOf, isDataFile } from "./instructions.js";
import { type Edit, editsOf, Operator } from "./operators.js";

/** How much text around an instruction may tell it from its twins. Beyond that, it is a copy. */
const REACHES = [0, 20, 80, 320, 1_280];

const Offsets = z.object({ start: z.int(), end: z.int() });

/** One planted defect. Offsets count UTF-16 units in the file's text, and lines count from 1. */
export const Mutant = z.object({
  /** Follows from the change, so it stays the same while other parts of the file are edited. */
  id: z.string(),
  file: z.string(),
  line: z.int(),
  operator: Operator,
  /** The sentence, item or row that the mutant puts to the test. */
  instruction: Offsets,
  /** The text that changes, and what it becomes. */
  edit: Offsets.extend({ replacement: z.string() }),
  /** The same change as a `defects` entry, whose `find` occurs exactly once. */
  mutation: z.object({ file: z.string(), find: z.string(), replace: z.string() }),
});
export type Mutant = z.infer<typeof Mutant>;

/** Every mutant of a prompt, skill or rule file, in the order of the text. */
export function generateMutants(file: string, text: string): Mutant[] {
  const lineStarts = linesOf(text).map(({ start }) => start);
  const mutants = instructionsOf(file, text).flatMap((instruction) =>
    editsIn(instruction, isDataFile(file)).flatMap(({ operator, ...edit }) => {
      const replacement = uniqueReplacement(text, instruction, edit);
      if (replacement === undefined) return [];
      const mutation = { file, ...replacement };
      const { start, end } = instruction;
      const at = Math.max(start, edit.start);
      return {
        id: `${operator}-${digestJson(mutation).slice(-8)}`,
        file,
        line: lineStarts.findLastIndex((lineStart) => lineStart <= at) + 1,
        operator,
        instruction: { start, end },
        edit,
        mutation,
      };
    }),
  );
  if (!readsAsChat(text, file)) return mutants;
  return mutants.filter(({ edit: { start, end, replacement } }) => {
    const changed = text.slice(0, start) + replacement + text.slice(end);
    return !isChatStructure(text.slice(start, end)) && readsAsChat(changed, file);
  });
}

/** In a file of messages, these lines instruct nothing. */
function isChatStructure(line: string): boolean {
  return /^[\s-]*"?role"?\s*:/.test(line) || placeholdersIn(line).includes("input");
}

/** A file of messages that no longer parses would end the run, and tests no instruction. */
function readsAsChat(text: string, file: string): boolean {
  try {
    return parseChatFile(text, file, { changed: true }) !== undefined;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function editsIn({ start, words, removal }: Instruction, isSetting: boolean): Edit[] {
  const drops: Edit[] = removal ? [{ operator: "drop", ...removal, replacement: "" }] : [];
  const changes = editsOf(words, isSetting).map((edit) => ({
    ...edit,
    start: start + edit.start,
    end: start + edit.end,
  }));
  return [...drops, ...changes.sort((a, b) => a.start - b.start)];
}

/** Finds the whole instruction, which reads well, and takes in more only until that is unique. */
function uniqueReplacement(
  text: string,
  instruction: Span,
  edit: Mutant["edit"],
): Pick<Mutation, "find" | "replace"> | undefined {
  // A surrogate pair stays whole.
  const aligned = (offset: number): number =>
    offset - Number(/[\uDC00-\uDFFF]/.test(text[offset] ?? ""));
  for (const reach of REACHES) {
    const start = aligned(Math.max(0, Math.min(instruction.start, edit.start) - reach));
    const end = aligned(Math.max(instruction.end, edit.end) + reach);
    const find = text.slice(start, end);
    if (text.indexOf(find) < start || text.includes(find, start + 1)) continue;
    return {
      find,
      replace: text.slice(start, edit.start) + edit.replacement + text.slice(edit.end, end),
    };
  }
  return undefined;
}
