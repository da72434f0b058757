import { createRedactor, type Redactor } from "@plumbline/io";

/** An answer is left alone for a short key, which is a placeholder such as `ollama`. */
const MIN_SECRET_LENGTH = { answer: 12, error: 4 };

export type Redactors = Record<keyof typeof MIN_SECRET_LENGTH, Redactor>;

/** For the credentials that a server or command was given, and so may echo. */
export function redactorsFor(secrets: readonly string[]): Redactors {
  const from = (least: number): Redactor =>
    createRedactor(secrets.filter(({ length }) => length >= least));
  return { answer: from(MIN_SECRET_LENGTH.answer), error: from(MIN_SECRET_LENGTH.error) };
}
