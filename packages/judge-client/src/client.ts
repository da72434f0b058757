import { hash, randomBytes } from "node:crypto";
import { untilAborted } from "./abort.js";
import { processTransport } from "./agents/transport.js";
import type { StoredAnswer } from "./answers/store.js";
import { settingProblems } from "./config/setting-problems.js";
import { DEFAULTS, type JudgeIdentity, type JudgeSettings } from "./config/settings.js";
import { ContextWindow, isAtWindowSize } from "./context-window.js";
import { JudgeConfigError } from "./errors.js";
import { AnswerRequests, type ClientResources } from "./requests.js";
import { chatTask, questionTask, type Task, testTask } from "./task.js";
import { JudgeSession, type SessionOptions } from "./traffic/session.js";
import { noUsage, tally, type Usage } from "./traffic/usage.js";
import { httpTransport, isDialectName } from "./transports/http.js";
import type { Transport } from "./transports/transport.js";
import type {
  Answer,
  Answered,
  CallOptions,
  JudgeEvent,
  Message,
  ModelResponse,
  NonceQuestion,
  Question,
  Receipt,
  TestChat,
} from "./types.js";

/** Stands for the nonce in an answer's key. */
export const BLANK_NONCE: string = "0".repeat(32);

/** Without a `session` to share, the client gets its own, made from the session options. */
export type JudgeClientOptions = JudgeSettings & SessionOptions & { session?: JudgeSession };

/** A task, or a way to build it around a nonce. */
type TaskSource<T> = Task<T> | ((nonce: string) => Task<T>);

/** All that grading needs of a client. */
export type Asker = Pick<JudgeClient, "identity" | "channel" | "ask" | "forget" | "forgottenAt">;

/** One model, asked through a session. `createJudgeClient` makes it. */
export class JudgeClient {
  readonly identity: JudgeIdentity;
  /** `process` judges read one prompt on stdin; `http` judges can be held to bare JSON. */
  readonly channel: "http" | "process";
  readonly session: JudgeSession;
  /** A digest that is the same for two clients only if one may reuse the other's answers. */
  readonly judgeKey: string;
  readonly #resources: ClientResources;
  readonly #usage = noUsage();
  readonly #servedModels: string[] = [];

