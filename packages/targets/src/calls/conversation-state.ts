/** What lasts from the first turn of a conversation to its end, such as cookies or a server. */
export class ConversationState {
  readonly #values = new Map<object, unknown>();
  readonly #closers: (() => Promise<unknown>)[] = [];

  /** The value that the conversation keeps under `key`, which `open` makes the first time. */
  get<T>(key: object, open: () => T): T {
    if (!this.#values.has(key)) this.#values.set(key, open());
    return this.#values.get(key) as T;
  }

  onClose(close: () => Promise<unknown>): void {
    this.#closers.push(close);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#closers.splice(0).map((close) => close()));
  }
}
