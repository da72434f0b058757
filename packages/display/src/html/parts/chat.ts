import { type Content, type Html, html } from "../html.js";

export type ChatEntry = {
  /** Decides how it looks. */
  role: "user" | "assistant" | "system";
  /** Such as `User`. */
  speaker: string;
  /** Under the speaker, such as `turn 2`. */
  remark?: Content;
  body: Content;
};

/** A conversation. Each speaker stands outside the box of what was said, so no text can pass for one. */
export function chat(entries: readonly ChatEntry[]): Html {
  return html`<dl class="facts chat">${entries.map(
    ({ role, speaker, remark, body }) =>
      html`<div class="${role}"><dt><b>${speaker}</b> ${remark}</dt><dd>${body}</dd></div>`,
  )}</dl>`;
}

/** One line in a box, which opens to its `body` if it has one. */
export function foldedLine(label: Content, line: Content, body?: Content): Html {
  const head = html`<b>${label}</b> <span>${line}</span>`;
  return body
    ? html`<details class="fold"><summary>${head}</summary><div class="stack">${body}</div></details>`
    : html`<p class="fold">${head}</p>`;
}

/** Items with their numbers, which need not follow each other. */
export function numbered(items: readonly (readonly [number: number, item: Content])[]): Html {
  return html`<ol class="numbered">${items.map(([number, item]) => html`<li value="${number}"><div>${item}</div></li>`)}</ol>`;
}
