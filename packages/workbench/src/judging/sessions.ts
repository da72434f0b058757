import { randomUUID } from "node:crypto";
import { type Criterion, digestBytes, withoutLabels } from "@plumbline/contracts";
import { casesGradedOn, type Manifest, type RunFolder } from "@plumbline/runs";
import {
  type Calibrated,
  drawSample,
  findCalibration,
  isHeldOut,
  type LabelBook,
  Labelling,
  type SampleItem,
} from "@plumbline/trials";
import type { Judging } from "./judging.js";

/** One page's labelling, from when it was loaded. It stays with its run, and undoes only its own steps. */
export type Session = {
  id: string;
  book: LabelBook;
  labelling: Labelling;
  /** As it was when the page was loaded. */
  criterion: Criterion;
  run: Pick<Manifest, "invocationId" | "command">;
  size: number;
  /** Whether the run has outputs beyond the sample. */
  canExtend: boolean;
  calibrated: Calibrated | undefined;
  isBusy: boolean;
};

export type Draw = { criterion: Criterion; folder: RunFolder; size: number };

/** A page whose session is gone goes on in a new one, and loses only its undo and its skips. */
const MOST_SESSIONS = 50;

export class Sessions {
  readonly #byId = new Map<string, Session>();

  constructor(private readonly judging: Judging) {}

  async start(book: LabelBook, { criterion, folder, size }: Draw): Promise<Session> {
    const { judging } = this;
    const { evaluation, runs } = judging.workbench;
    const calibrated = await judging.calibrated(await findCalibration(evaluation));
    const run = await runs.read(folder);
    const draw = drawer(runs, folder, size);
    const tried = new Set(run.results.map(({ caseId }) => caseId));
    const cases = casesGradedOn(run.evaluation, criterion).filter(({ id }) => tried.has(id));
    return this.#keep({
      id: randomUUID(),
      book,
      labelling: new Labelling(await draw([criterion]), book, draw),
      criterion,
      run: run.manifest,
      size,
      canExtend: cases.length > size,
      calibrated,
      isBusy: false,
    });
  }

  find(id: string): Session | undefined {
    const session = this.#byId.get(id);
    return session && this.#keep(session);
  }

  endUndo(): void {
    for (const { labelling } of this.#byId.values()) labelling.endUndo();
  }

  #keep(session: Session): Session {
    this.#byId.delete(session.id);
    this.#byId.set(session.id, session);
    for (const id of [...this.#byId.keys()].slice(0, -MOST_SESSIONS)) this.#byId.delete(id);
    return session;
  }
}

/** It asks the store each time, so that no session keeps a run in memory. */
function drawer(
  runs: Judging["workbench"]["runs"],
  folder: RunFolder,
  size: number,
): (criteria: Criterion[]) => Promise<SampleItem[]> {
  return async (criteria) => {
    const run = await runs.read(folder);
    return drawSample(
      run,
      criteria.filter((one) => !isHeldOut(run.evaluation, one)),
      size,
    );
  };
}

const tokens = new WeakMap<SampleItem, string>();

/** Names an item by its case and by what is on the screen. Unlike its ID, no variant's name goes into it. */
export function tokenOf(item: SampleItem): string {
  const { criterion, evidence, pair, row } = item;
  const shown = [withoutLabels(criterion), row.input, row.reference, row.columns, evidence, pair];
  const token =
    tokens.get(item) ?? digestBytes(JSON.stringify([row.drawnFrom?.caseId, shown])).slice(-24);
  tokens.set(item, token);
  return token;
}
