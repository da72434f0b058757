import { sumBy } from "@plumbline/helpers";
import { countPieces, fillsAContext, isTooFewTokens } from "./transports/cut-prompt.js";
import { textOf } from "./transports/tool-calls.js";
import type { Message } from "./types.js";

const PADDING = `\n${"padding ".repeat(48)}\n`;
const SHORT_PROMPT: Message[] = [{ role: "user", content: "Hello." }];
/** A server that cuts may come out a few tokens apart each time. */
const JITTER = 16;
/** Prompts this near in size and equal in count were both cut, or neither was. */
const ALIKE = 1.25;
const USUAL_BYTES_PER_TOKEN = 4.1;

type Size = { bytes: number; pieces: number };

/** A prompt, and the tokens that the server says it read of it. */
type CountedPrompt = {
  messages: readonly Message[];
  count: number;
  /** For a repair, the count of the prompt that it continues. */
  earlierCount?: number;
};

/** Has the server count a prompt's tokens: Infinity if it finds them too many, nothing if it fails. */
type Counter = (messages: readonly Message[]) => Promise<number | undefined>;

/**
 * Finds out whether a server cut a prompt, without knowing its tokenizer: the prompt is sent again
 * with padding, and a count that does not rise has hit the window.
 */
export class ContextWindow {
  /** By count, the prompts that were probed. */
  readonly #probed = new Map<number, (Size & { wasCut: boolean })[]>();
  /** False for a server that reports one number whatever it is sent. */
  #countsAreReal: boolean | undefined;
  /** The first count that suited its prompt. */
  #plausibleCount: number | undefined;

  /** Whether the count is one that a cut would give. Few are, so few prompts cost a probe. */
  mayHaveCut(prompt: CountedPrompt): boolean {
    return this.#isUnusuallyLow(prompt) || isAtWindowSize(prompt) || mayLackMessages(prompt);
  }

  /** Nothing, if the server would not count. */
  async hasCut({ messages, count }: CountedPrompt, counter: Counter): Promise<boolean | undefined> {
    if (this.#countsAreReal === false) return false;
    const size = { bytes: countBytes(messages), pieces: countPieces(messages) };
    const known = this.#probed.get(count)?.find((other) => areAlike(size, other));
    if (known) return known.wasCut;

    const padded = await counter(withPadding(messages));
    if (padded === undefined) return undefined;
    // A count that falls far shows that only the padded prompt was too long.
    const isStuck = padded <= count && padded >= count - JITTER;
    const wasCut = isStuck && (await this.#isReal(count, counter));
    if (wasCut === undefined) return undefined;
    this.#probed.set(count, [...(this.#probed.get(count) ?? []), { ...size, wasCut }]);
    return wasCut;
  }

  /** A count too low for its prompt is no placeholder if the server has given a likely one too. */
  #isUnusuallyLow({ messages, count }: CountedPrompt): boolean {
    if (count === 0 || count === this.#plausibleCount) return false;
    if (isTooFewTokens(messages, count)) return this.#plausibleCount !== undefined;
    this.#plausibleCount ??= count;
    return false;
  }

  /** A placeholder does not rise either. Nobody would pick a binary window's size for one. */
  async #isReal(count: number, counter: Counter): Promise<boolean | undefined> {
    const hasVaried = (this.#plausibleCount ?? count) !== count;
    if (this.#countsAreReal || hasVaried || isBinaryWindow(count)) return true;
    const short = await counter(SHORT_PROMPT);
    if (short !== undefined) this.#countsAreReal = short !== count;
    return this.#countsAreReal;
  }
}

export function isAtWindowSize({ messages, count }: CountedPrompt): boolean {
  if (isBesideWindow(count) && countBytes(messages) > count * USUAL_BYTES_PER_TOKEN) return true;
  // A token takes at least a byte, so a shorter prompt had nothing to lose.
  return (isBinaryWindow(count) || isDecimalWindow(count)) && countBytes(messages) > count;
}

/** Ollama cuts to half of its window, and two or three tokens more. */
function isBinaryWindow(count: number): boolean {
  return count > 1000 && (fillsAContext(count) || [2, 3].includes(count % 512));
}

function isDecimalWindow(count: number): boolean {
  return count > 1000 && ((count + 1) % 1000 <= 1 || count % 500 === 2);
}

/** A server may keep or reserve a few tokens. Too many honest counts lie here to probe them all. */
function isBesideWindow(count: number): boolean {
  const offset = count - 2 ** Math.round(Math.log2(count));
  return count > 2000 && offset >= -8 && offset <= 16;
}

/** Ollama first drops a chat's early messages whole, which can leave any count. */
function mayLackMessages({ messages, count, earlierCount = Infinity }: CountedPrompt): boolean {
  return isChat(messages) && count < earlierCount && count < countPieces(messages);
}

function isChat(messages: readonly Message[]): boolean {
  return messages.filter(({ role }) => role !== "system").length > 1;
}

/**
 * A chat is padded in the message that is dropped first. Otherwise the system text takes it, since
 * a gateway may read the user's message as data.
 */
function withPadding(messages: readonly Message[]): Message[] {
  const padded = isChat(messages) ? messages.find(({ role }) => role !== "system") : messages[0];
  return messages.map((message) => {
    if (message !== padded) return message;
    const { role, content } = message;
    return { ...message, content: role === "system" ? content + PADDING : PADDING + content };
  });
}

function countBytes(messages: readonly Message[]): number {
  return sumBy(messages, (message) => Buffer.byteLength(textOf(message)));
}

function areAlike(a: Size, b: Size): boolean {
  const isNear = (x: number, y: number): boolean => Math.max(x, y) <= Math.min(x, y) * ALIKE;
  return isNear(a.bytes, b.bytes) && isNear(a.pieces, b.pieces);
}
