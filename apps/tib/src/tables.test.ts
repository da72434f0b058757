import { join } from "node:path";
import { tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";

const FIXTURES = join(import.meta.dirname, "../../../packages/io/src/table/fixtures");

// Their readers load on demand, from chunks of their own.
test.each(["types.parquet", "libreoffice.xlsx"])(
  "the built program finds the columns of %s",
  async (name) => {
    const cwd = tempFolder({
      "questions.csv": "task_id,kind,fields,question\nt,group,missing,Why?",
    });
    const corpus = join(FIXTURES, name);
    const { stderr } = await tib(
      ["pack", "--corpus", corpus, "--questions", "questions.csv", "--output", "data"],
      { cwd },
    );
    expect(stderr).toMatch(/missing.*paid/s);
  },
);
