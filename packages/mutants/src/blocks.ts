export type Span = { start: number; end: number };

/** A run of lines that belong together. `body` leaves out a list's marker and the last line end. */
export type Block = {
  kind: "paragraph" | "item" | "row";
  body: Span;
  /** Whole lines, with those of the items nested under it. */
  lines: Span;
  /** Where the heading above it starts. */
  section: number;
};

type Line = Span & { text: string; next: number };

const FENCE = /^\s*(`{3,}|~{3,})/;
const MARKER = /^[\s>]*(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?/;
const HEADING = /^\s*#{1,6}(?:\s|$)/;
const RULER = /^[\s|:]*(?:[-=*_][\s|:]*){3,}$/;
const TAG = /^\s*(?:<\/?[\w:-]+(?:\s[^<>]*)?>|\{%[^%]*%\})\s*$/;
const ROW = /^\s*\|/;

/** The parts of a Markdown or plain text file that can hold an instruction. */
export function blocksOf(text: string): Block[] {
  const lines = linesOf(blankOut(text));
  const blocks: Block[] = [];
  let section = 0;
  let open: Block | undefined;
  for (const [index, line] of lines.entries()) {
    const role = roleOf(line.text, lines[index + 1]?.text ?? "");
    if (role === "heading") section = line.start;
    if (role === "heading" || role === "gap") open = undefined;
    else if (role === "paragraph" && open && continues(open, line, text)) {
      open.body.end = line.end;
      open.lines.end = line.next;
    } else {
      const lead = (MARKER.exec(line.text) ?? /^[\s>]*/.exec(line.text))?.[0].length ?? 0;
      const body = { start: line.start + lead, end: line.end };
      open = { kind: role, body, lines: { start: line.start, end: line.next }, section };
      blocks.push(open);
    }
  }
  return withNestedItems(blocks, text);
}

export function linesOf(text: string): Line[] {
  return [...text.matchAll(/^(.*)(?:\r\n|[\n\r\u2028\u2029]|$)/gm)].map(
    ({ 0: whole, 1: line = "", index: start }) => {
      const trimmed = line.trimEnd();
      return { text: trimmed, start, end: start + trimmed.length, next: start + whole.length };
    },
  );
}

/** Front matter, comments and fenced code become spaces, which keeps every offset. */
function blankOut(text: string): string {
  const spaces = (part: string): string => part.replace(/./g, " ");
  let fence: string | undefined;
  return text
    .replace(/^\uFEFF?---\r?\n(?=[\w-]+:).*?\n---(?=\r?\n|$)/s, spaces)
    .replace(/^.+$/gm, (line) => {
      const mark = FENCE.exec(line)?.[1];
      const isCode = fence !== undefined || mark !== undefined;
      if (fence === undefined) fence = mark;
      else if (mark?.startsWith(fence)) fence = undefined;
      return isCode ? spaces(line) : line;
    })
    .replace(/<!--.*?(?:-->|$)/gs, spaces);
}

function roleOf(line: string, following: string): Block["kind"] | "heading" | "gap" {
  if (!/[\p{L}\p{N}]/u.test(line) || TAG.test(line)) return "gap";
  if (MARKER.test(line)) return "item";
  // A table's header, like an underlined heading, stands above a ruler.
  const isUnderlined = RULER.test(following) && !/[.!?]$/.test(line);
  if (HEADING.test(line) || isUnderlined) return "heading";
  return ROW.test(line) ? "row" : "paragraph";
}

function continues(open: Block, line: Line, text: string): boolean {
  if (open.kind !== "item") return open.kind === "paragraph";
  const isUnfinished = !/[.!?]/.test(text[open.body.end - 1] ?? "");
  return /^\s/.test(line.text) || (isUnfinished && /^\p{Ll}/u.test(line.text));
}

function withNestedItems(blocks: Block[], text: string): Block[] {
  const indent = ({ lines, body }: Block): number => text.slice(lines.start, body.end).search(/\S/);
  const parents: Block[] = [];
  for (const block of blocks) {
    const isOutside = (parent: Block): boolean =>
      indent(block) <= indent(parent) || block.section !== parent.section;
    const first = parents.findIndex(isOutside);
    if (first >= 0) parents.length = first;
    for (const parent of parents) parent.lines.end = block.lines.end;
    if (block.kind === "item") parents.push(block);
  }
  return blocks;
}
