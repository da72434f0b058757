// What a corpus has for each row is kept outside the JavaScript heap, since the garbage collector
// lets that heap grow to four times what is in use.

/** A growing list of 32-bit integers. */
export class IntList {
  #items = new Int32Array(64);
  length = 0;

  push(item: number): void {
    if (this.length === this.#items.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.#items);
      this.#items = larger;
    }
    this.#items[this.length++] = item;
  }

  at(index: number): number | undefined {
    return index < this.length ? this.#items[index] : undefined;
  }

  toArray(): Int32Array {
    return this.#items.subarray(0, this.length);
  }
}

/** A growing list of short texts. */
export class TextList {
  #bytes = Buffer.alloc(1024);
  readonly #ends = new IntList();

  get length(): number {
    return this.#ends.length;
  }

  push(text: string): void {
    const start = this.#ends.at(this.length - 1) ?? 0;
    const end = start + Buffer.byteLength(text);
    if (end > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], Math.ceil(end * 1.5));
    this.#bytes.write(text, start);
    this.#ends.push(end);
  }

  at(index: number): string {
    return this.#bytes.toString("utf8", this.#ends.at(index - 1) ?? 0, this.#ends.at(index) ?? 0);
  }
}
