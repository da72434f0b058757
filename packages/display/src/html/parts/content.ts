import type { Column } from "../../terminal/layout.js";
import { type Content, type Html, html } from "../html.js";

type Labelled = readonly (readonly [label: string, value: Content])[];

/** For up to a few hundred rows; `rowList` takes any number. It scrolls sideways on a phone. */
export function table(columns: readonly Column[], rows: readonly (readonly Content[])[]): Html {
  const align = columns.map((column) => typeof column !== "string" && html` class="right"`);
  const titles = columns.map((column) => (typeof column === "string" ? column : column.title));
  return html`<div class="scroll"><table>
<thead><tr>${titles.map((title, column) => html`<th scope="col"${align[column]}>${title}</th>`)}</tr></thead>
<tbody>${rows.map(
    (row) => html`<tr>${row.map((cell, column) => html`<td${align[column]}>${cell}</td>`)}</tr>`,
  )}</tbody>
</table></div>`;
}

function definitions(layout: string, entries: Labelled): Html {
  return html`<dl class="${layout}">${entries
    .filter(([, value]) => value !== undefined && value !== null && value !== false)
    .map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/** Labelled values, one under another. An entry without a value is left out. */
export function facts(entries: Labelled): Html {
  return definitions("facts", entries);
}

/** Labelled values next to each other, such as expected and actual. */
export function sideBySide(entries: Labelled): Html {
  return definitions("side-by-side", entries);
}

/** A summary that opens to show its body. */
export function disclosure(summary: Content, body: Content, { open = false } = {}): Html {
  return html`<details class="disclosure"${open && html` open`}><summary>${summary}</summary><div class="stack">${body}</div></details>`;
}

/** An output or a document, with its line breaks kept. A long one scrolls. */
export function textBlock(text: Content): Html {
  return html`<div class="text">${text}</div>`;
}

/** A message whose lines after the first, such as a traceback, are shown as they are. */
export function withDetail(message: Content): Content {
  const [first, ...rest] = typeof message === "string" ? message.split("\n") : [message];
  return [withCode(first), rest.length > 0 && textBlock(rest.join("\n"))];
}

/** Sets what a message has in backticks as code. What it has in quotes may be an answer, and stays as it is. */
export function withCode(message: Content): Content {
  if (typeof message !== "string" || !message.includes("`")) return message;
  return message
    .split(/("(?:[^"\\]|\\.)*"?|(?<![^\s(])`[^`\n]+`(?!`))/)
    .map((part, at) =>
      at % 2 === 1 && part.startsWith("`") ? html`<code>${part.slice(1, -1)}</code>` : part,
    );
}

/** Marks a span inside a text: `textBlock([before, highlight(cited), after])`. */
export function highlight(text: string): Html {
  return html`<mark>${text}</mark>`;
}

/** A file with numbered lines, and remarks set under the lines they concern, counting from 1. */
export function annotatedSource(
  source: string,
  remarks: readonly { line: number; content: Content }[],
): Html {
  const lines = source.replace(/\r?\n$/, "").split(/\r?\n/);
  const remarksUnder = lines.map((): Html[] => []);
  for (const { line, content } of remarks) {
    const place = remarksUnder[line - 1] ?? remarksUnder.at(-1);
    place?.push(html`<div class="remark">${content}</div>`);
  }
  return html`<ol class="source">${lines.map(
    (line, index) => html`<li><code>${line}</code>${remarksUnder[index]}</li>`,
  )}</ol>`;
}
