import {
  banner,
  bullets,
  type Content,
  formatPercent,
  type Html,
  html,
  renderPage,
  type Section,
  type Tile,
  tiles,
} from "@plumbline/display";
import type { CheckOutcome, CheckResult, ConditionResult } from "@plumbline/tib-judge";
import { agreementDetail } from "../report/wording.js";
import { checkCaveats, conditionCaveats } from "./caveats.js";
import {
  differencesView,
  examplesView,
  FOOTER,
  methodView,
  ratesView,
  scopeDetails,
} from "./page-parts.js";
import {
  answerLines,
  correctedLines,
  countWords,
  isClear,
  isExact,
  signedInterval,
  signedPoints,
  verdictOf,
} from "./wording.js";

const INTERVALS_NOTE =
  "They allow for the draw of the sample, the size of each group and unknown labels. Only corrected ones allow for the model's mistakes. A difference shows no cause.";
const EXAMPLES_NOTE =
  "The first of each kind in the random sample, with the sentence that decided it marked. labels.csv has them all.";

/** The `report.html` of `tib check`. */
export function checkPage({ result, samples }: CheckOutcome): string {
  const { conditions, by } = result;
  const lone = conditions.length === 1 ? conditions[0] : undefined;
  const sections = conditions.flatMap((condition, at): (Section | false)[] => {
    const rates = ratesView(by, condition);
    const differences = condition.comparisons.length > 0 && differencesView(condition);
    const examples = examplesView(condition, samples[at]?.documents ?? []);
    if (!lone) {
      const body = [bullets(conditionCaveats(condition)), rates, differences, examples];
      return [{ title: `Condition ${at + 1}`, note: definitionWords(condition), body }];
    }
    return [
      { title: "Rates", body: rates },
      differences && { title: "Difference", note: "In percentage points.", body: differences },
      { title: "Examples", note: EXAMPLES_NOTE, body: examples },
    ];
  });
  return renderPage({
    program: "tib check",
    title: lone?.inclusion ?? `${conditions.length} conditions${by ? ` by ${by}` : ""}`,
    details: [lone?.exclusion && `Excluded: ${lone.exclusion}`, ...scopeDetails(result)],
    lead: lone ? loneLead(result, lone) : severalLead(result),
    sections: [
      ...sections,
      { title: "Method", body: methodView(result, [["Intervals", INTERVALS_NOTE]]) },
    ],
    footer: FOOTER,
  });
}

function definitionWords({ inclusion, exclusion }: ConditionResult): string {
  return exclusion ? `${inclusion} Excluded: ${exclusion}` : inclusion;
}

/** Among many groups, only the clear differences are spelled out. */
function answer(condition: ConditionResult): Content {
  const { comparisons } = condition;
  const told = comparisons.length > 1 ? comparisons.filter(isClear) : comparisons;
  if (comparisons.length > 0 && told.length === 0) {
    return `No group clearly differs from ${comparisons[0]?.against}.`;
  }
  const shown = { ...condition, comparisons: told };
  const lines = [...answerLines(shown), ...correctedLines(shown)];
  return lines.map((line, at) => html`${at > 0 && html`<br>`}${line}`);
}

function loneLead(result: CheckResult, condition: ConditionResult): Html {
  const items = [...conditionCaveats(condition), ...checkCaveats(result)];
  return html`${banner({ ...verdictOf(condition), summary: answer(condition), items })}
${tiles([...figures(condition), agreement(result)])}`;
}

function severalLead(result: CheckResult): Html {
  const banners = result.conditions.map((condition, at) =>
    banner({
      ...verdictOf(condition),
      summary: html`<b>${at + 1}. ${condition.inclusion}</b><br>${answer(condition)}`,
    }),
  );
  return html`${banners}<div class="card">${bullets(checkCaveats(result))}</div>`;
}

function figures({ groups, difference }: ConditionResult): Tile[] {
  const rates = groups.map((group) => ({
    label: String(group.value),
    value: formatPercent(group.rate),
    detail: countWords(group),
  }));
  if (groups.length > 2) return [];
  if (difference === null || difference.estimate === null) return rates;
  const interval = isExact(difference.interval95)
    ? `as a sample ${signedInterval(difference.as_sample)}`
    : signedInterval(difference);
  const value = signedPoints(difference.estimate);
  return [...rates, { label: "Difference", value, detail: `points, ${interval}` }];
}

function agreement({ calibration }: CheckResult): Tile {
  const label = "Agreement with your labels";
  if (!calibration)
    return { label, value: "n/a", detail: "none given; see --calibration", tone: "warn" };
  return {
    label,
    value: formatPercent(calibration.agreement),
    detail: agreementDetail(calibration),
  };
}
