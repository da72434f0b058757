import { loadEvaluation } from "@plumbline/contracts";
import { withoutHeldOut } from "@plumbline/runs";
import type { RunControls, RunEvent } from "../lifecycle/options.js";
import { calibrateEvaluation } from "./calibrate-evaluation.js";

/** A judge that fails the gate leaves it `over`, not `failed`. */
export type CalibrationState =
  | { status: "over" }
  | { status: "running"; done: number; total: number; isWaiting: boolean }
  | { status: "failed"; error: unknown; endedAt: string };

/** Does what `calibrate` does, in the background and one at a time. */
export class BackgroundCalibration {
  #state: CalibrationState = { status: "over" };
  #notices: string[] = [];
  #ended: Promise<void> = Promise.resolve();

  constructor(
    private readonly evaluation: string,
    private readonly controls: Pick<RunControls, "env" | "signal"> = {},
  ) {}

  get state(): CalibrationState {
    return this.#state;
  }

  /** What the latest one had to say, such as that the judge has changed. */
  get notices(): readonly string[] {
    return this.#notices;
  }

  /** Joins the one that is running, if any. It never rejects: a fault is in `state`. */
  start(): Promise<void> {
    if (this.#state.status === "running") return this.#ended;
    this.#state = { status: "running", done: 0, total: 0, isWaiting: false };
    this.#notices = [];
    this.#ended = this.#calibrate().then(
      () => {
        this.#state = { status: "over" };
      },
      (error: unknown) => {
        this.#state = { status: "failed", error, endedAt: new Date().toISOString() };
      },
    );
    return this.#ended;
  }

  async #calibrate(): Promise<void> {
    const loaded = await loadEvaluation(this.evaluation, { rubricsOnly: true });
    const onEvent = (event: RunEvent): void => this.#note(event);
    const run = await calibrateEvaluation(loaded, { ...this.controls, onEvent });
    const { outcome } = withoutHeldOut(run).manifest;
    if (outcome?.status === "incomplete") throw new Error(outcome.message);
  }

  #note(event: RunEvent): void {
    const state = this.#state;
    if (state.status !== "running") return;
    if (event.type === "stage-started") state.total += event.total;
    if (event.type === "advanced") state.done += 1;
    if (event.type === "waiting") state.isWaiting = event.waiting !== undefined;
    if (event.type === "notice") this.#notices.push(event.message);
  }
}
