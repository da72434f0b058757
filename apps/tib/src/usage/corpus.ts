import { flag, type Option, repeatableFlag } from "@plumbline/command-line";

/** For every command that reads a user's own corpus. */
export const columnFlags: Option[] = [
  flag("--text-column <name>", "default: text"),
  flag("--id-column <name>", "default: doc_id or id, else row numbers"),
  flag("--date-column <name>", "default: timestamp, date, created_at or created"),
  flag("--entity-column <name>", "what a document is about; default: entity_id"),
  flag("--rating-column <name>", "default: rating or stars"),
  flag("--date-order <order>", "how to read 03/04/2024").choices(["dmy", "mdy", "ymd"]),
  flag("--decimal-mark <mark>", "how to read 1,234").choices(["point", "comma"]),
  flag("--sheet <name>", "the sheet of an xlsx workbook"),
];

export const whereFlag: Option = repeatableFlag(
  "--where <filter>",
  "only these rows, as in 'plan!=Basic', 'rating<=2' or 'state=CA|NY'",
);
