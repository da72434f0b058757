import { parseJsonOrNothing } from "./json-or-nothing.js";

const NAMES = "think|thinking|thought|reasoning|seed:think";
const OPENING = String.raw`<(?:${NAMES})(?: [^<>\n]{1,200})?>|\[THINK\]|◁think▷|<\|channel>thought`;
const CLOSING = String.raw`</(?:${NAMES})>|\[/THINK\]|◁/think▷|<channel\|>`;
/** The patterns of the tags around a model's reasoning. */
export const REASONING_TAGS: { opening: string; closing: string } = {
  opening: OPENING,
  closing: CLOSING,
};

const CODE = "```[^]*?```|`[^`\\n]+`";
const CODE_OR_TAG = new RegExp(`${CODE}|(?<opening>${OPENING})|(?<closing>${CLOSING})`, "gi");
const END_OF_BLOCK = new RegExp(`(?<!\`)(?:${CLOSING})|(?:${CLOSING})(?!\`)`, "gi");

/** How much text on each side of a tag tells whether a sentence is speaking of it. */
const CONTEXT_CHARS = 16;
const NAMED_AS_A_TAG = /^(?: (?:tags?|tokens?|blocks?|elements?|is|and|or)\b|(?:\.{3}|…)<\/)/;

/** gpt-oss, from a server that does not parse its format. The template may hold the first header. */
const HARMONY_START = /^\s*<\|(?:start|channel)\|>|<\|end\|>\s*<\|start\|>assistant<\|channel\|>/;
const HARMONY_FINAL =
  /<\|channel\|>final\b[^\n]{0,80}?<\|message\|>(.*?)(?=<\|(?:end|return)\|>|$)/gs;
/** The same, once a server has dropped the special tokens. */
const BARE_HARMONY = /^\s*analysis.*?assistantfinal/s;
/** As `ollama run` prints it. */
const OLLAMA_THINKING = /^\s*Thinking\.{3}\r?\n.*?\n\.{3}done thinking\./s;

type Tag = { start: number; end: number; opens: boolean };

/**
 * A model's text without its reasoning: `<think>` blocks and their like, closed or not, all before
 * a closing tag that the chat template opened, and every harmony channel but the final one.
 * A tag that the text only speaks of stays, as does one in code or JSON.
 *
 * @example
 * withoutReasoning("<think>Oslo? No.</think>\nBergen"); // "Bergen"
 * withoutReasoning("Wrap it in <think> tags."); // unchanged
 */
export function withoutReasoning(text: string): string {
  const answer = finalChannel(text) ?? withoutBlocks(text);
  return answer === text || parseJsonOrNothing(text) !== undefined ? text : answer.trim();
}

/**
 * Whether a text has a mark of reasoning that only a model writes. An application's output may
 * well have a `<reasoning>` element of its own.
 */
export function hasReasoningMark(text: string): boolean {
  return /<\/?(?:seed:)?think(?:ing)?>|\[\/?THINK\]|◁\/?think▷|<\|channel\|?>|assistantfinal|\.{3}done thinking\./i.test(
    text,
  );
}

function finalChannel(text: string): string | undefined {
  const start = HARMONY_START.exec(text);
  if (start && !text.slice(0, start.index).includes("<|")) {
    return [...text.matchAll(HARMONY_FINAL)].map(([, message]) => message).join("\n");
  }
  const analysis = (BARE_HARMONY.exec(text) ?? OLLAMA_THINKING.exec(text))?.[0];
  return analysis && text.slice(analysis.length);
}

function withoutBlocks(text: string): string {
  let kept = "";
  let from = 0;
  /** A closing tag after an opening one that stayed belongs to it, and stays too. */
  let depth = 0;
  for (let tag = nextTag(text, 0); tag; tag = nextTag(text, Math.max(from, tag.end))) {
    const { start, end, opens } = tag;
    const after = text.slice(end, end + CONTEXT_CHARS);
    if (depth > 0) depth += opens ? 1 : -1;
    else if (!opens) {
      if (endsReasoning(text.slice(0, start).slice(-CONTEXT_CHARS), after))
        [kept, from] = ["", end];
    } else if (opensBlock(text.slice(start, end), text.slice(from, start), after)) {
      kept += text.slice(from, start);
      from = endOfBlock(text, end);
    } else depth = 1;
  }
  return kept + text.slice(from);
}

/** The next tag outside code. */
function nextTag(text: string, from: number): Tag | undefined {
  CODE_OR_TAG.lastIndex = from;
  for (let mark = CODE_OR_TAG.exec(text); mark; mark = CODE_OR_TAG.exec(text)) {
    const { opening, closing } = mark.groups ?? {};
    if (opening || closing)
      return { start: mark.index, end: CODE_OR_TAG.lastIndex, opens: !closing };
  }
  return undefined;
}

/** Past an answer's start, `<reasoning>` is part of a format that the prompt asked for. */
function opensBlock(tag: string, before: string, after: string): boolean {
  if (NAMED_AS_A_TAG.test(after)) return false;
  if (!/\S/.test(before)) return true;
  return /think/i.test(tag) && /(?:[.!?。]|[^:>\s]\s*\n)\s*$/.test(before.slice(-CONTEXT_CHARS));
}

function endsReasoning(before: string, after: string): boolean {
  if (NAMED_AS_A_TAG.test(after)) return false;
  if (/^\s*\n\s*\S/.test(after)) return true;
  const isQuoted = /["'“‘(*]$/.test(before) && /^["'”’)*]/.test(after);
  const isInSentence = /[\p{L},:] $/u.test(before) && /^(?: \p{Ll}|[.,;:!?)]|\s*$)/u.test(after);
  return !isQuoted && !isInSentence;
}

function endOfBlock(text: string, start: number): number {
  END_OF_BLOCK.lastIndex = start;
  return END_OF_BLOCK.test(text) ? END_OF_BLOCK.lastIndex : text.length;
}
