import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import {
  CallInputs,
  type Evaluation,
  everyVariant,
  type LoadedEvaluation,
  type ModelSettings,
  Observation,
  Step,
  Transcript,
  TrialRecord,
} from "@plumbline/contracts";
import {
  canBeSecret,
  createRedactor,
  credentialsIn,
  isEnvFile,
  type Redactor,
  readHead,
  secretsIn,
} from "@plumbline/io";
import { claudeLoginFile } from "./claude-login.js";
import { readTargetVariables, type TargetVariables } from "./env-file.js";
import { authHeadersOf, injectedKeys, principalKeys, programOf } from "./secrets.js";

const TEMPLATE = /example|sample|template|dist/;
const TRIAL_FIELDS = [TrialRecord, Transcript, Step, Observation, CallInputs].flatMap(({ shape }) =>
  Object.keys(shape),
);

export type Secret = {
  /** Where it comes from, for messages. */
  name: string;
  value: string;
  /** False for a value that only looks generated. It is hidden, but an answer may hold it. */
  isCredential: boolean;
};

type Variable = [name: string, value: string | undefined];

/**
 * What a run must not store, show or send to a judge. `workspaceFiles` are searched for `.env`
 * files, as are the project's root and the evaluation's folder.
 */
export function findSecrets(
  loaded: LoadedEvaluation,
  env: NodeJS.ProcessEnv,
  workspaceFiles: readonly string[] = [],
): Secret[] {
  return everyVariant(loaded).flatMap((one) =>
    secretsOfVariant(one, readTargetVariables(one, env), workspaceFiles),
  );
}

function secretsOfVariant(
  { evaluation, location, code }: LoadedEvaluation,
  { env, inFile }: TargetVariables,
  workspaceFiles: readonly string[],
): Secret[] {
  const nearby = [location.root, location.folder].flatMap(filesIn);
  const inFiles = [...new Set([...nearby, ...workspaceFiles])]
    .filter(holdsRealValues)
    .flatMap(readEnv)
    .concat(Object.entries(inFile));
  const passed = [
    ...injectedKeys(evaluation),
    ...evaluatorKeys(evaluation),
    ...modelHeaders(evaluation).map(({ environmentKey }) => environmentKey),
  ].map((name): Variable => [name, env[name]]);
  // A function runs in this process, whatever `env` the run was given.
  const visible = (code ? [env, process.env] : [env]).flatMap((one) => Object.entries(one));
  const secrets = [
    ...secretsOf(declaredCredentials(evaluation, env), (_, value) => [value], true),
    // A target can find a key that it was never passed, and a recorded output can hold any.
    ...secretsOf([...passed, ...inFiles, ...visible], credentialsIn, true),
    ...secretsOf([...passed, ...inFiles], secretsIn, false),
  ];
  return secrets.filter(({ value }) => canBeSecret(value) && !isWordOf(evaluation, value));
}

/** For work on an evaluation that opens no testbed. */
export function redactorFor(loaded: LoadedEvaluation, env: NodeJS.ProcessEnv): Redactor {
  const secrets = findSecrets(loaded, env);
  return createRedactor(secrets.map(({ value }) => value));
}

function secretsOf(
  variables: Variable[],
  find: (name: string, value: string) => string[],
  isCredential: boolean,
): Secret[] {
  return variables.flatMap(([name, written = ""]) =>
    find(name, written).map((value) => ({ name, value, isCredential })),
  );
}

/** What the evaluation itself uses as a key, whatever the variable is called. */
function declaredCredentials(evaluation: Evaluation, env: NodeJS.ProcessEnv): Variable[] {
  const { targets } = evaluation;
  const headers = [...authHeadersOf(evaluation), ...modelHeaders(evaluation)].filter(
    ({ header, environmentKey }) => credentialsIn(header, env[environmentKey] ?? "")[0],
  );
  const names = [
    ...modelsOf(evaluation).flatMap(({ apiKeyEnv }) => apiKeyEnv ?? []),
    ...headers.map(({ environmentKey }) => environmentKey),
    ...principalKeys(evaluation),
  ];
  const login = targets.some((target) => programOf(target)?.login) ? loginTokens(env) : [];
  return [...names.map((name): Variable => [name, env[name]]), ...login];
}

function loginTokens(env: NodeJS.ProcessEnv): Variable[] {
  const tokens = readHead(claudeLoginFile(env)).match(/(?<=token"\s*:\s*")[^"]+/gi) ?? [];
  return tokens.map((token) => ["the login of claude", token]);
}

function modelsOf({ targets, evaluator, simulatedUser }: Evaluation): ModelSettings[] {
  return [
    ...(simulatedUser ? [simulatedUser] : []),
    ...targets.flatMap((target) => (target.kind === "prompt" ? target.model : [])),
    ...("judge" in evaluator ? [evaluator.judge] : []),
    ...("agent" in evaluator ? [evaluator.agent] : []),
  ];
}

/** The headers of judges and models under test that take their value from a variable. */
function modelHeaders(evaluation: Evaluation): { header: string; environmentKey: string }[] {
  return modelsOf(evaluation)
    .flatMap(({ headers = {} }) => Object.entries(headers))
    .flatMap(([header, value]) => (typeof value === "string" ? [] : { header, ...value }));
}

function evaluatorKeys(evaluation: Evaluation): string[] {
  return [evaluation.evaluator, ...modelsOf(evaluation)].flatMap((settings) =>
    "environmentKeys" in settings ? (settings.environmentKeys ?? []) : [],
  );
}

/**
 * A development password is often the product's name, which its cases and answers use freely. It
 * may also name a field of ours, such as `workspace`, without which a stored run cannot be read.
 */
function isWordOf({ cases, criteria, ...settings }: Evaluation, value: string): boolean {
  if (!/^[a-z]{1,15}$/i.test(value)) return false;
  const word = new RegExp(value, "i");
  const fields = [TRIAL_FIELDS, JSON.stringify(settings).match(/"\w+":/g)];
  return [fields, ...cases, ...criteria].some((part) => word.test(JSON.stringify(part)));
}

function holdsRealValues(path: string): boolean {
  return isEnvFile(path) && !TEMPLATE.test(basename(path));
}

function readEnv(path: string): Variable[] {
  return Object.entries(parseEnv(readHead(path, Infinity)));
}

function filesIn(folder: string): string[] {
  return readdirSync(folder).map((name) => join(folder, name));
}
