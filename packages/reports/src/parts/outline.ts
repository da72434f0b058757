import type { Facts, JunitSuite, Page, Tone, View } from "@plumbline/display";
import type { Manifest, Spending } from "@plumbline/runs";
import type { Table } from "./table.js";

/** Did it pass, why not, and what helps next. */
export type Headline = {
  tone: Tone;
  /** A word or two, such as `PASS`. */
  result: string;
  summary: string;
  /** Most important first. */
  items: string[];
  /** A command to paste. */
  next?: string;
};

export type Figure = { label: string; value: string; detail?: string; tone?: Tone };

/** How a command ended. */
export type Ending<Json = object> = {
  exitCode: number;
  /** One line, which scripts match. */
  summary: string;
  /** The folder of the run. */
  directory: string;
  /** What `--json` prints. */
  json: Json;
};

/** What any stored run says of how it was made. */
export type Made = { manifest: Manifest; targetSpending: Spending };

/** All that a command has to tell, before it is laid out for the terminal and for each file. */
export type Outline = {
  command: string;
  title: string;
  headline: Headline;
  /** Adds the run's date, cost and origin. */
  run?: Made;
  /** Under the page's title. */
  details?: string[];
  figures?: Figure[];
  warnings?: string[];
  /** Warnings that the terminal had while the run was under way. */
  notices?: string[];
  /** In the terminal, before the warnings and the headline. */
  view?: View;
  /** In the terminal, the headline's items, where the view has given some of them already. */
  items?: string[];
  /** In the terminal, after the headline. */
  facts?: Facts;
  /** The folder whose page the terminal points to, if not the command's own. */
  seeAlso?: string;
  sections?: Page["sections"];
  tables?: Table[];
  suites?: JunitSuite[];
};
