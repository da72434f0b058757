import { appendFileSync, closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import { createRedactor } from "@plumbline/io";
import type { Task } from "../data/task.js";

const MAX_STDERR_BYTES = 64 * 2 ** 20;
/** Longer than a key in any of its spellings. */
const HELD_BYTES = 2 ** 14;
const TAIL_BYTES = 2 ** 14;

/** `stdout` and `error` exist only for a task whose last attempt failed. */
export type Logs = { stderr: string; stdout: string; error: string };

export function logsOf(folder: string, task: Task): Logs {
  const path = (name: string): string => join(folder, "logs", `${task.task_id}.${name}.txt`);
  return { stderr: path("stderr"), stdout: path("stdout"), error: path("error") };
}

/** Takes the keys out of output that need not be UTF-8, and leaves every other byte as it was. */
export function keyRemover(keys: readonly string[]): (output: Buffer) => Buffer {
  // A log is written line by line, and a private key has many lines.
  const lines = keys.flatMap((key) => key.split(/\r?\n/)).filter(({ length }) => length >= 16);
  const { text } = createRedactor(
    [...keys, ...lines].flatMap((key) => [key, Buffer.from(key).toString("latin1")]),
  );
  return (output) => Buffer.from(text(output.toString("latin1")), "latin1");
}

export type Log = {
  write(chunk: Buffer): void;
  close(): void;
  /** The end of what was written. */
  tail(): string;
};

/** Written as each line ends, since an agent runs for minutes and a key may come in two chunks. */
export function openLog(path: string, withoutKeys: (output: Buffer) => Buffer): Log {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, "w");
  let room = MAX_STDERR_BYTES;
  let pending: Buffer = Buffer.of();
  let tail: Buffer = Buffer.of();

  function append(bytes: Buffer): void {
    tail = Buffer.concat([tail, bytes]).subarray(-TAIL_BYTES);
    try {
      if (room > 0) appendFileSync(descriptor, bytes.subarray(0, room));
      room -= bytes.length;
    } catch {
      // Losing the end of a log is better than losing the agent's work.
      room = 0;
    }
  }

  return {
    write(chunk) {
      if (room <= 0) return;
      const clean = withoutKeys(Buffer.concat([pending, chunk]));
      const lineEnd = Math.max(clean.lastIndexOf("\n"), clean.lastIndexOf("\r")) + 1;
      const end = Math.max(lineEnd, clean.length - HELD_BYTES);
      append(clean.subarray(0, end));
      pending = clean.subarray(end);
    },
    close(): void {
      append(pending);
      closeSync(descriptor);
    },
    tail: () => tail.toString(),
  };
}
