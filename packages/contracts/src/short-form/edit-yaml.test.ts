import { expect, test } from "vitest";
import { withKey } from "./edit-yaml.js";

const set = (yaml, value = "new") => withKey(yaml, ["rubrics", "a"], "guidance", value);

test.each([
  [
    "after the last key, above the next rubric's comment",
    "# top\nrubrics:\n    a:   # first\n        labels:  a.csv  # mine\n\n    # second\n    b: {}\n",
    "# top\nrubrics:\n    a:   # first\n        labels:  a.csv  # mine\n        guidance: new\n\n    # second\n    b: {}\n",
  ],
  [
    "after a list, in a file without a last line end",
    "rubrics:\n  a:\n    labels:\n    - { response: x, level: 1 } # one",
    "rubrics:\n  a:\n    labels:\n    - { response: x, level: 1 } # one\n    guidance: new\n",
  ],
  [
    "after a block of text, with Windows line ends",
    "rubrics:\r\n  a:\r\n    question: |\r\n      Why?\r\njudge: {}\r\n",
    "rubrics:\r\n  a:\r\n    question: |\r\n      Why?\r\n    guidance: new\r\njudge: {}\r\n",
  ],
  [
    "in braces",
    "rubrics:\n  a: { labels: a.csv } # short\n",
    'rubrics:\n  a: { "guidance": "new", labels: a.csv } # short\n',
  ],
  [
    "in place of a text with a comment",
    "rubrics:\n  a:\n    guidance: old # why\n    labels: a.csv\n",
    'rubrics:\n  a:\n    guidance: "new" # why\n    labels: a.csv\n',
  ],
  [
    "in place of a block with a comment",
    "rubrics:\n  a:\n    guidance: > # why\n      old\n    # next\n    labels: a.csv\n",
    "rubrics:\n  a:\n    guidance: |- # why\n      new\n    # next\n    labels: a.csv\n",
  ],
])("sets a key %s", (_, before, after) => {
  expect(set(before)).toBe(after);
});

test.each(["a: b\n\n# no comment\n- item", '"it\'s"  \u0007', "long ".repeat(60).trim()])(
  "keeps the text %j as text",
  (value) => {
    for (const own of ["", "    guidance: old\n", "    guidance: |\n      old\n"])
      expect(set(`rubrics:\n  a:\n${own}    labels: a.csv\n`, value)).toBeDefined();
  },
);

test.each([
  "rubrics:\n  a: &shared\n    labels: a.csv\n  b: *shared\n",
  "rubrics:\n  a: &shared\n    labels: a.csv\n  b:\n    <<: *shared\n",
  "rubrics:\n  b: &shared\n    labels: a.csv\n  a: *shared\n",
])("refuses an edit that would change another rubric: %j", (yaml) => {
  expect(set(yaml)).toBeUndefined();
});
