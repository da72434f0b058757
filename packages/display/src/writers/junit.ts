import { sumBy } from "@plumbline/helpers";
import { neutralize } from "../neutralize.js";

export type JunitCase = {
  name: string;
  seconds?: number;
  /** Left out for a pass. An `error` is a case that could not be decided. */
  problem?: { kind: "failure" | "error" | "skipped"; message: string; details?: string };
  output?: string;
};

export type JunitSuite = { name: string; cases: readonly JunitCase[] };

type Attributes = Record<string, string | number | undefined>;

/** Jenkins and GitLab take `[[ATTACHMENT|path]]` for a file to publish. A joiner breaks it up. */
const ATTACHMENT = /(?<=\[\[)(?=ATTACHMENT\|)/g;

const reference = (char: string): string => `&#${char.charCodeAt(0)};`;

function escapeText(text: string): string {
  // XML cannot hold these two at all, not even as references.
  return neutralize(text)
    .replace(/[\uFFFE\uFFFF]/g, "\uFFFD")
    .replace(ATTACHMENT, "\u2060")
    .replace(/[&<>"]/g, reference);
}

function element(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escapeText(String(value)).replace(/[\n\t]/g, reference)}"`)
    .join("");
  return content ? `<${name}${written}>${content}</${name}>` : `<${name}${written}/>`;
}

function totals(cases: readonly JunitCase[]): Attributes {
  const count = (kind: string): number =>
    cases.filter(({ problem }) => problem?.kind === kind).length;
  return {
    tests: cases.length,
    failures: count("failure"),
    errors: count("error"),
    skipped: count("skipped"),
    time: sumBy(cases, ({ seconds = 0 }) => seconds).toFixed(3),
  };
}

function testCase({ name, seconds, problem, output }: JunitCase, suite: string): string {
  // GitLab shows a problem's text, and not its `message`.
  const text = [problem?.message, problem?.details].filter(Boolean).join("\n");
  const children = [
    problem && element(problem.kind, { message: problem.message }, escapeText(text)),
    output && element("system-out", {}, escapeText(output)),
  ];
  return element(
    "testcase",
    { name, classname: suite, time: seconds?.toFixed(3) },
    children.join(""),
  );
}

/** A JUnit XML report, as CI systems read it. */
export function formatJunit(name: string, suites: readonly JunitSuite[]): string {
  const lines = (elements: string[]): string => `\n${elements.map((line) => `${line}\n`).join("")}`;
  const written = suites.map((suite) =>
    element(
      "testsuite",
      { name: suite.name, ...totals(suite.cases) },
      lines(suite.cases.map((one) => testCase(one, suite.name))),
    ),
  );
  const all = totals(suites.flatMap(({ cases }) => cases));
  // Jenkins's schema allows `skipped` on a suite alone.
  const root = element("testsuites", { name, ...all, skipped: undefined }, lines(written));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;
}
