/** A list of short texts in one buffer. A million strings would take several times the memory. */
export class TextList {
  #bytes = Buffer.alloc(1024);
  readonly #ends: number[] = [];

  get length(): number {
    return this.#ends.length;
  }

  push(text: string): void {
    const start = this.#ends.at(-1) ?? 0;
    const end = start + Buffer.byteLength(text);
    if (end > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], Math.ceil(end * 1.5));
    this.#bytes.write(text, start);
    this.#ends.push(end);
  }

  at(index: number): string {
    return this.#bytes.toString("utf8", this.#ends[index - 1] ?? 0, this.#ends[index] ?? 0);
  }
}
