import { posix } from "node:path";
import { getFormatFromId } from "numfmt";
import { InputError } from "../../problems.js";
import { MEBIBYTE } from "../../read.js";
import { detached } from "../cell.js";
import { OTHER_WORKBOOK } from "../format.js";
import type { Scan } from "../scan.js";
import type { Archive, XmlVisitor } from "./archive.js";
import { type NumberReader, numberReader } from "./numbers.js";

const WORKBOOK = "xl/workbook.xml";
/** The texts of all sheets are in one part, and stay in memory. */
const MAX_STRINGS_BYTES = 1024 * MEBIBYTE;
const MAX_SETTINGS_BYTES = 64 * MEBIBYTE;

export type Sheet = { name: string; part: string; isHidden: boolean };

export type Workbook = {
  sheets: Sheet[];
  /** What a cell of type `s` refers to. */
  strings: string[];
  /** How to read a number, by the cell's style. */
  styles: NumberReader[];
};

export async function readWorkbook(archive: Archive, { file }: Scan): Promise<Workbook> {
  if (!archive.has(WORKBOOK)) throw new InputError({ file, message: OTHER_WORKBOOK });
  const links = await readLinks(archive);
  const sheets: Sheet[] = [];
  let is1904 = false;
  const open: XmlVisitor["open"] = (tag, attribute) => {
    if (tag === "workbookPr") is1904 ||= /^(?:1|true)$/.test(attribute("date1904") ?? "");
    const link = tag === "sheet" ? links.get(attribute(":id")) : undefined;
    if (link?.type !== "worksheet") return;
    const isHidden = /hidden/i.test(attribute("state") ?? "");
    sheets.push({ name: attribute("name") ?? "", part: link.part, isHidden });
  };
  await archive.visit(WORKBOOK, { open }, MAX_SETTINGS_BYTES);

  const partOf = (wanted: string): string | undefined =>
    [...links.values()].find(({ type, part }) => type === wanted && archive.has(part))?.part;
  const [strings, styles] = [partOf("sharedStrings"), partOf("styles")];
  return {
    sheets,
    strings: strings ? await readStrings(archive, strings) : [],
    styles: styles ? await readStyles(archive, styles, is1904) : [],
  };
}

type Links = Map<string | undefined, { type: string; part: string }>;

async function readLinks(archive: Archive): Promise<Links> {
  const links: Links = new Map();
  const open: XmlVisitor["open"] = (tag, attribute) => {
    if (tag !== "Relationship") return;
    const part = posix.resolve("/xl", attribute("Target") ?? "").slice(1);
    links.set(attribute("Id"), { type: posix.basename(attribute("Type") ?? ""), part });
  };
  await archive.visit("xl/_rels/workbook.xml.rels", { open }, MAX_SETTINGS_BYTES);
  return links;
}

async function readStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const runs = new TextRuns();
  const close: XmlVisitor["close"] = (tag, text) => {
    if (tag === "si") strings.push(detached(runs.take()));
    else runs.close(tag, text);
  };
  await archive.visit(part, { close }, MAX_STRINGS_BYTES);
  return strings;
}

async function readStyles(
  archive: Archive,
  part: string,
  is1904: boolean,
): Promise<NumberReader[]> {
  const codes = new Map<number, string | undefined>();
  const formats: number[] = [];
  let list = "";
  const open: XmlVisitor["open"] = (tag, attribute) => {
    const id = Number(attribute("numFmtId") ?? 0);
    if (["numFmts", "cellXfs", "cellStyleXfs", "dxfs"].includes(tag)) list = tag;
    if (list === "numFmts" && tag === "numFmt") codes.set(id, attribute("formatCode"));
    if (list === "cellXfs" && tag === "xf") formats.push(id);
  };
  await archive.visit(part, { open }, MAX_SETTINGS_BYTES);
  return formats.map((id) => numberReader(codes.get(id) ?? getFormatFromId(id), is1904));
}

/** Gathers a string, which has a run for each stretch of its own formatting. */
export class TextRuns {
  #runs: string[] = [];

  close(tag: string, text: string): void {
    if (tag === "t") this.#runs.push(text);
    // That run said how to pronounce the others.
    else if (tag === "rPh") this.#runs.pop();
  }

  take(): string {
    return unescaped(this.#runs.splice(0).join(""));
  }
}

/** A workbook writes a control character as `_x000D_`. Line ends become `\n`, as they do in CSV. */
export function unescaped(text: string): string {
  return text
    .replace(/\r\n/g, "\n")
    .replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, "\n");
}
