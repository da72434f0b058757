import { REDACTED } from "@plumbline/io";
import { withStandInPaths } from "@plumbline/targets";

/** Whether anything in a stored value stands in for a secret or a path. */
export function showsRedaction(stored: object): boolean {
  return withStandInPaths(stored) !== stored || JSON.stringify(stored).includes(REDACTED);
}
