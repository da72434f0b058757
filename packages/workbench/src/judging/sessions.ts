import { randomUUID } from "node:crypto";
import { type Criterion, digestBytes } from "@plumbline/contracts";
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
  /** As it was when the sample was drawn. */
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
    const { stored, workbench } = this.judging;
    const calibrated = await stored.calibrated(await findCalibration(workbench.evaluation));
    const run = await stored.run(folder);
    const sample = isHeldOut(run.evaluation, criterion) ? [] : drawSample(run, [criterion], size);
    const tried = new Set(run.results.map(({ caseId }) => caseId));
    const cases = casesGradedOn(run.evaluation, criterion).filter(({ id }) => tried.has(id));
    return this.#keep({
      id: randomUUID(),
      book,
      labelling: new Labelling(sample, book),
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

const tokens = new WeakMap<SampleItem, string>();

/** Names an item by its case and by what is on the screen. Unlike its ID, no variant's name goes into it. */
export function tokenOf(item: SampleItem): string {
  const { criterion, evidence, pair, row } = item;
  const { key, question, levels } = criterion;
  const shown = [key, question, levels, row.input, row.reference, row.columns, evidence, pair];
  const token =
    tokens.get(item) ?? digestBytes(JSON.stringify([row.drawnFrom?.caseId, shown])).slice(-24);
  tokens.set(item, token);
  return token;
}
