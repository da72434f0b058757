import { fieldName } from "./names.js";

/** What a header says of its column. Cells alone cannot: 2.10 is a version or a price. */
export type HeaderKind = "id" | "date" | "code" | "version" | "quantity";

const lastWord = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words})$`);
const anyWord = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words})s?(?:_|$)`);

const KINDS: [HeaderKind, RegExp][] = [
  ["id", lastWord("id|uuid|guid")],
  ["date", /(?:^|_)date_|(?<!up|candi|man|vali)date$|_(?:at|on)$|^created$/],
  ["code", lastWord("(?:zip|post|postal)_?code|zip|phone|telephone|sku|isbn|ssn")],
  ["code", lastWord("(?:account|card|case|order|phone|serial|ticket)_?(?:number|num|no|nr)")],
  ["version", anyWord("(?:app|os)?version|firmware")],
  ["version", lastWord("v|ver|release|build|revision|os|ios|android|sdk|api|code|section|clause")],
  [
    "quantity",
    anyWord("rating|star|score|rate|ratio|percent|pct|count|quantity|qty|total|average|avg"),
  ],
  [
    "quantity",
    anyWord("price|amount|cost|fee|charge|refund|balance|revenue|spend|salary|income|usd|eur|gbp"),
  ],
  [
    "quantity",
    anyWord(
      "age|duration|day|hour|minute|second|weight|height|length|distance|mileage|temperature",
    ),
  ],
];

export function headerKind(header: string): HeaderKind | undefined {
  const words = fieldName(header.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "));
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0];
}
