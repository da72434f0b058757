import { expect, test } from "vitest";
import { html } from "../html.js";
import { withCode } from "./content.js";

test.each([
  ['`contains: "<a>"` failed', "<code>contains: &quot;&lt;a&gt;&quot;</code> failed"],
  ['got "use `ls` now"', "got &quot;use `ls` now&quot;"],
  ['got "cut `ls` sho…', "got &quot;cut `ls` sho…"],
  ["got ```json {} ```", "got ```json {} ```"],
])("backticks make code, but not in an answer: %s", (message, shown) => {
  expect(String(html`${withCode(message)}`)).toBe(shown);
});
