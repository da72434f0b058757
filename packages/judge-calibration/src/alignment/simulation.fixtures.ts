import { seededRandom } from "../math/random.js";
import { confirmChange } from "./confirm.js";
import { splitLabels } from "./split.js";
import { tuneJudge } from "./tune.js";

const GATE = { minimumAgreement: 0.8 };

/**
 * Aligns a simulated judge, whose gate has just failed if it can, up to `attempts` times. It says
 * whether anything was adopted. The judge matches `before` of the labels, and `after` once taught.
 * Each wording makes it miss other ones, and the answers to an input go right or wrong together.
 */
async function simulate(seed, { labels: size, before, after, attempts = 1, answers = 1 }) {
  const labels = Array.from({ length: size }, (_, n) => {
    const input = String(Math.floor(n / answers));
    return {
      id: String(n),
      input,
      expected: n % 2,
      level: n % 2,
      response: `${n}`,
      text: `answer ${n}`,
    };
  });
  const gradeOf = ({ input, level }, rate, asking) => {
    const isRight = seededRandom(`${seed} ${asking} ${input}`)() < rate;
    return { status: "graded", level: isRight ? level : 1 - level, note: "" };
  };
  const agreementIn = (asking) =>
    labels.filter((one) => gradeOf(one, before, asking).level === one.level).length / size;
  let stored = 0;
  while (stored < 50 && agreementIn(stored) >= GATE.minimumAgreement) stored++;
  const current = async (label) => gradeOf(label, before, stored);

  const split = splitLabels(labels, seed);
  const partOf = (name) => split.filter(({ part }) => part === name);
  let attempt = 1;
  for (let round = 1; round <= attempts; round++) {
    const grade = async (label, addition) => {
      if (!addition) return current(label);
      const wording = [round, addition.guidance, ...addition.examples.map(({ text }) => text)];
      return addition.examples.includes(label)
        ? gradeOf(label, 1, "")
        : gradeOf(label, after, wording.join());
    };
    const askForGuidance = async () => ({ guidance: "Look closely.", doubted: [] });
    const { best } = await tuneJudge(partOf("tuning"), { grade, askForGuidance, mostExamples: 8 });
    const confirmation = await confirmChange(partOf("held-back"), {
      levels: [0, 1],
      passLevel: 1,
      gate: GATE,
      attempt,
      current,
      change: best && {
        candidate: (label) => grade(label, best),
        currentAfresh: async (label) => gradeOf(label, before, `afresh ${round}`),
      },
    });
    if (confirmation.result === "adopted") return true;
    if ("gain" in confirmation) attempt++;
  }
  return false;
}

export async function adoptionRate(runs, setting) {
  let adopted = 0;
  for (let seed = 0; seed < runs; seed++) adopted += Number(await simulate(seed, setting));
  return adopted / runs;
}
