import type { Answer } from "./answer.js";

/** On how many cases a function may hang, or end its process, before it is called no more. */
const MOST_CASES = { "timed-out": 5, ended: 100 };
/** The same for the trials of one case. */
const MOST_TRIALS = 3;

type Loss = keyof typeof MOST_CASES;

/** Each hang costs the whole time limit and each crash a new start, which must not add up to hours. */
export class GivingUp {
  /** By function and kind of loss, how often each case has had it. */
  readonly #losses = new Map<string, Map<string, number>>();

  async unlessGivenUp(name: string, caseId: string, call: () => Promise<Answer>): Promise<Answer> {
    const reason = this.#whyNot(name, caseId, "timed-out") ?? this.#whyNot(name, caseId, "ended");
    if (reason) return { status: "failed", problem: `was not called, since it ${reason}` };
    const answer = await call();
    if (answer.status === "timed-out" || answer.status === "ended") {
      const key = `${answer.status} ${name}`;
      const cases = this.#losses.get(key) ?? new Map<string, number>();
      this.#losses.set(key, cases.set(caseId, (cases.get(caseId) ?? 0) + 1));
    }
    return answer;
  }

  #whyNot(name: string, caseId: string, loss: Loss): string | undefined {
    const cases = this.#losses.get(`${loss} ${name}`);
    if (!cases) return undefined;
    const what = loss === "ended" ? "had crashed" : "had run out of time";
    if (cases.size >= MOST_CASES[loss]) return `${what} on ${MOST_CASES[loss]} cases`;
    return (cases.get(caseId) ?? 0) >= MOST_TRIALS
      ? `${what} on this case ${MOST_TRIALS} times`
      : undefined;
  }
}
