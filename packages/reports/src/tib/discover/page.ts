import {
  banner,
  disclosure,
  formatCount,
  formatNumber,
  type Html,
  html,
  renderPage,
  type Section,
  table,
  textBlock,
} from "@plumbline/display";
import type { DiscoveryOutcome, DiscoveryResult, LabelledDocument } from "@plumbline/tib-judge";
import {
  differencesChart,
  differencesView,
  examplesView,
  FOOTER,
  methodView,
  scopeDetails,
} from "../check/page-parts.js";
import { groupsTable } from "../check/tables.js";
import { answerLines, verdictOf } from "../check/wording.js";
import {
  caveatsOf,
  discoveryCaveats,
  discoveryVerdict,
  groupNames,
  inReadingOrder,
  type Numbered,
} from "./wording.js";

/** The `report.html` of `tib discover`. */
export function discoveryPage({ result, samples }: DiscoveryOutcome): string {
  const [first, second] = groupNames(result);
  const conditions = inReadingOrder(result);
  return renderPage({
    program: "tib discover",
    title: `What differs between ${first} and ${second}`,
    details: scopeDetails(result),
    lead: banner({ ...discoveryVerdict(result), items: discoveryCaveats(result) }),
    sections: [
      conditions.length > 0 && {
        title: "All that were tried",
        note: `${second} less ${first}, in percentage points.`,
        body: overview(conditions),
      },
      ...conditions.map((one) => section(result, one, samples[one.at]?.documents ?? [])),
      { title: "Method", body: method(result) },
    ],
    footer: FOOTER,
  });
}

function overview(conditions: readonly Numbered[]): Html {
  return differencesChart(
    conditions.map(({ number, inclusion, difference, isClear }) => ({
      label: isClear ? html`<b>${number}. ${inclusion}</b>` : `${number}. ${inclusion}`,
      estimate: difference?.estimate ?? null,
      interval: difference?.interval95 ?? null,
    })),
  );
}

function section(
  { by }: DiscoveryResult,
  condition: Numbered,
  documents: readonly LabelledDocument[],
): Section {
  const { number, inclusion, exclusion, difference, check = "" } = condition;
  return {
    title: `Condition ${number}`,
    body: [
      banner({
        ...verdictOf(condition),
        summary: html`<b>${inclusion}</b>${exclusion && ` Excluded: ${exclusion}`}<br>${answerLines(condition)}`,
        items: caveatsOf(condition),
      }),
      disclosure("Counts and examples", [
        table(...groupsTable(by, condition)),
        difference?.within && differencesView(condition),
        examplesView(condition, documents),
      ]),
      textBlock(check),
    ],
  };
}

function method(result: DiscoveryResult): Html {
  const { proposer, confidence } = result;
  return methodView(result, [
    [
      "Proposals",
      `A model read ${formatCount(proposer.read)} texts, drawn at random from both groups, and was told the groups' names. No copy of those texts was measured.`,
    ],
    [
      "Intervals",
      `Each is at ${formatNumber(100 * confidence)}%, so that all the differences hold together at 95%. They take the corpus as a sample of what could have been written, and allow for unknown labels but not for the model's mistakes. A difference shows no cause.`,
    ],
  ]);
}
