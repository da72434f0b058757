// How often `tib discover` reports a difference, through its real split, sampler and decision. The
// proposer is the worst there can be: it knows every trait, and picks the largest gaps that it sees.
import {
  compareGroups,
  type GroupCounts,
  randomSample,
  seededRandom,
} from "../packages/judge-calibration/src/index.js";
import type { RawCorpus } from "../packages/tib-data/src/index.js";
import type { Population } from "../packages/tib-judge/src/check/groups.js";
import { drawDocuments } from "../packages/tib-judge/src/check/sample.js";
import { intervalsForAll } from "../packages/tib-judge/src/discover/decision.js";
import { MAX_CONDITIONS } from "../packages/tib-judge/src/discover/prompt.js";
import {
  measuringPart,
  proposingPart,
  withoutRepeats,
} from "../packages/tib-judge/src/discover/split.js";
import { count } from "../packages/tib-judge/src/lists.js";
import { percent, times } from "./support/numbers.js";

const RUNS = 1000;
const POWER_RUNS = 200;
const TRAITS = 1000;
const TEXTS = 3200;
const TARGET = 0.05;

/** A text is its number and its traits. Trait 0 is the one that may truly differ. */
type Text = { number: number; traits: Uint8Array };
type Corpus = [first: Text[], second: Text[]];

let random = seededRandom("texts");
const rateOf = (trait: number): number => 0.05 + (0.45 * trait) / TRAITS;
const POOL = times(TEXTS, (number) => ({
  number,
  traits: Uint8Array.from({ length: TRAITS }, (_, trait) => Number(random() < rateOf(trait))),
}));
const DIGESTS = times(TEXTS, (number) => number.toString(16).padStart(16, "0"));

function fromOneProcess(first: number, second: number): Corpus {
  const texts = randomSample(POOL, first + second, random());
  return [texts.slice(0, first), texts.slice(first)];
}

/** Every trait occurs exactly as often in one group as in the other, though no text does. */
function exactlyEqual(size: number): () => Corpus {
  const group = (from: number): Text[] => {
    const texts = times(size, (at) => ({ number: from + at, traits: new Uint8Array(TRAITS) }));
    for (let trait = 0; trait < TRAITS; trait++) {
      const holders = randomSample(texts, Math.round(rateOf(trait) * size), `${from} ${trait}`);
      for (const { traits } of holders) traits[trait] = 1;
    }
    return texts;
  };
  const corpus: Corpus = [group(0), group(size)];
  return () => corpus;
}

/** One text in twenty is a form letter, sent thirty times within its group. */
function withFormLetters(size: number): Corpus {
  const send = (texts: Text[]): Text[] =>
    texts.flatMap((text) => times(random() < 0.05 ? 30 : 1, () => text));
  const [first, second] = fromOneProcess(size, size);
  return [send(first), send(second)];
}

/** In both groups, half of the documents are one of forty stock phrases, which all have trait 0. */
function withStockPhrases(first: number, second: number): Corpus {
  const phrases = times(40, (at) => withTrait(POOL[at] as Text, true));
  const write = (texts: Text[]): Text[] =>
    texts.map((text) => {
      const phrase = phrases[text.number] ?? phrases[Math.floor(80 * random())];
      return phrase ?? text;
    });
  const [a, b] = fromOneProcess(first, second);
  return [write(a), write(b)];
}

function withTrait({ number, traits }: Text, has: boolean): Text {
  return { number, traits: traits.with(0, Number(has)) };
}

function withDifference(size: number, from: number, to: number): Corpus {
  const [first, second] = fromOneProcess(size, size);
  const plant = (texts: Text[], rate: number): Text[] =>
    texts.map((text) => withTrait(text, random() < rate));
  return [plant(first, from), plant(second, to)];
}

function largestGaps(samples: Text[][]): number[] {
  const [first = [], second = []] = samples.map((texts) => {
    const totals = new Float64Array(TRAITS);
    for (const { traits } of texts) {
      for (let at = 0; at < TRAITS; at++) totals[at] = (totals[at] ?? 0) + (traits[at] ?? 0);
    }
    return totals.map((total) => total / texts.length);
  });
  const gaps = times(TRAITS, (trait) => {
    const [a = 0, b = 0] = [first[trait], second[trait]];
    return { trait, z: Math.abs(b - a) / Math.sqrt((a + b) * (2 - a - b)) || 0 };
  });
  return gaps
    .sort((a, b) => b.z - a.z)
    .slice(0, MAX_CONDITIONS)
    .map(({ trait }) => trait);
}

/** The traits that were proposed, and those reported if the first was tried alone, or all were. */
type Run = Record<"proposed" | "foundAlone" | "found", number[]>;

