import { JSONRPCMessageSchema } from "@modelcontextprotocol/core";
import { type CallInputs, type ExactJson, stringifyExact } from "@plumbline/contracts";
import { MAX_NESTING, nestsTooDeeply, type ProcessEnd, parseJsonOrNothing } from "@plumbline/io";
import * as z from "zod";
import type { Retry, TargetError } from "../errors.js";

const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };

export type Params = Record<string, ExactJson>;

/** Only `line`, the result's own text, has every digit of a long number. */
export type Answer =
  | { status: "result"; result: Record<string, unknown>; line: string }
  | { status: "error"; error: { code: number; message: string } };

/** What became of a request. `refused`: an HTTP server took it for a bad one, and ran nothing. */
export type Outcome =
  | Answer
  | { status: "ended"; end: ProcessEnd; fault: TargetError }
  | { status: "broken" | "refused"; fault: TargetError };

export type Response = Outcome & { durationMs: number };

/**
 * JSON-RPC with a server. The SDK's client would spell numbers anew, and refuse results that an
 * evaluation has to observe.
 */
export type Connection = {
  /** Gives the requests of `use` the limits and the headers of one call. */
  forCall<T>(inputs: CallInputs, use: () => Promise<T>): Promise<T>;
  request(method: string, params: Params): Promise<Response>;
  notify(method: string): Promise<void>;
  /** An error that says what the server did, and quotes its stderr if it has one. */
  failure(what: string, retry?: Retry): TargetError;
  /** Stops the server or ends the session, leaving it time to save its state. */
  close(): Promise<void>;
};

/** The means to reach a target's server. */
export type Server = {
  /** The same object for all calls that meet the same server, so that it is probed once. */
  scope: object;
  /** Whether it may leave a request that it does not know unanswered. */
  mayIgnore: boolean;
  connect(): Promise<Connection>;
  /** Lends a server on which work leaves no trace for the cases. */
  withSpare<T>(use: (spare: Server) => Promise<T>): Promise<T>;
};

/** What a server's message means for its client. */
type Received =
  | { kind: "answer"; id: number; answer: Answer }
  | { kind: "request"; reply: Params }
  | { kind: "notification" }
  | { kind: "too-deep"; problem: string }
  | { kind: "not-json-rpc" };

export function readMessage(line: string): Received {
  const message = JSONRPCMessageSchema.safeParse(parseJsonOrNothing(line)).data;
  if (!message) return { kind: "not-json-rpc" };
  if (nestsTooDeeply(message))
    return { kind: "too-deep", problem: `sent JSON nested over ${MAX_NESTING} levels deep` };
  if (!("id" in message) || message.id === undefined) return { kind: "notification" };
  const { id } = message;
  if ("method" in message) {
    const reply: Params = message.method === "ping" ? { result: {} } : { error: METHOD_NOT_FOUND };
    return { kind: "request", reply: { id, ...reply } };
  }
  const answer: Answer =
    "result" in message
      ? { status: "result", result: message.result, line }
      : { status: "error", error: message.error };
  return { kind: "answer", id: Number(id), answer };
}

export function writeMessage(message: Params): string {
  return stringifyExact({ jsonrpc: "2.0", ...message });
}

/** Throws a `TargetError` for a result of the wrong shape. */
export function parseResult<T>(connection: Connection, schema: z.ZodType<T>, result: unknown): T {
  const { data, error } = schema.safeParse(result);
  if (error) throw connection.failure(`broke the protocol (${z.prettifyError(error)})`);
  return data;
}
