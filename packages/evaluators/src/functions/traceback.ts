import { dirname, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { SCRIPT_HOST } from "../script-host-path.js";

const RUNTIME_LINES = [
  /^\s+at (?:.* \()?(?:async )?node:/,
  /^\s+File "<(?:string|frozen .*)>", line \d+,? in (?:load|call|get|serve|wait_for|<module>|_\w+)$/,
  // The interrupt was ours, to learn where a function hung.
  /^(?:Node\.js v\d|KEYBOARD_INTERRUPT: )/,
];

/** A traceback with every line of the user's, and without the frames of what called their code. */
export function usersPart(traceback: string, folder: string): string {
  const ours = [
    dirname(SCRIPT_HOST),
    pathToFileURL(dirname(SCRIPT_HOST)).href,
    "/node_modules/jiti/",
  ];
  const isOurs = (line: string): boolean =>
    RUNTIME_LINES.some((pattern) => pattern.test(line)) ||
    (/^\s+at /.test(line) && ours.some((path) => line.includes(path)));
  // The last frame of an error with properties opens their braces.
  const lines = traceback
    .split("\n")
    .flatMap((line) => (isOurs(line) ? (line.match(/\{$/) ?? []) : line));
  return [pathToFileURL(folder + sep).href, folder + sep]
    .reduce((text, prefix) => text.replaceAll(prefix, ""), lines.join("\n"))
    .replace(/^\n+/, "")
    .trimEnd();
}
