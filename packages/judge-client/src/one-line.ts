import { excerpt } from "@plumbline/display";

/** Another program's words, fit for a message of ours that a user may print as it is. */
export function oneLine(text: string): string {
  return excerpt(text.replace(/\p{Cc}/gu, " "), 400);
}
