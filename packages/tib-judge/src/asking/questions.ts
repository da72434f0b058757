import { formatPlace } from "@plumbline/io";
import { type Prompt, type Question, type Reading, readJsonAnswer } from "@plumbline/judge-client";
import { codePointLength, digest, type Json, messageForm, parseExact } from "@plumbline/tib-data";
import * as z from "zod";
import { type Annotation, blindForm, blindReply } from "../blind/reply.js";
import type { BlindBatch } from "../blind/request.js";
import type { Prompts } from "../protocol.js";
import { type Assessment, assessmentsOf, qualityForm } from "../quality/assessment.js";
import type { Audit } from "../sample/audit.js";
import { respellAssessments, respellLabels } from "./respell.js";

const MAX_ISSUES_SHOWN = 8;

const REPAIR_NOTE = `

# Correction
Your last reply could not be used. It is in "previous_response", and "validation_error" says what was wrong with it. Send the whole JSON object again, complete and in the required form. If there is an "output_contract", every row must have its "row_length". Do not change a judgment just to make the form fit.`;

/** What a receipt says of its request. It is stored with the answer, as the prompt's tag. */
export type RequestNote = { request_sha256: string; purpose?: Purpose } & RaisedLimits;
export type RaisedLimits = { max_output_tokens?: number; max_input_chars?: number };

/** An audit's answers depend on the folder's seed, and so freeze it. A calibration's do not. */
export type Purpose = "audit" | "calibration";

export type Wording = { prompts: Prompts; raised?: RaisedLimits; purpose?: Purpose };

export function blindQuestion(batch: BlindBatch, wording: Wording): Question<Annotation[]> {
  const reply = {
    schema: z.preprocess(respellLabels, blindReply(batch)),
    constraint: blindForm(batch),
  };
  return question(wording.prompts.blind, batch.payload, reply, wording);
}

export function qualityQuestion(
  payload: object,
  audit: Audit,
  wording: Wording,
): Question<Assessment[]> {
  const ids = audit.findings.map(({ id }) => id);
  const Strict = z.strictObject({ findings: assessmentsOf(ids) }).transform((one) => one.findings);
  const reply = {
    schema: z.preprocess((value: Json) => respellAssessments(value, ids), Strict),
    constraint: qualityForm(audit.findings.length),
  };
  return question(wording.prompts.quality, payload, reply, wording);
}

/** The size that `--max-input-chars` limits. */
export function requestLength(system: string, payload: object): number {
  return codePointLength(system) + codePointLength(messageForm(payload));
}

function question<T>(
  system: string,
  payload: object,
  { schema, constraint }: { schema: z.ZodType<T>; constraint: z.ZodType },
  { raised, purpose }: Wording,
): Question<T> {
  const prompt = (system: string, payload: object): Prompt => {
    const note: RequestNote = { request_sha256: digest({ system, payload }), purpose, ...raised };
    return { system, user: messageForm(payload), tag: JSON.stringify(note) };
  };
  return {
    ...prompt(system, payload),
    constraint,
    read: (reply) => readJsonAnswer(reply, (_, source) => check(source, schema), textIn(payload)),
    repair: ({ reply, problem }) =>
      prompt(system + REPAIR_NOTE, {
        ...payload,
        previous_response: echo(reply),
        validation_error: problem.toWellFormed(),
      }),
  };
}

/** Run together, since a document's segments may divide an answer that was planted in it. */
function textIn(value: unknown): string {
  if (typeof value === "string") return value;
  return typeof value === "object" && value !== null
    ? Object.values(value).map(textIn).join("")
    : "";
}

/** Parsed again from its text, by the benchmark's rules for JSON. */
function check<T>(source: string, schema: z.ZodType<T>): Reading<T> {
  const { data, error } = schema.safeParse(parseExact(source));
  if (!error) return { ok: true, value: data };
  const issues = error.issues.map(
    ({ path, message }) => `${formatPlace(path) || "reply"}: ${message}`,
  );
  return { ok: false, problem: issues.slice(0, MAX_ISSUES_SHOWN).join("; ") };
}

/** The reply as JSON where it can be sent back as such, and otherwise as text. */
function echo(reply: string): unknown {
  try {
    return parseExact(messageForm(parseExact(reply)));
  } catch {
    return reply.toWellFormed();
  }
}
