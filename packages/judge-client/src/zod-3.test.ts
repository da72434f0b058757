import { join } from "node:path";
import { checkShape, openJournal, readJournal, readJson } from "@plumbline/io";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { z } from "zod/v3";
import * as v4 from "zod/v4";
import { readSchemaAnswer } from "./index.js";
import { completion, modelService } from "./service.fixtures.js";

const schema = z.object({ level: z.number() });
const ADVICE = /is from zod 3, and Plumbline needs zod 4: .+"zod\/v4"/;

test("a question with a zod 3 schema is refused before any request, and the advice works", async () => {
  const { client, seen } = await modelService(() => completion({ content: '{"level":1}' }));
  const judge = client();
  const read = () => ({ ok: true, value: 1 });
  await expect(judge.ask({ user: "?", schema })).rejects.toThrow(ADVICE);
  await expect(judge.peek({ user: "?", schema })).rejects.toThrow(ADVICE);
  await expect(judge.ask({ user: "?", read, constraint: schema })).rejects.toThrow(ADVICE);
  await expect(judge.ask({ withNonce: () => ({ user: "?", schema }) })).rejects.toThrow(ADVICE);
  await expect(judge.ask({ user: "?", schema: { type: "object" } })).rejects.toThrow(/with zod 4/);
  expect(seen).toEqual([]);

  const answer = await judge.ask({ user: "?", schema: v4.object({ level: v4.number() }) });
  expect(answer.value).toEqual({ level: 1 });
});

test("every reader refuses a zod 3 schema in the same words", async () => {
  const folder = tempFolder();
  writeFiles(folder, { "a.json": { level: 1 } });
  const [journal, format] = [join(folder, "a.jsonl"), { name: "a", version: 1, entry: schema }];
  expect(() => readSchemaAnswer('{"level":1}', schema)).toThrow(ADVICE);
  expect(() => checkShape({ level: 1 }, schema, { file: "a" })).toThrow(ADVICE);
  expect(() => openJournal(journal, format)).toThrow(ADVICE);
  await expect(readJournal(journal, format).next()).rejects.toThrow(ADVICE);
  await expect(readJson(join(folder, "a.json"), schema)).rejects.toThrow(ADVICE);
});
