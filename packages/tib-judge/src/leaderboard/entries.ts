import { existsSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { groupBy } from "@plumbline/helpers";
import { InputError, isFolder } from "@plumbline/io";
import { isBlank } from "@plumbline/tib-data";

/** A report, or a folder that holds `report.json`. Reports under one name are repeated runs. */
export type Entry = { name?: string; report: string };

export type NamedReport = { name: string; file: string };

/** From the plainest. A name is lengthened only as far as it takes to tell reports apart. */
const DEFAULT_NAMES: readonly ((path: string) => string)[] = [
  (path) => basename(dirname(path)),
  (path) => `${basename(dirname(path))}/${parse(path).name}`,
  (path) => `${basename(dirname(dirname(path)))}/${basename(dirname(path))}`,
];

/** Reads `REPORT` or `NAME=REPORT`. Both may hold `=`, so the longest path that exists is taken. */
export function parseEntry(text: string): Entry {
  if (existsSync(text) || !text.includes("=")) return { report: text };
  const entry = Array.from(text.matchAll(/=/g), ({ index }) => ({
    name: text.slice(0, index).trim(),
    report: text.slice(index + 1),
  })).find(({ report }) => existsSync(report));
  if (entry && !isBlank(entry.name)) return entry;
  const message = entry
    ? "has no name before the =; write NAME=REPORT"
    : "no such file, whether it is read as REPORT or as NAME=REPORT";
  throw new InputError({ file: text, message });
}

/** Gives each report a name. Only names that the user gave can join reports into one agent. */
export function nameReports(entries: readonly Entry[]): NamedReport[] {
  const reports = entries.map(({ name, report }) => ({ name, file: reportFile(report) }));
  const repeated = [
    ...groupBy(reports, ({ name, file }) => `${name ?? ""}\0${resolve(file)}`).values(),
  ]
    .flatMap(([, again]) => again ?? [])
    .map(({ file }) => ({ file, message: "is given twice; a repeated run has its own report" }));
  if (repeated.length > 0) throw new InputError(repeated);

  for (const nameOf of DEFAULT_NAMES) {
    const taken = new Set(reports.map(({ name }) => name));
    const unnamed = reports.filter(({ name }) => name === undefined);
    for (const [name, [only, second]] of groupBy(unnamed, ({ file }) => nameOf(resolve(file)))) {
      if (only && !second && name !== "" && !taken.has(name)) only.name = name;
    }
  }
  return reports.map(({ name, file }) => ({ name: name ?? file, file }));
}

function reportFile(path: string): string {
  return isFolder(path) ? join(path, "report.json") : path;
}
