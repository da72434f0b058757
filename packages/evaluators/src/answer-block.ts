import type { Reading } from "@plumbline/judge-client";

const CLOSING_TAG = "</judge-answer>";

/** The line that names a call's block. It leaves the closing tag unspelled, so an echo forms no block. */
export function answerBlockLine(nonce: string): string {
  return `Answer block for this call: open it with <judge-answer nonce="${nonce}"> and end it with the matching closing tag. Write exactly one such block, with only the JSON object inside.`;
}

/** The JSON that ends a prompt. Text under judgment cannot close a block from inside it. */
export function dataSection(heading: string, data: unknown, indent = 0): string {
  const json = JSON.stringify(data, null, indent).replaceAll("</judge-answer", "<\\/judge-answer");
  return `${heading}\n${json}`;
}

/** The content of the one block that carries this call's nonce. */
export function readAnswerBlock(reply: string, nonce: string): Reading<string> {
  const [block, ...others] = reply
    .split(new RegExp(`<judge-answer\\s+nonce=["']${nonce}["']\\s*>`))
    .slice(1)
    .filter((part) => part.includes(CLOSING_TAG))
    .map((part) => part.slice(0, part.lastIndexOf(CLOSING_TAG)));
  if (block !== undefined && others.length === 0) return { ok: true, value: block };
  const count = block === undefined ? "no" : "more than one";
  return {
    ok: false,
    problem: `the reply holds ${count} complete answer block with this call's nonce`,
  };
}
