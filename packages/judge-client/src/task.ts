import { requireZod4 } from "@plumbline/io";
import { outputSchema } from "./answers/output-schema.js";
import { readAnswerTo } from "./answers/read-answer.js";
import type { ModelRequest, Transport } from "./transports/transport.js";
import type { Message, ModelResponse, Prompt, Question, Reading, TestChat } from "./types.js";

export type TaggedRequest = ModelRequest & { tag?: string };

/** A question or a chat, reduced to what is sent and how its reply is read. */
export type Task<T> = {
  request: TaggedRequest;
  read(reply: ModelResponse): Reading<T>;
  repair(reply: string, problem: string): TaggedRequest;
};

export function questionTask<T>(question: Question<T>, channel: Transport["channel"]): Task<T> {
  const constraint = question.read ? question.constraint : question.schema;
  if (constraint || !question.read) requireZod4(constraint);
  const output = constraint ? outputSchema(constraint) : "json";
  const requestOf = (prompt: Prompt): TaggedRequest => ({
    messages: messagesOf(prompt),
    output,
    tag: prompt.tag,
  });
  const request = requestOf(question);
  return {
    request,
    read: ({ text }) =>
      question.read ? question.read(text) : readAnswerTo(question.user, text, question.schema),
    repair(reply, problem) {
      if (question.repair) return requestOf(question.repair({ reply, problem }));
      if (channel === "http") return continuedChat(request, reply, problem);
      // A command reads its prompt's data to the very end, so the note goes first.
      const note: Message = { role: "system", content: repairNote(problem) };
      return { ...request, messages: [note, ...request.messages] };
    },
  };
}

export function chatTask(messages: readonly Message[]): Task<string> {
  const request: TaggedRequest = { messages, output: "text" };
  return {
    request,
    read: ({ text }) =>
      text.trim() ? { ok: true, value: text } : { ok: false, problem: "the reply was empty" },
    repair: () => request,
  };
}

/** Every reply is accepted: to ask again until one suits would hide what the model does. */
export function testTask(chat: TestChat): Task<ModelResponse> {
  const request: TaggedRequest = { ...chat, output: "text", underTest: true };
  return {
    request,
    read: ({ text, finish, outputLimit, cutByFilter, calls, original }) => ({
      ok: true,
      value: {
        text,
        ...(finish && { finish }),
        ...(outputLimit && { outputLimit }),
        ...(cutByFilter && { cutByFilter }),
        ...(calls && { calls, original }),
      },
    }),
    repair: () => request,
  };
}

/** A request like another in all but its output limit, sent only to have its prompt counted. */
export function probeTask(
  { messages, tools, freeChoice, output }: ModelRequest,
  probeLimit: number,
): Task<unknown> {
  const request: TaggedRequest = {
    messages,
    tools,
    freeChoice,
    output,
    underTest: true,
    probeLimit,
  };
  return { request, read: () => ({ ok: true, value: undefined }), repair: () => request };
}

function messagesOf({ system, user }: Prompt): Message[] {
  const question: Message = { role: "user", content: user };
  return system ? [{ role: "system", content: system }, question] : [question];
}

function continuedChat(request: TaggedRequest, reply: string, problem: string): TaggedRequest {
  const messages: Message[] = [
    ...request.messages,
    { role: "assistant", content: reply.trim() || "(no answer)" },
    { role: "user", content: repairNote(problem) },
  ];
  return { ...request, messages };
}

function repairNote(problem: string): string {
  return `Your last reply could not be used: ${problem}. Answer again, exactly once and in the required format, with nothing else.`;
}
