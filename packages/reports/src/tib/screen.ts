import type { Closing, View } from "@plumbline/display";

/** What a command shows when its work is done, in this order. */
export type Screen = {
  details?: View;
  /** What was asked for, which belongs on stdout. */
  answer?: View;
  closing: Closing;
};

export function warnings(notes: Iterable<string>): View {
  return Array.from(notes, (warning) => ({ warning }));
}
