import type { Span } from "./span.js";

/** So many of a trace's latest chats are tried as the start of a new one. */
const CHATS_COMPARED = 4;

/** The spans of a trace, which may lie anywhere in the file. */
export class Trace {
  readonly spans = new Map<string, Span>();
  /** Whether it has a call to a model or an agent. */
  isCase = false;
  readonly #chats: { text: string }[] = [];

  /** An exporter that retries sends a span again. */
  add(span: Span): void {
    const twin = this.spans.get(span.id);
    if (!twin || span.end > twin.end) this.spans.set(span.id, span);
    this.isCase ||= span.kind === "model" || span.kind === "agent";
  }

  /** An agent sends its whole chat with each call, so one text serves all that it starts with. */
  keepHistory(history: string): () => string {
    const [body, closing] = [history.slice(0, -1), history.charAt(history.length - 1)];
    const { length } = body;
    const kept = this.#chats
      .slice(-CHATS_COMPARED)
      .find(({ text }) => text.startsWith(body) || body.startsWith(text));
    const chat = kept ?? { text: body };
    if (!kept) this.#chats.push(chat);
    else if (length > chat.text.length) chat.text = body;
    return startOf(chat, length, closing);
  }
}

/** Made apart from `keepHistory`, so that it holds none of the texts there. */
function startOf(chat: { text: string }, length: number, closing: string): () => string {
  return () => chat.text.slice(0, length) + closing;
}
