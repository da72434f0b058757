import { isJsonObject, type Json, pointerTokens, valueAt } from "@plumbline/contracts";
import { textAt } from "../json-text.js";
import type { StreamEvent } from "./events.js";
import { isAside, isEndMark, isNamedEnd, isOfKind, isReasoning } from "./kinds.js";

/** Where the events of well-known services, and of most home-made ones, hold their text. */
const USUAL_PLACES = [
  "/choices/0/delta/content", // OpenAI's chat completions
  "/choices/0/delta/refusal",
  "/choices/0/text",
  "/delta/text", // Anthropic
  "/candidates/0/content/parts", // Gemini
  "/message/content", // Ollama
  "/response",
  "/delta/message/content/text", // Cohere
  "/token/text", // Text Generation Inference
  "/delta", // OpenAI's responses, the AI SDK, AG-UI
  "/textDelta",
  "/delta/content",
  "/answer", // Dify
  "/token",
  "/content",
  "/text",
  "/chunk",
].map(pointerTokens);
/** Two shorter pieces, such as "1" and "10", may begin alike by chance. */
const TELLING_LENGTH = 4;

/** The answer that lies at `tokens` in a stream's events, if any event has it. */
export function joinAt(events: StreamEvent[], tokens: string[]): string | undefined {
  const holding = answering(events).filter(({ json }) => (valueAt(json, tokens) ?? null) !== null);
  const chosen = withoutAsides(holding);
  if (chosen.length === 0) return undefined;
  const textOf = ({ data }: StreamEvent): string => textAt(data, tokens) ?? "";
  if (piecesAt(chosen, tokens).length === 0) return chosen.map(textOf).join("\n");
  // A value that is no text follows the text, where it splits no word.
  const others = chosen.filter((event) => piecesAt([event], tokens).length === 0).map(textOf);
  const filled = others.filter((text) => !/^[[{][\]}]$/.test(text));
  return [join(piecesAt(chosen, tokens)), ...filled].join("\n");
}

/** The answer of a stream in a usual shape. `undefined`: where its text lies is not certain. */
export function joinUsual(events: StreamEvent[]): string | undefined {
  const all = answering(events);
  const chosen = withoutAsides(all);
  const running = all.length === 1 ? all : chosen.filter((event) => !isNamedEnd(event));
  if (isPlain(running)) return joinPlain(running);

  const structured = chosen.filter(isStructured);
  const texts = USUAL_PLACES.map((tokens) => piecesAt(structured, tokens))
    .filter((pieces) => pieces.length > 0)
    .map(join);
  const sentences = running.filter((event) => !isStructured(event) && /\S\s+\S/.test(event.data));
  const [longest] = texts.toSorted((a, b) => b.length - a.length);
  if (longest !== undefined) {
    // A closing event may repeat the answer in another place. Other text could be the answer.
    const isAll = sentences.length === 0 && texts.every((text) => longest.includes(text.trim()));
    return isAll ? longest : undefined;
  }
  if (chosen.some(isFromModel)) return "";
  // One event splits no word.
  return all.length > 1 ? undefined : (chosen[0]?.data ?? "");
}

/** A piece of plain text, such as `[1]`, may happen to be JSON. */
function isPlain(events: StreamEvent[]): boolean {
  const structured = events.filter(isStructured);
  const objects = structured.filter(({ data }) => data.includes('":'));
  return structured.length * 2 < events.length && objects.length < 2;
}

function isStructured({ json }: StreamEvent): boolean {
  return typeof json === "object" && json !== null;
}

/**
 * Leaves out reasoning, text that moderation replaced, and further choices, whose pieces would land
 * inside the first one's words.
 */
function answering(events: StreamEvent[]): StreamEvent[] {
  const replacement = events.findLastIndex((event) => isOfKind(event, /^message_replace$/));
  return events
    .slice(Math.max(replacement, 0))
    .filter(
      (event) =>
        !isEndMark(event.data) &&
        !isReasoning(event) &&
        !valueAt(event.json, ["choices", "0", "index"]),
    );
}

/** An event that is named as an aside holds the answer only where no other does. */
function withoutAsides(events: StreamEvent[]): StreamEvent[] {
  const others = events.filter((event) => !isAside(event));
  return others.length > 0 ? others : events;
}

function joinPlain(events: StreamEvent[]): string {
  const isQuoted = events.every(({ json }) => typeof json === "string");
  return join(events.map(({ data, json }) => (isQuoted ? String(json) : data)));
}

function piecesAt(events: StreamEvent[], tokens: string[]): string[] {
  return events.flatMap(({ json }) => {
    const value = valueAt(json, tokens);
    const holder = valueAt(json, tokens.slice(0, -1));
    if (typeof value === "string") return isHidden(holder) ? "" : value;
    return Array.isArray(value) ? (textOfParts(value) ?? []) : [];
  });
}

function textOfParts(parts: Json[]): string | undefined {
  const texts = parts.map((part) => (isHidden(part) ? "" : valueAt(part, ["text"])));
  const found = texts.filter((text) => typeof text === "string");
  return found.length > 0 ? found.join("") : undefined;
}

/** A part that is reasoning, or a token such as `</s>`. */
function isHidden(part: Json | undefined): boolean {
  if (!isJsonObject(part)) return false;
  return part.thought === true || part.type === "thinking" || part.special === true;
}

/** In a model's own protocol, no text means that it wrote none, as when it calls a tool. */
function isFromModel(event: StreamEvent): boolean {
  const parts = [
    ["choices", "0", "delta"],
    ["candidates", "0"],
  ];
  return (
    isOfKind(event, /^(?:message[_-]start|response\.created|start-step)$/) ||
    parts.some((tokens) => isJsonObject(valueAt(event.json, tokens)))
  );
}

/** Some services send all the text so far in each event, and some repeat it in their last. */
function join(all: string[]): string {
  const pieces = all.filter((piece) => piece !== "");
  if (isEndMark(pieces.at(-1) ?? "")) pieces.pop();
  const [first = "", last = ""] = [pieces[0], pieces.at(-1)];
  const before = pieces.slice(0, -1).join("");
  const grows =
    last.length > first.length &&
    pieces.every((piece, index) => piece.startsWith(pieces[index - 1] ?? ""));
  const isTelling = pieces.length > 2 || first.length >= TELLING_LENGTH;
  // The repeat may be trimmed, or have citations added.
  const soFar = before.trim();
  const repeats =
    last === before || (soFar.length >= TELLING_LENGTH && last.trim().startsWith(soFar));
  return isTelling && (grows || (repeats && pieces.length > 2)) ? last : before + last;
}
