import type { CannedAnswer, ChatMessage, Json, ToolCall, Usage } from "../model/index.js";

/**
 * An `agent` is any step that holds others and may state an answer: an agent, a chain or a workflow.
 * A `guard` judges an answer and gives none.
 */
export type Kind = "model" | "agent" | "tool" | "retrieval" | "rerank" | "guard" | "other";

/** What a model or an agent replied. `callIds` has an entry for each of the messages' calls. */
export type Reply = { messages: ChatMessage[]; callIds: (string | undefined)[] };

/** What a convention reads from a span. Whatever was not captured whole is left out. */
export type Reading = {
  kind?: Kind;
  /** The chat that it was sent, as JSON text. Few of these are needed, so they are read late. */
  history?: string;
  instructions?: string;
  reply?: Reply;
  /** What an agent says that it was given and gave, which may be JSON. */
  input?: string;
  output?: string;
  /** The SDK cuts attributes to this length without a mark, so a text so long is not whole. */
  cutAt?: number;
  /** `stop` only where the provider's word rules out that the model waits for a tool. */
  finish?: CannedAnswer["finish"] | "error" | "filter" | "paused" | "unfinished";
  usage?: Usage;
  model?: string;
  session?: string;
  call?: ToolCall;
  callId?: string;
  documents?: string[];
};

/** All that is kept of a span. Times are in milliseconds, and 0 where there is none. */
export type Span = Omit<Reading, "history"> & {
  kind: Kind;
  id: string;
  parentId?: string;
  /** It has no parent, or one in another process, whose spans need not be in the file. */
  mayBeRoot: boolean;
  name: string;
  /** The instrumentation that wrote it. */
  scope: string;
  line: number;
  start: number;
  end: number;
  error?: string;
  history?: () => string;
  /** Those that no convention reads, on the spans that may give a case its columns. */
  attributes?: [string, Json][];
  resource: [string, Json][];
};

export function describeSpan({ name, id, line }: Span): string {
  return `span ${JSON.stringify(name)} (${id}, line ${line})`;
}

export function byStart(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}
