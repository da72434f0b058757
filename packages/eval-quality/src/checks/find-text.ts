import { isAscii, visibleText } from "@plumbline/contracts";
import { foldCase } from "./json-text.js";

/** What a typesetter, or a model, writes in place of plain characters. */
const PLAIN_FORMS: [typographic: RegExp, plain: (character: string) => string][] = [
  [/[‘’‚‛‹›′ʼ]/, () => "'"],
  [/[“”„‟«»″]/, () => '"'],
  [/[\u2010-\u2015\u2212]/, () => "-"],
  [/\p{Zs}/u, () => " "],
  // Soft hyphens, zero-width spaces and joiners, and marks of direction.
  [/\p{Default_Ignorable_Code_Point}/u, () => ""],
  // The ellipsis, ligatures such as ﬁ, and full-width forms. NFKC as a whole would make 10² into 102.
  [/[\u2024-\u2026\ufb00-\ufb06\uff01-\uff5e]/, (character) => character.normalize("NFKC")],
];
const TYPOGRAPHIC = new RegExp(
  `(?! )(?:${PLAIN_FORMS.map(([forms]) => forms.source).join("|")})`,
  "gu",
);
/** It shows as nothing, yet may be all that parts two words. */
const ZERO_WIDTH_SPACE = /(?<=[^\s\u200b])\u200b+(?=[^\s\u200b])/g;
/** Nobody sees whether an emoji was typed with its variation selector. */
const EMOJI_SELECTOR = /(?<=\p{Emoji})[\ufe0e\ufe0f]/gu;

const known = new Map<string, string>();

/**
 * About where `text` holds `sought`, or -1. Each plain character of `sought` also finds its
 * typographic forms, while a typographic one finds only itself.
 *
 * @example
 * findText("I can’t", "can't"); // 2
 * findText("I can't", "can’t"); // -1
 */
export function findText(text: string, sought: string, ignoreCase = false): number {
  const seen = visibleText(text);
  const fold = ignoreCase ? foldCase : String;
  const [within, wanted] = [fold(seen), fold(visibleText(sought).replace(EMOJI_SELECTOR, ""))];
  const at = within.indexOf(wanted);
  const found = at >= 0 || isAscii(within) ? at : findTypeset(within, wanted);
  // A change of case may add characters, as from ß to SS.
  return found > 0 ? 2 * found - fold(seen.slice(0, found)).length : found;
}

function findTypeset(text: string, wanted: string): number {
  const at = findForms(text, wanted);
  if (at >= 0 || !text.includes("\u200b")) return at;
  return findForms(text.replace(ZERO_WIDTH_SPACE, " "), wanted);
}

function findForms(text: string, wanted: string): number {
  const own = new Set(wanted.match(TYPOGRAPHIC));
  const plainer = text.replace(TYPOGRAPHIC, (form) => (own.has(form) ? form : plainOf(form)));
  if (own.size === 0) return plainer.indexOf(wanted);
  // What is left is each form that `wanted` uses, which in other places stands for a plain one.
  const forms = [...own].map((form) => [form, plainOf(form)] as const);
  for (let at = 0; at < plainer.length; at++) {
    if (startsAt(plainer, at, wanted, forms)) return at;
  }
  return -1;
}

function startsAt(
  text: string,
  start: number,
  wanted: string,
  forms: (readonly [form: string, plain: string])[],
): boolean {
  let [at, done] = [start, 0];
  while (done < wanted.length) {
    const [form, plain] =
      text[at] === wanted[done]
        ? [wanted.charAt(done), wanted.charAt(done)]
        : (forms.find(([form]) => text.startsWith(form, at)) ?? []);
    if (form === undefined || plain === undefined || !wanted.startsWith(plain, done)) return false;
    if (plain === "" && done === 0) return false;
    at += form.length;
    done += plain.length;
  }
  return true;
}

function plainOf(character: string): string {
  const plain =
    known.get(character) ??
    PLAIN_FORMS.find(([forms]) => forms.test(character))?.[1](character) ??
    character;
  known.set(character, plain);
  return plain;
}