  constructor(options: JudgeClientOptions) {
    const { prices, maxRetries = DEFAULTS.maxRetries } = options;
    const { maxInputChars = DEFAULTS.maxInputChars } = options;
    const problems = settingProblems(options);
    if (problems.length > 0) throw new JudgeConfigError(problems);

    const emit = (event: JudgeEvent): void => this.#emit(event);
    const transport = createTransport(options, emit);
    const session = options.session ?? new JudgeSession(options);
    const throttle = session.throttleFor(transport.identity);
    const halt = new AbortController();
    this.#resources = {
      transport,
      session,
      throttle,
      halt,
      window: transport.channel === "http" ? new ContextWindow() : undefined,
      maxRetries,
      maxInputChars,
      prices,
      emit,
    };
    this.judgeKey = digestOf([transport.identity, transport.variables ?? []]);
    this.identity = transport.identity;
    this.channel = transport.channel;
    this.session = session;
  }

  /** Asks for a checked answer. Rejects only when no request can succeed, or `signal` aborts. */
  async ask<T>(question: (Question<T> | NonceQuestion<T>) & CallOptions): Promise<Answer<T>> {
    const source = this.#sourceOf<T>(question);
    const answer = await this.#answer(source, question);
    const { store } = this.session;
    if (answer.status !== "answered" || !store?.hasPassedOver) return answer;
    const replaced = this.#read(source, store.passedOver(this.#key(source, question)));
    return replaced ? { ...answer, replaced } : answer;
  }

  /** Asks for plain text. */
  complete(chat: { messages: readonly Message[] } & CallOptions): Promise<Answer<string>> {
    return this.#answer(chatTask(chat.messages), chat);
  }

  /**
   * Calls a model under test. A refusal, an empty answer, a tool call and a cut-off answer are
   * `answered` too, and no answer is stored or shared: each call shows the model as it is now.
   *
   * @example
   * const answer = await model.respond({ messages: [{ role: "user", content: "Which city?" }] });
   * if (answer.status === "answered") console.log(answer.value.text, answer.value.finish);
   */
  async respond({
    signal,
    ...chat
  }: TestChat & { signal?: AbortSignal }): Promise<Answer<ModelResponse>> {
    if (chat.tools?.length && this.channel !== "http") {
      throw new JudgeConfigError([`The agent ${this.identity.transport} cannot be offered tools.`]);
    }
    const answer = await this.#send(testTask(chat), undefined, signal);
    if (answer.status === "answered" || answer.kind !== "refused") return answer;
    // A filter that turns the prompt away is what a user of this model would meet.
    const value = { text: "", finish: "refusal" } as const;
    return { status: "answered", value, stored: false, receipts: answer.receipts };
  }

  /** The stored answer to a question, if there is one. Sends nothing and counts nothing. */
  async peek<T>(
    question: (Question<T> | NonceQuestion<T>) & CallOptions,
  ): Promise<Answered<T> | undefined> {
    const source = this.#sourceOf<T>(question);
    await this.session.store?.load();
    return this.#stored(source, this.#key(source, question));
  }

  /** Invalidates every answer that the store holds of this judge, for later runs too. */
  async forget(): Promise<void> {
    await this.session.store?.load();
    this.session.store?.forget(this.judgeKey);
  }

  /** When this judge's stored answers were last invalidated, as an ISO time. */
  async forgottenAt(): Promise<string | undefined> {
    await this.session.store?.load();
    return this.session.store?.forgottenAt(this.judgeKey);
  }

  /** This client's share of the session's usage. */
  usage(): Usage {
    return { ...this.#usage };
  }

  /** The models that the service says gave the answers so far, stored ones included. */
  servedModels(): string[] {
    return [...this.#servedModels];
  }

  #sourceOf<T>(question: Question<T> | NonceQuestion<T>): TaskSource<T> {
    return "withNonce" in question
      ? (nonce) => questionTask(question.withNonce(nonce), this.channel)
      : questionTask(question, this.channel);
  }

  async #answer<T>(source: TaskSource<T>, options: CallOptions): Promise<Answer<T>> {
    const { store, pendingAnswers } = this.session;
    const { signal, beforeAsking } = options;
    signal?.throwIfAborted();
    await store?.load();

    const key = store ? this.#key(source, options) : "";
    for (let earlier = pendingAnswers.get(key); earlier; earlier = pendingAnswers.get(key)) {
      // If the first asker gives up or is stopped, this one asks for itself.
      const shared = await untilAborted(
        earlier.catch(() => undefined),
        signal,
      );
      if (shared?.status === "unanswered") return shared;
    }
    const stored = options.fresh ? undefined : this.#stored(source, key);
    if (stored) {
      this.#emit({ type: "stored-answer-used" });
      this.#noteModel(stored.receipts.at(-1));
      return stored;
    }
    if (beforeAsking) {
      await untilAborted(beforeAsking(), signal);
      // Meanwhile the answer may have been stored, or the judge forgotten.
      return this.#answer(source, { ...options, beforeAsking: undefined });
    }
    if (!store) return this.#send(source, key, signal);
    const pending = this.#send(source, key, signal).finally(() => pendingAnswers.delete(key));
    pendingAnswers.set(key, pending);
    return pending;
  }

  /** The answer is stored under `key`, if there is one. */
  #send<T>(
    source: TaskSource<T>,
    key: string | undefined,
    signal: AbortSignal | undefined,
  ): Promise<Answer<T>> {
    const nonce = typeof source === "function" ? randomBytes(16).toString("hex") : undefined;
    const requests = new AnswerRequests(this.#resources, taskOf(source, nonce), {
      signal,
      keep: (reply, receipts) => key && this.session.store?.put({ key, reply, nonce, receipts }),
    });
    return untilAborted(this.session.track(requests.run()), signal);
  }

  #stored<T>(source: TaskSource<T>, key: string): Answered<T> | undefined {
    return this.#read(source, this.session.store?.get(key));
  }

  #read<T>(source: TaskSource<T>, entry: StoredAnswer | undefined): Answered<T> | undefined {
    if (!entry) return undefined;
    const task = taskOf(source, entry.nonce);
    const reading = task.read({ text: entry.reply });
    if (!reading.ok || this.#mayBeOfCutPrompt(task, entry.receipts)) return undefined;
    return { status: "answered", value: reading.value, stored: true, receipts: entry.receipts };
  }

  /** An answer that was stored without the check for a cut prompt is asked for again. */
  #mayBeOfCutPrompt({ request }: Task<unknown>, receipts: Receipt[]): boolean {
    const { tokens, promptChecked } = receipts.at(-1) ?? {};
    if (!tokens || promptChecked || this.channel !== "http") return false;
    return isAtWindowSize({ messages: request.messages, count: tokens.input });
  }

  /** Limits and switched parameters are left out: they cannot alter an answer that is complete. */
  #key(source: TaskSource<unknown>, { trial = 0 }: CallOptions): string {
    const { messages, output } = taskOf(source).request;
    const chat = messages.map(({ role, content, calls = [] }) => [role, content, ...calls]);
    const format = typeof output === "string" ? output : output.text;
    const { identity, variables = [] } = this.#resources.transport;
    const since = this.session.store?.forgottenAt(this.judgeKey);
    return digestOf([identity, variables, trial, format, chat, ...(since ? [since] : [])]);
  }

  #emit(event: JudgeEvent): void {
    tally(this.#usage, event);
    this.session.emit(event);
    if (event.type === "request-finished") this.#noteModel(event.receipt);
  }

  #noteModel(receipt: Receipt | undefined): void {
    const to = receipt?.model;
    if (!to || this.#servedModels.includes(to)) return;
    const from = this.#servedModels.at(-1);
    this.#servedModels.push(to);
    if (from) this.#emit({ type: "model-changed", from, to });
  }
}

/** Makes a client, or throws a `JudgeConfigError`. Nothing is sent or opened before the first ask. */
export function createJudgeClient(options: JudgeClientOptions = {}): JudgeClient {
  return new JudgeClient(options);
}

export function agentOf({
  agent,
  agentCommand,
}: JudgeSettings): NonNullable<JudgeSettings["agent"]> {
  return agent ?? (agentCommand ? "custom" : "openai");
}

function createTransport(settings: JudgeSettings, emit: (event: JudgeEvent) => void): Transport {
  const { env = process.env } = settings;
  const agent = agentOf(settings);
  return isDialectName(agent)
    ? httpTransport(settings, env, emit)
    : processTransport(agent, settings, env);
}

function taskOf<T>(source: TaskSource<T>, nonce = BLANK_NONCE): Task<T> {
  return typeof source === "function" ? source(nonce) : source;
}

function digestOf(parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts));
}