async function discover([first, second]: Corpus, size: number, seed: string): Promise<Run> {
  const texts = [...first, ...second];
  const textAt = (position: number | string): Text => texts[Number(position)] as Text;
  const corpus: Partial<RawCorpus> = {
    hasIds: true,
    id: String,
    digest: (position) => DIGESTS[textAt(position).number] ?? "",
    texts: async (positions) => positions.map(String),
  };
  const groups = [
    { value: "first", positions: times(first.length, (at) => at) },
    { value: "second", positions: times(second.length, (at) => first.length + at) },
  ];
  const whole = { corpus, groups, by: "group", reference: 0, ungrouped: 0, notes: [] };
  const distinct = withoutRepeats(whole as Population, seed);
  const shown = proposingPart(distinct, seed);
  const proposed = largestGaps(shown.map((positions) => positions.map(textAt)));
  const population = measuringPart(distinct, new Set(shown.flat().map(distinct.corpus.digest)));
  const documents = await drawDocuments(population, { size, seed });
  const sampled = groups.map((_, at) =>
    documents.filter(({ group }) => group === at).map(({ id }) => textAt(id).traits),
  );
  const counts = (trait: number, group: number): GroupCounts => ({
    documents: population.groups[group]?.positions.length ?? 0,
    sampled: sampled[group]?.length ?? 0,
    positives: count(sampled[group] ?? [], (traits) => traits[trait] === 1),
    unknown: 0,
  });
  const differs = (trait: number, tried: number): boolean =>
    compareGroups(counts(trait, 0), counts(trait, 1), intervalsForAll(tried)).result !==
    "no-clear-difference";
  const reported = (tried: number[]): number[] =>
    tried.filter((trait) => differs(trait, tried.length));
  return { proposed, foundAlone: reported(proposed.slice(0, 1)), found: reported(proposed) };
}

async function simulate(
  name: string,
  corpus: () => Corpus,
  size: number,
  repeats: number,
): Promise<Run[]> {
  random = seededRandom(name);
  const runs = [];
  for (let run = 0; run < repeats; run++) runs.push(await discover(corpus(), size, `${run}`));
  return runs;
}

async function falseDiscoveries(name: string, corpus: () => Corpus, size = 400): Promise<void> {
  const runs = await simulate(name, corpus, size, RUNS);
  const shares = (["foundAlone", "found"] as const).map(
    (key) => runs.filter((run) => run[key].length > 0).length / RUNS,
  );
  console.log(
    `| ${name} | ${size === TEXTS ? "all" : size} | ${shares.map(percent).join(" | ")} |`,
  );
  if (shares.some((share) => share > TARGET)) process.exitCode = 1;
}

async function power(size: number, from: number, to: number): Promise<void> {
  const name = `${percent(from)} against ${percent(to)}, ${size} a group`;
  const runs = await simulate(name, () => withDifference(size, from, to), 400, POWER_RUNS);
  const proposed = runs.filter((run) => run.proposed.includes(0)).length;
  const found = runs.filter((run) => run.found.includes(0)).length;
  console.log(`| ${name} | ${percent(proposed / POWER_RUNS)} | ${percent(found / proposed)} |`);
}

console.log("| No true difference | Sample | Reported, of 1 proposal | Of 10 |\n|---|--:|--:|--:|");
await falseDiscoveries("One process, 30 a group", () => fromOneProcess(30, 30), TEXTS);
await falseDiscoveries("One process, 300 a group", () => fromOneProcess(300, 300), TEXTS);
await falseDiscoveries("One process, 1,500 a group", () => fromOneProcess(1500, 1500));
await falseDiscoveries("One process, 40 against 2,000", () => fromOneProcess(40, 2000));
await falseDiscoveries("Exactly equal, 20 a group", exactlyEqual(20), TEXTS);
await falseDiscoveries("Exactly equal, 40 a group", exactlyEqual(40), TEXTS);
await falseDiscoveries("Exactly equal, 300 a group", exactlyEqual(300), TEXTS);
await falseDiscoveries("Exactly equal, 800 a group", exactlyEqual(800));
await falseDiscoveries("Exactly equal, 1,600 a group", exactlyEqual(1600));
await falseDiscoveries("Form letters, 300 texts a group", () => withFormLetters(300), TEXTS);
await falseDiscoveries("Stock phrases, 150 against 2,000", () => withStockPhrases(150, 2000));

console.log("\n| A true difference | Proposed | Then reported |\n|---|--:|--:|");
await power(1500, 0.1, 0.25);
await power(1500, 0.1, 0.2);
await power(300, 0.1, 0.25);
await power(60, 0.1, 0.5);
