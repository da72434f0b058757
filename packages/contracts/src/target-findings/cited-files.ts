import { resolve } from "node:path";
import { errorMessage, InputError, isWithin, readText } from "@plumbline/io";
import type { Fault } from "../faults.js";
import type { Folder } from "../folder.js";
import { heldOutPaths } from "../hidden/held-out-paths.js";
import { FILES, OWN_FOLDERS } from "../layout.js";
import { findingsFileName, namesFinding } from "../own-files/findings-paths.js";
import { breach } from "./rules.js";
import type { TargetFinding } from "./schema.js";

/** A digest covers these, or git ignores them. */
const NO_HANDOFF = [...Object.values(FILES), ...OWN_FOLDERS, "runs"];

/** Holds findings against the records that they quote, and the handoffs that must name them. */
export class CitedFiles {
  readonly #texts = new Map<string, Promise<string>>();
  #heldOut: Promise<string[]> | undefined;

  constructor(private readonly folder: Folder) {}

  async faultsOf({ id, evidence, disposition }: TargetFinding): Promise<Fault[]> {
    const { record, excerpt = "" } = evidence;
    const faults = [
      record !== undefined &&
        (await this.#fault("evidence.record", record, (text) =>
          text.includes(withUnixLineEnds(excerpt)) ? undefined : "does not contain the excerpt",
        )),
      disposition.decision === "new-pr" && (await this.#handoffFault(disposition.handoff, id)),
    ];
    return faults.flatMap((one) => one || []);
  }

  async #handoffFault(handoff: string, id: string): Promise<Fault | undefined> {
    const place = "disposition.handoff";
    if (this.#isAmong(NO_HANDOFF, handoff))
      return breach(place, `${handoff} is part of the evaluation; use target-handoff.md`);
    return this.#fault(place, handoff, (text) =>
      namesFinding(text, id) ? undefined : `does not name ${id}`,
    );
  }

  async #fault(
    place: string,
    file: string,
    judge: (text: string) => string | undefined,
  ): Promise<Fault | undefined> {
    const text = this.#texts.get(file) ?? this.#read(file);
    this.#texts.set(file, text);
    return text.then(judge).then(
      (problem) => (problem === undefined ? undefined : breach(place, `${file} ${problem}`)),
      (error) => breach(place, errorMessage(error)),
    );
  }

  async #read(file: string): Promise<string> {
    const refuse = (message: string): never => {
      throw new InputError({ file, message });
    };
    // It holds every excerpt and every ID.
    if (file.endsWith(findingsFileName())) refuse("is a findings file; name another");
    this.#heldOut ??= heldOutPaths(this.folder.path);
    if (this.#isAmong(await this.#heldOut, file)) refuse("is held out");
    if (!(await this.folder.holdsFile(file)))
      refuse("must be a regular file in the evaluation's folder, reached through no link");
    return withUnixLineEnds(await readText(this.folder.resolve(file), { name: file }));
  }

  #isAmong(paths: string[], file: string): boolean {
    const { path: folder } = this.folder;
    return paths.some((path) => isWithin(resolve(folder, path), resolve(folder, file)));
  }
}

/** A checkout may have either. */
function withUnixLineEnds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}
