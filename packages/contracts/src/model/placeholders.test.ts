// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these texts are what users write
import { expect, test } from "vitest";
import { fillText, lookalikesIn, placeholdersIn, templateProblem } from "./placeholders.js";

const bracketed = (template) => fillText(template, (name) => `<${name}>`);

test.each([
  "Price (EUR)",
  "in/out",
  "質問",
  "प्रश्न",
  "Q1: Rating",
  "# of items",
  "Buyer's name",
  "Net, rounded",
  "Spam?",
  "2024",
  "lines[0].sku",
])("%s is a placeholder's name", (name) => {
  expect(placeholdersIn(`a {{${name}}} b {{\n  ${name} }}`)).toEqual([name, name]);
  expect(fillText(`a {{ ${name} }}.`, { [name]: "$& {{x}}" })).toBe("a $& {{x}}.");
});

test.each([
  '{"a": {"b": [1]}}',
  '{{"score": 1, "why": "…"}}',
  "{{\n  'a': {{'b': 1}}\n}}",
  '<p style={{ color: "red" }}>',
  "<p style={{ color: theme.main }} data={{ ...rest }}>",
  "{{score: 1}}",
  "{{ name: string, age: number }}",
  "int m[2][2] = {{1, 2}, {3, 4}}, n[1][2] = {{5, 6}};",
  "new HashSet<>() {{ add(1); }}",
  "{{}} and {{ alone",
  'printf("{%d} {%s}")',
  "## Title {#anchor} and ${#list[@]}",
  "\\{{2}",
])("code stays as it is: %s", (code) => {
  expect(placeholdersIn(code)).toEqual([]);
  expect(templateProblem(code)).toBeUndefined();
  expect(bracketed(code)).toBe(code);
});

test.each([
  ["\\{{name}} and {{name}}", "{{name}} and <name>"],
  ["\\{{{raw}}} \\{{#if a}} \\{{", "{{{raw}}} {{#if a}} {{"],
  ["\\{% if a %} \\{# note #}", "{% if a %} {# note #}"],
  ["C:\\\\{{user}}", "C:\\<user>"],
  ["C:\\data\\{{a}}\\{{b}} \\{{c}}", "C:\\data\\<a>\\<b> {{c}}"],
  ['{"n": {{n}}}', '{"n": <n>}'],
  ["\\boxed{{{sum}}}", "\\boxed{<sum>}"],
  ["${{price}}", "$<price>"],
])("%s is filled as %s", (template, filled) => {
  expect(templateProblem(template)).toBeUndefined();
  expect(bracketed(template)).toBe(filled);
});

test.each([
  "{% for a in b %}",
  "{%- set a = {'b': 1} -%}",
  "{% endif %}",
  "{# for the editor #}",
  "{{{ body }}}",
  "{{#each items}}",
  "{{else}}",
  "{{ a | default({}) }}",
])("%s is another language's", (syntax) => {
  expect(templateProblem({ levels: [`Say ${syntax}.`] })).toContain(`${syntax} is template syntax`);
});

test("what only looks like a placeholder is found, outside real ones", () => {
  const text = "{a} ${b} {{c} {{ d } <%= e %> %(f)s $g {{h}} \\{{i}} \\frac{j} { k }";
  expect(lookalikesIn(text).map(({ name }) => name)).toEqual([..."abcdefg"]);
});

test("a name that every object has is no text", () => {
  expect(fillText("{{constructor}}", {})).toBe("{{constructor}}");
});
