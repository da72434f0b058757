const MAX_PHRASES = 300;
const MIN_DOCUMENTS = 10;
const CONTEXT = 24;
const DENIAL = /(?:\b(?:no|not|never|without)|n['’]t) (?:\w+ )?$/i;
const HEDGE = /\b(?:whether|if|maybe|might|perhaps) (?:\w+ )?$/i;
const FUNCTION_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being but by can
  could did do does each even every for from got had has have he her him his how i if in into is it
  its just me my no not of on or our s she so t than that the their them then there these they this
  to us very was we were what when where whether which while who will with would you your`.split(
    /\s+/,
  ),
);

/**
 * The commonest phrases of two or three words, each with the rows that state it or hedge it.
 * @returns {import("./finding.mjs").Condition[]}
 */
export function commonPhrases(rows) {
  const phrases = new Map();
  const counts = new Map();
  for (const row of rows) {
    for (const text of new Set(Array.from(mentions(row.text), (mention) => mention.text))) {
      counts.set(text, (counts.get(text) ?? 0) + 1);
    }
  }
  const common = [...counts].filter(([, n]) => n >= MIN_DOCUMENTS && n <= rows.length / 2);
  for (const [text] of common.sort(([, a], [, b]) => b - a).slice(0, MAX_PHRASES)) {
    phrases.set(text, { text, positive: new Set(), unknown: new Set() });
  }
  rows.forEach((row, position) => {
    for (const { text, at } of mentions(row.text)) {
      phrases.get(text)?.[stateAt(row.text, at)]?.add(position);
    }
  });
  for (const { positive, unknown } of phrases.values()) {
    for (const position of positive) unknown.delete(position);
  }
  return [...phrases.values()]
    .filter(({ positive }) => positive.size >= MIN_DOCUMENTS)
    .map((phrase) => conditionOf(phrase, rows));
}

function conditionOf({ text, positive, unknown }, rows) {
  return {
    subject: `"${text}"`,
    words: text.split(" "),
    definition: {
      inclusion: `The author reports "${text}" of their own case, in these words and any letter case.`,
      exclusion: "The words are absent, or are denied. A hedged or conditional use is unknown.",
    },
    positive,
    unknown,
    quote: (position) => sentenceWith(rows[position].text, text),
  };
}

function sentenceWith(text, phrase) {
  const states = (mention) => mention.text === phrase && stateAt(text, mention.at) === "positive";
  const at = [...mentions(text)].find(states)?.at ?? 0;
  const sentences = [...text.matchAll(/[^.!?\n]*[^.!?\s][^.!?\n]*[.!?]?/g)];
  const sentence = sentences.findLast(({ index }) => index <= at) ?? sentences[0];
  return (sentence?.[0] ?? text).trim();
}

function stateAt(text, at) {
  const before = text.slice(Math.max(0, at - CONTEXT), at);
  if (DENIAL.test(before)) return "negative";
  return HEDGE.test(before) ? "unknown" : "positive";
}

function* mentions(text) {
  for (const run of text.matchAll(/\p{L}+(?: \p{L}+)+/gu)) {
    const words = run[0].toLowerCase().split(" ");
    let at = run.index;
    for (const [first, word] of words.entries()) {
      for (const phrase of phrasesFrom(words, first)) yield { text: phrase, at };
      at += word.length + 1;
    }
  }
}

/** A phrase starts and ends with a content word. Masked details, such as XXXX, are not words. */
function phrasesFrom(words, first) {
  const [a, b, c] = words.slice(first, first + 3);
  const isContent = (word) => word && !FUNCTION_WORDS.has(word) && !word.startsWith("xx");
  if (!isContent(a)) return [];
  return [isContent(b) && `${a} ${b}`, isContent(c) && `${a} ${b} ${c}`].filter(Boolean);
}
