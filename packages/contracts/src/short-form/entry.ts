import { formatPlace, type Problem } from "@plumbline/io";
import * as z from "zod";
import { childOf, spelledValue, type Value, ValueError } from "../columns/value.js";
import type { Faults } from "../faults.js";
import type { Json } from "../model/index.js";
import { explainIssue } from "../schemas/parse.js";
import { suggest } from "./nearest.js";

export type Path = readonly PropertyKey[];

/** The file that entries come from, and where their findings go. */
export type Origin = {
  file: string;
  lineOf(path: Path): number | undefined;
  problems: Problem[];
};

/** A part of a user's file that knows its place, so that a finding can point at it. */
export class Entry {
  constructor(
    private readonly origin: Origin,
    readonly raw: unknown,
    /** As `raw`, but a scalar such as `1.10` is as written: text from YAML, a `Numeral` from JSON. */
    private readonly spelled: unknown = raw,
    private readonly path: Path = [],
  ) {}

  at(key: PropertyKey): Entry {
    const { origin, raw, spelled, path } = this;
    return new Entry(origin, childOf(raw, key), childOf(spelled, key), [...path, key]);
  }

  /** This object, with each key that `other` has in place of its own. */
  overlaidWith(other: Entry): Entry {
    const merged = new Entry(this.origin, { ...Object(this.raw), ...Object(other.raw) });
    merged.at = (key) => (other.at(key).raw === undefined ? this : other).at(key);
    return merged;
  }

  /** An object in this place whose keys were written in several. One that is `null` is left out. */
  madeOf(parts: Record<string, Entry>): Entry {
    const given = new Map(Object.entries(parts).filter(([, { raw }]) => raw !== null));
    const objectOf = (of: (part: Entry) => unknown): object =>
      Object.fromEntries(Array.from(given, ([key, part]) => [key, of(part)]));
    const [raw, spelled] = [objectOf((part) => part.raw), objectOf((part) => part.spelled)];
    const whole = new Entry(this.origin, raw, spelled, this.path);
    const ownAt = whole.at.bind(whole);
    whole.at = (key) => given.get(String(key)) ?? ownAt(key);
    return whole;
  }

  /** A value that was read elsewhere, as if it stood here under `key`. */
  holding(key: string, { json, spelled = json }: Value): Entry {
    return new Entry(this.origin, json, spelled, [...this.path, key]);
  }

  /** The items of a list. Anything else counts as a list of one, and nothing as an empty list. */
  items(): Entry[] {
    if (Array.isArray(this.raw)) return this.raw.map((_, index) => this.at(index));
    return this.raw === undefined || this.raw === null ? [] : [this];
  }

  get place(): { file: string; line?: number } {
    return { file: this.origin.file, line: this.origin.lineOf(this.path) };
  }

  get value(): Value {
    return spelledValue((this.raw ?? null) as Json, this.spelled);
  }

  /** For a fault that shows only later. */
  get problemPlace(): Omit<Problem, "message"> {
    return { ...this.place, place: formatPlace(this.path) };
  }

  report(message: string, rule = "schema"): undefined {
    this.origin.problems.push({ ...this.problemPlace, rule, message });
  }

  /** Reports a value here that `read` cannot use, and then gives nothing. */
  attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof ValueError) return this.report(error.message, "column");
      throw error;
    }
  }

  /** Reports what a rule shared with the long form found. Its places lead on from here. */
  reportFaults(faults: Faults): void {
    for (const { place = "", message, rule } of faults) {
      const keys = (place.match(/[^.[\]]+/g) ?? []).map((key) => (/^\d/.test(key) ? +key : key));
      this.follow(keys).report(message, rule);
    }
  }

  parse<T>(schema: z.ZodType<T>): T | undefined {
    const { data, error } = schema.safeParse(this.raw, { error: explain });
    for (const issue of error?.issues ?? []) this.reportIssue(issue);
    return data;
  }

  private follow(path: Path): Entry {
    return path.reduce<Entry>((parent, key) => parent.at(key), this);
  }

  private reportIssue(issue: z.core.$ZodIssue): void {
    const entry = this.follow(issue.path);
    if (issue.code === "unrecognized_keys") {
      const known = issue.message.split(",");
      for (const key of issue.keys)
        entry.at(key).report(`unknown key; ${suggest(key, known, "keys")}`);
      return;
    }
    // Of a union's forms, the one of the right type is the one that the user meant.
    const meant = issue.code === "invalid_union" ? issue.errors.find(hasRightType) : undefined;
    if (meant === undefined) entry.report(issue.message);
    for (const inner of meant ?? []) entry.reportIssue(inner);
  }
}

/** An issue does not keep its schema, so the message for unknown keys carries the known ones. */
const explain: z.core.$ZodErrorMap = (issue) =>
  issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject
    ? Object.keys(issue.inst.shape).join(",")
    : explainIssue(issue);

function hasRightType(issues: z.core.$ZodIssue[]): boolean {
  const mismatches = ["invalid_type", "invalid_value", "invalid_union"];
  return issues.every(({ code, path }) => path.length > 0 || !mismatches.includes(code));
}
