import type { Body, Step } from "@plumbline/contracts";
import { sideBySide } from "@plumbline/display";
import type { Quote } from "../../parts/quote.js";
import type { Entry } from "../../parts/shown.js";

/** A call's answer and how it ended. A contract's call has no one answer, and shows each channel. */
export function exchangeEntries(step: Step, quote: Quote): Entry[] {
  const { output, operationId, callInputs, responseBody, stdout, artifacts } = step.observation;
  const ending = endingEntries(step, quote);
  if (output !== undefined) return [["Output", quote(output)], ...ending];

  // Headers and the environment may hold credentials, and a report gets passed around.
  const { header, environment, bodyEncoding, ...sent } = callInputs;
  const inputs = Object.entries(sent).filter(([, value]) => value !== null);
  const exchange = sideBySide([
    [`Input to ${operationId}`, quote(Object.fromEntries(inputs))],
    ["Output", quote(contentOf(stdout) ?? responseBody ?? "")],
    ...Object.entries(artifacts).map(([name, body]) => bodyEntry(name, body, quote)),
    ...ending,
  ]);
  return [[step.id, exchange]];
}

export function endingEntries({ observation }: Step, quote: Quote): Entry[] {
  const { stderr, exitCode, responseStatus } = observation;
  return [
    bodyEntry("stderr", stderr, quote),
    ["Exit code", exitCode || undefined],
    ["Status", responseStatus],
  ];
}

function bodyEntry(label: string, body: Body, quote: Quote): Entry {
  const content = contentOf(body);
  return [label, content !== undefined && content !== null && quote(content)];
}

function contentOf(body: Body): unknown {
  return body.kind === "absent" || body.value === "" ? undefined : body.value;
}
