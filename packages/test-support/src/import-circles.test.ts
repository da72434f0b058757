import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "./programs.js";

const SOURCES = ["apps", "packages"].flatMap((parent) =>
  readdirSync(join(repositoryRoot, parent)).map((name) => join(parent, name, "src")),
);

/** Each import within a package as `[importer, imported]`, those of types too. */
function importsIn(source) {
  const root = join(repositoryRoot, source);
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !/\.(test|fixtures)\.ts$/.test(file))
    .flatMap((file) =>
      [
        ...readFileSync(join(root, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g),
      ].map(([, path]) => [file, join(dirname(file), `${path}.ts`)]),
    );
}

/** What is left once every import that cannot be part of a circle is taken away. */
function circlesIn(imports) {
  const importers = new Set(imports.map(([from]) => from));
  const imported = new Set(imports.map(([, to]) => to));
  const rest = imports.filter(
    ([from, to]) => from !== to && imported.has(from) && importers.has(to),
  );
  return rest.length < imports.length ? circlesIn(rest) : rest;
}

test("a circle is found, without what only leads into it", () => {
  const imports = ["ab", "bc", "cb", "cd", "dd"].map((pair) => [...pair]);
  expect(circlesIn(imports).map((pair) => pair.join(""))).toEqual(["bc", "cb"]);
});

test.each(SOURCES)("%s has no import circle among its files, or among its folders", (source) => {
  const imports = importsIn(source);
  expect(circlesIn(imports)).toEqual([]);
  expect(circlesIn(imports.map((pair) => pair.map((file) => file.split(sep)[0])))).toEqual([]);
});
