import { on } from "node:events";
import { emitKeypressEvents, type Key } from "node:readline";
import { createTerminal, type View } from "@plumbline/display";
import type { Screen } from "@plumbline/reports";

/** The alternate screen, a hidden cursor, and pasted text marked as such. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?2004h";
const LEAVE = "\x1b[?2004l\x1b[?25h\x1b[?1049l";

const { stdin, stderr, env } = process;

export function hasScreen(): boolean {
  return stdin.isTTY === true && stderr.isTTY === true && env.TERM !== "dumb";
}

/**
 * Draws on stderr, which leaves stdout to `--json`. Gives the terminal back as it was, however
 * `use` or the process ends.
 */
export async function withScreen(
  signal: AbortSignal,
  use: (screen: Screen) => Promise<void>,
): Promise<void> {
  const onResize = (): void => void stdin.emit("keypress", "", { name: "resize" });
  const restore = (): void => {
    process.off("exit", restore);
    stderr.off("resize", onResize);
    stderr.write(LEAVE);
    stdin.setRawMode(false).pause();
  };
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  process.on("exit", restore);
  stderr.on("resize", onResize).write(ENTER);
  try {
    await use({ size, render, draw, keys: keysUntil(signal) });
  } finally {
    restore();
  }
}

function size(): { rows: number; columns: number } {
  return { rows: stderr.rows || 24, columns: stderr.columns || 80 };
}

function render(view: View): string[] {
  let text = "";
  const write = (more: string): string => (text += more);
  const page = { write, isTTY: true, columns: size().columns - 1 };
  createTerminal({ stdout: page, stderr: page, env }).out.show(view);
  return text.split("\n").slice(0, -1);
}

function draw(lines: readonly string[]): void {
  stderr.write(`\x1b[H${lines.slice(-size().rows).join("\x1b[K\r\n")}\x1b[J`);
}

async function* keysUntil(signal: AbortSignal): AsyncIterable<string> {
  // Every digit in an accidental paste would otherwise be saved as a label.
  let isPasting = false;
  for await (const [text, key] of on(stdin, "keypress", { signal, close: ["end"] })) {
    const { name = text, ctrl, meta }: Key = key;
    if (name === "paste-start" || name === "paste-end") isPasting = name === "paste-start";
    else if (!isPasting && !meta) yield ctrl ? `ctrl-${name}` : name;
  }
}
