import { parseJsonOrNothing } from "@plumbline/io";
import type { AnsweredCall, Message, RequestedCall, Tool } from "../types.js";
import { stringifyKeepingDigits } from "./long-numbers.js";

/** A call as every API takes it back. */
export type SentCall = AnsweredCall & { id: string };

/** Reads leniently: a call that lacks a part is still a call, and must not be lost. */
export function requestedCall(id: unknown, name: unknown, given: unknown): RequestedCall {
  return {
    ...(typeof id === "string" && id !== "" && { id }),
    name: typeof name === "string" ? name : "",
    arguments: typeof given === "string" ? given : stringifyKeepingDigits(given ?? {}),
  };
}

/** The calls of the chat's message at `position`, each with an ID and an object of arguments. */
export function sentCalls({ calls = [] }: Message, position: number): SentCall[] {
  const padded = (number: number): string => String(number).padStart(4, "0");
  return calls.map((call, index) => ({
    ...call,
    // Mistral takes only nine letters and digits.
    id: call.id ?? `c${padded(position)}${padded(index)}`,
    // Servers parse earlier calls for their chat template, and refuse the request if that fails.
    arguments: isObjectText(call.arguments) ? call.arguments : "{}",
  }));
}

export function parametersOf({ parameters }: Tool): Record<string, unknown> & { type: "object" } {
  return { ...(parameters ?? { properties: {} }), type: "object" };
}

/** All the text of a message that a model reads. */
export function textOf({ content, calls = [] }: Message): string {
  return calls.reduce((text, call) => `${text}\n${call.arguments}\n${call.result}`, content);
}

function isObjectText(text: string): boolean {
  return /^\s*\{/.test(text) && parseJsonOrNothing(text) !== undefined;
}
