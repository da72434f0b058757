// A program of its own, which loads one JavaScript or TypeScript file of checks and answers calls to
// them. `functions/script-process.ts` starts it, and has the protocol.
import { createRequire } from "node:module";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import type { CheckFunction } from "@plumbline/contracts";
import { callFunction, show } from "./functions/answer.js";

Error.stackTraceLimit = 200;
const [path = ""] = process.argv.splice(2);
const { stringify, parse } = JSON;
const channel = new Socket({ fd: 3 }).on("close", () => process.exit());

const exported = await load().catch((error: unknown) => {
  // Node gives the place of a module's syntax error only when nothing catches it.
  if (error instanceof SyntaxError) throw error;
  process.stderr.write(show(error));
  process.exit(1);
});
// The exports of CommonJS are its default one.
const functions = new Map(
  Object.entries({ ...Object(exported.default), ...exported }).filter(
    (entry): entry is [string, CheckFunction] => typeof entry[1] === "function",
  ),
);
const paths = Object.keys(createRequire(path).cache).filter((one) => !isOurs(one));
send({ id: 0, status: "loaded", functions: [...functions.keys()], paths });

for await (const line of createInterface({ input: channel })) {
  const { id, name, argument } = parse(line);
  send({ id, ...(await callFunction(functions.get(name) as CheckFunction, argument)) });
}

async function load(): Promise<Record<string, unknown>> {
  if (!/\.[cm]?ts$/.test(path)) return import(pathToFileURL(path).href);
  const { createJiti } = await import("jiti/static");
  return createJiti(path, { fsCache: false, tsconfigPaths: true }).import(path);
}

function isOurs(file: string): boolean {
  return pathToFileURL(file).href.startsWith(new URL(".", import.meta.url).href);
}

function send(message: object): void {
  channel.write(`${stringify(message)}\n`);
}
