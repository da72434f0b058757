import { type Problem, readText } from "@plumbline/io";
import * as z from "zod";
import { unquoted } from "../faults.js";
import type { Folder } from "../folder.js";
import { FILES } from "../layout.js";
import type { Written } from "./read.js";
import { LazyAnswersFile, MutationFile, ProbeFile } from "./schemas/probe.js";

/** The folder's problems, quoting no held-out probe, nor a mutation or lazy answer of theirs alone. */
export async function withholdProbeFaults(folder: Folder, written: Written): Promise<Problem[]> {
  const files = await heldOutFiles(folder, written);
  if (files.size === 0) return folder.problems;
  const keys = keysOf([ProbeFile, MutationFile, LazyAnswersFile]);
  return folder.problems.map((problem) =>
    files.has(problem.file) && problem.rule !== "missing-file"
      ? unquoted(problem, placeWithin(keys, problem.place))
      : problem,
  );
}

/** The fault may be in the file that says what is held out. Then each ID in its text counts. */
async function heldOutFiles(folder: Folder, { manifest, probes }: Written): Promise<Set<string>> {
  const idsIn = async (file: string, pattern: RegExp): Promise<string[]> =>
    (await readText(folder.resolve(file)).catch(() => "")).match(pattern) ?? [];
  const mutationsOf = async (id: string): Promise<string[]> => {
    const qualification = probes.items.find((probe) => probe.id === id)?.qualification;
    if (!qualification) return idsIn(probeFile(id), /M-\d{3,}/g);
    return "mutation" in qualification ? [qualification.mutation] : [];
  };
  const isMisspelt = folder.problems.some(
    ({ file, rule, place }) => file === FILES.manifest && rule === "schema" && !place,
  );
  const heldOut =
    manifest && !isMisspelt ? manifest.heldOutProbes : await idsIn(FILES.manifest, /P-\d{3,}/g);
  const development = probes.ids.filter((id) => !heldOut.includes(id));
  const shown = (await Promise.all(development.map(mutationsOf))).flat();
  const used = (await Promise.all(heldOut.map(mutationsOf))).flat();
  return new Set([
    ...heldOut.flatMap((id) => [probeFile(id), `corpus/gameability/${id}.json`]),
    ...used.filter((id) => !shown.includes(id)).map((id) => `mutations/${id}.mutation.json`),
  ]);
}

function probeFile(id: string): string {
  return `probes/${id}.probe.json`;
}

/** Every key that the schemas name, at any depth. */
function keysOf(schemas: z.ZodType[]): Set<string> {
  const keys = new Set<string>();
  z.toJSONSchema(z.union(schemas), {
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema: { properties = {} } }): void {
      for (const key of Object.keys(properties)) keys.add(key);
    },
  });
  return keys;
}

/** A place up to its first key that the author chose. */
function placeWithin(keys: ReadonlySet<string>, place = ""): string {
  const parts = place.split(".");
  const end = parts.findIndex((part) => !keys.has(part.replace(/\[\d+\]/g, "")));
  return (end < 0 ? parts : parts.slice(0, end)).join(".");
}
