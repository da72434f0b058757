import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { formatJunit, markdown, markdownCode, markdownTable } from "../index.js";

const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));

test("text in Markdown adds no element, wherever it stands", () => {
  const text = textOf(
    "# ",
    "- ",
    "+ ",
    "1. ",
    "1) ",
    "---",
    "=",
    "> ",
    "*a*",
    "_a_",
    "~~a~~",
    "`",
    "\\",
    "|",
    "\n",
    "    ",
    "<b>",
    "![a](b)",
    "https://a.example",
    "www.a.example",
    "a@b.example",
  );
  const tags = (value) =>
    marked(
      String(
        markdown`${value}.\n\n- ${value}.\n\n${markdownTable(["a", "b"], [[value, "x"]])}\n${markdownCode(value)}`,
      ),
    ).match(/<\w+|>x</g);
  fc.assert(
    fc.property(text, (value) => void expect(tags(value)).toEqual(tags("plain"))),
    { seed: 1, numRuns: 300 },
  );
});

test("text in Markdown mentions nobody, and reads the same", () => {
  const text = "@octocat fixes #12 and GH-3 :tada: at 10:30:15";
  const written = String(markdown`${text}`);
  expect(written).not.toMatch(/@\w|#\d|GH-\d|:tada:/);
  expect(marked.parseInline(written).replaceAll("\u2060", "")).toBe(text);
});

test("JUnit counts each outcome and keeps text as text", () => {
  const cases = [
    { name: "passes", seconds: 1.5 },
    { name: 'a"\n<b>', problem: { kind: "failure", message: "x & y", details: "]]>\x00\uFFFF" } },
    { name: "unscored", problem: { kind: "error", message: "no answer" }, output: "\x1b[0m" },
  ];
  expect(
    formatJunit("run", [{ name: "cases", cases }]),
  ).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="run" tests="3" failures="1" errors="1" time="1.500">
<testsuite name="cases" tests="3" failures="1" errors="1" skipped="0" time="1.500">
<testcase name="passes" classname="cases" time="1.500"/>
<testcase name="a&#34;&#10;&#60;b&#62;" classname="cases"><failure message="x &#38; y">x &#38; y
]]&#62;\\u0000\uFFFD</failure></testcase>
<testcase name="unscored" classname="cases"><error message="no answer">no answer</error><system-out>\\u001b[0m</system-out></testcase>
</testsuite>
</testsuites>
`);
});

test("text in JUnit attaches no file", () => {
  const cases = [{ name: "a", output: "[[ATTACHMENT|notes.txt]]" }];
  expect(formatJunit("run", [{ name: "cases", cases }])).not.toContain("[[ATTACHMENT");
});
