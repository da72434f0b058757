import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, tempFolder } from "@plumbline/test-support";
import { answerByRule } from "../synthetic/rule-judge.js";
import { checkCorpus } from "./check.js";

export const FEE = { inclusion: 'Says "a fee came".', exclusion: "" };
export const CRASH = { inclusion: 'Says "it crashed".', exclusion: "" };

export const times = (length, make) => Array.from({ length }, (_, at) => make(at));

/** Tickets of one kind, of which the first `fees` report a fee. */
export const tickets = (name, size, fees, columns = {}) =>
  times(size, (at) => ({
    id: `${name}-${at}`,
    plan: name,
    text: `Note ${name.length}${name.charCodeAt(0)}x${at}.${at < fees ? " Then a fee came." : ""}`,
    ...columns,
  }));

export const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

export const textsOf = ({ user }) =>
  JSON.parse(user).documents.map(({ segments }) => segments.map(({ text }) => text).join(" "));

/** A corpus and a judge that reads by rule, unless `setup.interfere` returns a reply of its own. */
export async function setUpCheck(rows, files = {}) {
  const folder = tempFolder({ "corpus.jsonl": jsonl(rows), ...files });
  const server = await loopbackJudge(
    (request) => setup.interfere(request) ?? answerByRule(request.user),
  );
  const output = join(folder, "out");
  const options = ({ judge = {}, ...changes } = {}) => ({
    ...{ corpus: join(folder, "corpus.jsonl"), conditions: [FEE], by: ["plan"], output },
    ...{ page: () => "<p>A page</p>", ...changes },
    judge: { baseUrl: server.baseUrl, model: "rule", maxRetries: 0, env: {}, ...judge },
  });
  const setup = {
    ...{ folder, output, options },
    interfere: (_request): unknown => undefined,
    check: async (changes = {}) => (await checkCorpus(options(changes))).result,
    read: (name) => readFileSync(join(output, name), "utf8"),
    /** The requests since the last call. */
    requests: () => server.requests.splice(0),
    sent: () => setup.requests().flatMap(textsOf),
  };
  return setup;
}
