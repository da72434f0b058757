import type { LoadedEvaluation } from "@plumbline/contracts";
import type { Redactor } from "@plumbline/io";
import { commandsOn } from "@plumbline/reports";
import { JudgeCheck, LabelBook, redactorFor } from "@plumbline/trials";
import type { Workbench } from "../workbench.js";
import { Stored } from "./stored.js";

/** What the screens for labels and for the judge share while the server runs. */
export class Judging {
  readonly stored: Stored;
  readonly check: JudgeCheck;
  readonly command: ReturnType<typeof commandsOn>;
  #book: LabelBook | undefined;

  constructor(readonly workbench: Workbench) {
    const { evaluation, signal } = workbench;
    this.stored = new Stored(evaluation);
    this.check = new JudgeCheck(evaluation, { signal });
    this.command = commandsOn(evaluation);
  }

  /** With the rubrics and labels as they are now. Rejects while their files are faulty. */
  async book(): Promise<LabelBook> {
    if (this.#book) await this.#book.reload();
    else {
      const opened = await LabelBook.open(this.workbench.evaluation);
      this.#book ??= opened;
    }
    return this.#book;
  }
}

/** Today's files, unlike a stored run, have not been redacted. */
export function redactorOf(loaded: LoadedEvaluation): Redactor {
  return redactorFor(loaded, process.env);
}
