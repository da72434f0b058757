import { type Markdown, markdown, markdownTable } from "@plumbline/display";
import { type Facts, type FindingOutline, STRATA_NOTE } from "./finding-outline.js";

export function findingMarkdown(outline: FindingOutline): Markdown {
  const { title, verdict, score, audit } = outline;
  const axes = outline.axes.map(({ sentence, strata }) => [
    paragraph(sentence),
    strata && markdown`${markdownTable(...strata.table)}\n${paragraph(strata.rest)}`,
  ]);
  const quotations = outline.quotations.map(({ title, quotes }) =>
    part(title, list(quotes.map(({ doc_id, quote }) => `“${quote}” (${doc_id})`))),
  );
  return markdown`#### ${title}: ${verdict.word}

${paragraph(score)}The agent's claim: ${outline.claim}

**${outline.difference}.** ${outline.rates}.

${paragraph(outline.auditedEffect)}${outline.cautions.map((caution) => markdown`> ${caution}\n\n`)}${markdownTable(...outline.groups)}
${factList(outline.facts)}${part("Within strata", markdown`${paragraph(STRATA_NOTE)}${axes}`)}${quotations}${part("Limitations, as the agent gives them", list(outline.limitations))}${audit.length > 0 && part("The audit", factList(audit))}`;
}

export function factList(facts: Readonly<Facts>): Markdown {
  return list(facts.map(([label, value]) => `${label}: ${value}`));
}

export function list(items: readonly string[]): Markdown {
  return markdown`${items.map((item) => markdown`- ${item}\n`)}${items.length > 0 && markdown`\n`}`;
}

function paragraph(text: string | null): Markdown | null {
  return text === null ? null : markdown`${text}\n\n`;
}

function part(title: string, body: Markdown): Markdown {
  return markdown`##### ${title}\n\n${body}`;
}
