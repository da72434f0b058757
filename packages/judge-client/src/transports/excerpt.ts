import { excerpt as startOf } from "@plumbline/display";

/** Another program's words, fit for a message of ours that a user may print as it is. */
export function excerpt(text: string): string {
  return startOf(text.replace(/\p{Cc}/gu, " "), 400);
}
