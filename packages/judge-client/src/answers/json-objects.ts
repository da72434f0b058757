import { nestsTooDeeply, parseJsonOrNothing, REASONING_TAGS } from "@plumbline/io";

export type Candidate = { source: string; value: unknown };

const OPENING = `${REASONING_TAGS.opening}|<\\|channel\\|>(?:analysis|commentary)`;
const CLOSING = `${REASONING_TAGS.closing}|<\\|channel\\|>final|assistantfinal`;
const BRACE_OR_TAG = new RegExp(`[{}]|${OPENING}|(?<closing>${CLOSING})`, "g");
const END_OF_REASONING = new RegExp(CLOSING, "g");

/** The JSON values that a reply offers as its answer: itself, or its outermost objects. */
export function findCandidates(reply: string): Candidate[] {
  const whole = parseCandidate(reply.trim());
  return whole ? [whole] : new ObjectScanner(reply).scan();
}

/** `JSON.parse` keeps the last of two equal keys, which would be choosing by position. */
export function structureProblem({ source, value }: Candidate): string | undefined {
  if (nestsTooDeeply(value)) return "the JSON nests too deeply";
  let colons = 0;
  for (let index = 0; index < source.length; index += 1) {
    if (source[index] === '"') index = closingQuote(source, index);
    else if (source[index] === ":") colons += 1;
  }
  return colons === countKeys(value) ? undefined : "a JSON object repeats a key";
}

/** Walks the prose once. A tag inside a valid object is data, and an object inside tags a draft. */
class ObjectScanner {
  readonly #text: string;

  #found: Candidate[] = [];
  /** How many objects came before the first broken one. */
  #beforeBreak: number | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  scan(): Candidate[] {
    for (let mark = this.#next(BRACE_OR_TAG, 0); mark; ) {
      mark = this.#next(BRACE_OR_TAG, this.#pass(mark));
    }
    return this.#found;
  }

  /** Handles one brace or tag, and returns where to go on. */
  #pass({ 0: mark, index: start, groups }: RegExpExecArray): number {
    if (mark === "{") return this.#passObject(start);
    if (mark === "}") {
      // An unescaped quote made a broken object seem to end early: what followed was inside it.
      this.#found.length = this.#beforeBreak ?? this.#found.length;
    } else if (groups?.closing) {
      this.#found = [];
      this.#beforeBreak = undefined;
    } else {
      const end = this.#next(END_OF_REASONING, start);
      return end ? end.index + end[0].length : this.#text.length;
    }
    return start + mark.length;
  }

  #passObject(start: number): number {
    const source = this.#text.slice(start, objectEnd(this.#text, start));
    const candidate = parseCandidate(source);
    if (candidate) {
      this.#found.push(candidate);
      return start + source.length;
    }
    this.#beforeBreak ??= this.#found.length;
    // An unmatched brace in the reasoning must not swallow the tag that ends it.
    const lastTag = [...source.matchAll(END_OF_REASONING)].at(-1);
    return start + (lastTag?.index ?? source.length);
  }

  #next(pattern: RegExp, from: number): RegExpExecArray | null {
    pattern.lastIndex = from;
    const match = pattern.exec(this.#text);
    // `matchAll` starts from wherever a pattern was left.
    pattern.lastIndex = 0;
    return match;
  }
}

function parseCandidate(source: string): Candidate | undefined {
  const value = parseJsonOrNothing(source);
  return value === undefined ? undefined : { source, value };
}

function objectEnd(text: string, start: number): number {
  let depth = 0;
  for (let index = start; index < text.length; index += 1) {
    if (text[index] === '"') index = closingQuote(text, index);
    else if (text[index] === "{") depth += 1;
    else if (text[index] === "}" && --depth === 0) return index + 1;
  }
  return text.length;
}

function closingQuote(text: string, opening: number): number {
  let index = opening + 1;
  while (index < text.length && text[index] !== '"') index += text[index] === "\\" ? 2 : 1;
  return index;
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const children = Object.values(value);
  const own = Array.isArray(value) ? 0 : children.length;
  return children.reduce((sum: number, child) => sum + countKeys(child), own);
}
