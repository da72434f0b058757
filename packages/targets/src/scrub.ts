import {
  callsIn,
  type Observation,
  parseEvidencePointer,
  readEvidence,
  type Step,
  visibleText,
} from "@plumbline/contracts";
import { createRedactor, escapeRegExp, mapText, REDACTED, type Redactor } from "@plumbline/io";
import type { Secret } from "./find-secrets.js";

const MAX_MESSAGE_LENGTH = 2_000;
const PLACES: Record<string, string> = { project: "<workspace>", home: "<home>" };

type Replace = (text: string) => string;

/** Keeps secrets and this machine's paths out of all that a run stores or prints. */
export type Scrubber = Redactor & {
  /** Each gives back the same value where it has nothing to hide. */
  observation(observation: Observation): Observation;
  step(step: Step): Step;
  message(text: string): string;
};

export function createScrubber(options: {
  secrets: readonly Secret[];
  answerChannelOf(observation: Observation): string | undefined;
  scratch: string | undefined;
  root: string;
  home: string;
}): Scrubber {
  const redactor = createRedactor(options.secrets.map(({ value }) => value));
  const withoutScratch = scratchMasker(options.scratch);
  const withoutSecrets = evenIfColoured(redactor.text);
  const answer: Replace = (text) => withoutSecrets(withoutScratch(text));
  // An answer may well mention `/app` or `/home/user` in its own right, and judges read answers.
  const withoutRoot = masker(options.root, "<project>");
  const withoutHome = masker(options.home, "<home>");
  const diagnostic: Replace = (text) => withoutHome(withoutRoot(answer(text)));
  const credentials = options.secrets
    .filter(({ isCredential }) => isCredential)
    .map(({ name, value }) => ({ name, hide: evenIfColoured(createRedactor([value]).text) }));

  const leakIn = (given: unknown[]): string | undefined =>
    credentials.find(({ hide }) => mapText(given, hide) !== given)?.name;

  function observation(seen: Observation): Observation {
    if (options.secrets.length === 0 && options.scratch === undefined) return seen;
    const { stderr, ...rest } = seen;
    const [shown, shownStderr] = [mapText(rest, answer), mapText(stderr, diagnostic)];
    if (shown === rest && shownStderr === stderr) return seen;
    const leakedSecret = leakIn(answerOf(seen, options.answerChannelOf(seen)));
    return { ...shown, stderr: shownStderr, ...(leakedSecret && { leakedSecret }) };
  }

  return {
    text: diagnostic,
    json: redactor.json,
    observation,
    step(step) {
      const { input, toolCalls, context, messages, reasoning } = step;
      const said = { input, toolCalls, context, messages, reasoning };
      const [shown, seen] = [mapText(said, answer), observation(step.observation)];
      if (shown === said && seen === step.observation) return step;
      const leakedSecret = seen.leakedSecret ?? leakIn(writtenIn(step));
      const marked = leakedSecret ? { ...seen, leakedSecret } : seen;
      return { ...step, ...shown, output: seen.output, observation: marked };
    },
    message(text: string): string {
      const whole = diagnostic(text);
      const half = MAX_MESSAGE_LENGTH / 2;
      return whole.length > MAX_MESSAGE_LENGTH
        ? `${whole.slice(0, half)}\n…\n${whole.slice(-half)}`
        : whole;
    },
  };
}

/** A highlighted search result can have a colour code in the middle of a key. */
function evenIfColoured(redact: Replace): Replace {
  return (text) => {
    const redacted = redact(text);
    if (!redacted.includes("\x1b")) return redacted;
    const visible = visibleText(redacted);
    return redact(visible) === visible ? redacted : redact(visible);
  };
}

/** Puts paths where the real ones were masked, so that a check for a path still finds one. */
export function withStandInPaths<T>(stored: T): T {
  return mapText(stored, (text) => text.replace(/<(workspace|project|home|tmp)>/g, "/tmp/$1"));
}

/** Whether anything in a stored value stands in for a secret or a path. */
export function showsRedaction(stored: object): boolean {
  return withStandInPaths(stored) !== stored || JSON.stringify(stored).includes(REDACTED);
}

/** What the target's caller gets. A key in a log on stderr is redacted, but was not given away. */
function answerOf(seen: Observation, channel: string | undefined): unknown[] {
  const described = parseEvidencePointer(`/interactions/any/${channel}`);
  return [seen.output, seen.stdout, seen.responseBody, described && readEvidence(seen, described)];
}

/** What the target wrote beside its answer, as against what its tools and its user told it. */
function writtenIn({ messages = [], toolCalls = [] }: Step): unknown[] {
  return [
    messages.filter(({ role }) => role === "assistant").map(({ content }) => content),
    [...toolCalls, ...callsIn(messages)].map((call) => call.arguments),
  ];
}

/** Workspaces differ from call to call, which would make equal answers look different. */
function scratchMasker(scratch: string | undefined): Replace {
  if (scratch === undefined) return (text) => text;
  const inside = String.raw`(?:[\\/]workspace-\d+[\\/](project|home|tmp)|[\\/][a-z]+-\d+)?`;
  const pattern = new RegExp(escapeRegExp(scratch) + inside, "g");
  return (text) => text.replace(pattern, (_, place = "") => PLACES[place] ?? "<tmp>");
}

function masker(path: string, name: string): Replace {
  const pattern = new RegExp(String.raw`(?<![\w.>-])${escapeRegExp(path)}(?![\w-])`, "g");
  return (text) => (path.length > 1 ? text.replace(pattern, name) : text);
}
