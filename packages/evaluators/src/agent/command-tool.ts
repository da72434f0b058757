import {
  bodyOf,
  createCallInputs,
  type DeclaredEndpoint,
  isJsonObject,
  type Json,
  type JsonObject,
  type KeyedShape,
} from "@plumbline/contracts";
import * as z from "zod";
import type { ToolKind } from "./tool.js";

const Input = z.object({
  arguments: z.array(z.string()).min(1).describe("The command line as words, executable first"),
  stdin: z.string().optional().describe("Text for the command's standard input"),
});

type Words = { options: [string, Json][]; positionals: string[] };

export const commandTool: ToolKind<z.infer<typeof Input>> = {
  input: Input,

  describe: (operations) =>
    `Runs a command, without a shell. Commands: ${operations.map((one) => commandOf(one).join(" ")).join("; ")}.`,

  read({ arguments: words, stdin }, operations) {
    const [operation] = operations
      .filter((one) => commandOf(one).every((word, position) => words[position] === word))
      .sort((a, b) => commandOf(b).length - commandOf(a).length);
    const command = operation ? commandOf(operation) : words.slice(0, 1);
    const shapes = operation?.requestShape ?? {};
    const { options, positionals } = splitWords(words.slice(command.length), shapes.option);
    const option = Object.fromEntries(options);
    if (Object.keys(option).length < options.length) return "an option may be given only once";

    const names = declaredKeys(shapes.argument);
    const argument = Object.fromEntries(
      positionals.map((word, position) => {
        const name = names[position] ?? `extra-${position + 1}`;
        return [name, typed(word, name, shapes.argument)];
      }),
    );
    const isDeclared =
      positionals.length <= names.length &&
      options.every(([name]) => declaredKeys(shapes.option).includes(name));
    const [executable = "", ...subcommandPath] = command;
    const inputs = createCallInputs({
      option: options.length > 0 ? option : null,
      argument: positionals.length > 0 ? argument : null,
      stdin: stdin === undefined ? null : recordedStdin(stdin, shapes.stdin),
    });
    return {
      call: { address: { kind: "cli", executable, subcommandPath }, inputs, stdinText: stdin },
      operation: isDeclared ? operation : undefined,
      sent: {
        command: command.join(" "),
        options: option,
        arguments: argument,
        stdin: stdin ?? null,
      },
    };
  },

  show: ({ exitCode, stdout, stderr, artifacts }) => ({ exitCode, stdout, stderr, artifacts }),
};

function commandOf({ address }: DeclaredEndpoint): string[] {
  return address.kind === "cli" ? [address.executable, ...address.subcommandPath] : [];
}

function declaredKeys(shape: KeyedShape | undefined): string[] {
  return [...new Set([...(shape?.requiredKeys ?? []), ...(shape?.permittedKeys ?? [])])];
}

function splitWords(words: string[], shape: KeyedShape | undefined): Words {
  const split: Words = { options: [], positionals: [] };
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    const [, name, attached] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) {
      split.positionals.push(word);
      continue;
    }
    const takesValue = declaredKeys(shape).includes(name) && shape?.types[name] !== "boolean";
    const value = attached ?? (takesValue ? rest.shift() : undefined);
    split.options.push([name, value === undefined ? true : typed(value, name, shape)]);
  }
  split.positionals.push(...rest);
  return split;
}

/** A declared number is recorded as one, so that it matches the same input from a plan step. */
function typed(word: string, name: string, shape: KeyedShape | undefined): Json {
  const isNumber = shape?.types[name] === "number" && JSON.stringify(Number(word)) === word;
  return isNumber && word !== "null" ? Number(word) : word;
}

function recordedStdin(text: string, shape: KeyedShape | undefined): JsonObject {
  const body = bodyOf(text);
  if (body.kind === "json" && isJsonObject(body.value)) return body.value;
  const [only, ...others] = declaredKeys(shape);
  return { [only !== undefined && others.length === 0 ? only : "text"]: text };
}
