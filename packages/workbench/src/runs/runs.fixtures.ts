import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { runEvaluation } from "@plumbline/trials";
import { serve } from "../server/server.fixtures.js";

/** Recorded answers, of which those that `fails` picks lack the word that is expected. */
export function refunds(count, fails = (n) => n % 4 === 3, more = {}) {
  const cases = Array.from({ length: count }, (_, n) => ({
    id: `r${n}`,
    input: `Refund order ${n}`,
    desk: n % 2 ? "Odd" : "even",
    output: fails(n) ? `unsure about parcel-${n}` : `accepted parcel-${n}`,
  }));
  const expect = [{ id: "verdict", contains: "accepted" }];
  return { target: "recorded", cases, expect, minimumPassRate: 0.5, ...more };
}

/** Only a file of cases may have columns that nothing reads. */
export function filesOf({ cases, ...rest }, file = "evaluation.yaml") {
  return { [file]: { ...rest, cases: "cases.json" }, "cases.json": cases };
}

/** A folder that is being served. `run` writes an evaluation into it, and runs that. */
export async function project(folder = tempFolder()) {
  const { send } = await serve(folder);
  const run = async (evaluation, { file = "evaluation.yaml", ...options } = {}) => {
    if (evaluation) writeFiles(folder, filesOf(evaluation, file));
    const made = await runEvaluation(
      await loadEvaluation(evaluation ? join(folder, file) : folder),
      options,
    );
    return { ...made, id: made.manifest.invocationId, path: `/runs/${made.manifest.invocationId}` };
  };
  const get = async (path, headers) => {
    const answer = await send(path, { headers });
    // On a busy machine the list takes more than one request to fill in.
    if (answer.body.includes("Reading…")) return get(path, headers);
    return { ...answer, text: textOf(answer.body) };
  };
  /** The text of each row of the list of runs. */
  const rows = async (path = "/") =>
    ((await get(path)).body.match(/<tr><th scope="row">.*?<\/tr>/gs) ?? []).map(textOf);
  /** The IDs in a list of cases or changes. */
  const listed = async (path) =>
    Array.from(
      (await get(path)).body.matchAll(
        /<summary><span class="badge.*?<b>(.*?)<\/b> <span class="preview"/g,
      ),
      ([, id]) => id,
    );
  return { folder, run, get, rows, listed };
}

function textOf(markup) {
  return markup
    .replace(/<[^>]*>/g, " ")
    .replaceAll("&quot;", '"')
    .replaceAll("&#39;", "'")
    .replace(/\s+/g, " ");
}

export function linksIn(body) {
  return Array.from(body.matchAll(/href="(\/(?:runs\/|\?)[^"]*)"/g), ([, link]) =>
    link.replaceAll("&amp;", "&"),
  );
}

/** Every page that links lead to from these, with its answer. */
export async function everyPage(get, starts) {
  const pages = new Map(starts.map((path) => [path, undefined]));
  for (const path of pages.keys()) {
    const answer = await get(path);
    pages.set(path, answer);
    for (const link of linksIn(answer.body)) if (!pages.has(link)) pages.set(link, undefined);
  }
  return pages;
}
