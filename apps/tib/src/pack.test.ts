import { tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";

test("an export is packed with the flags that the first try suggests, filtered and trimmed", async () => {
  const rows = Array.from({ length: 28 }, (_, n) =>
    [
      `3/${n + 1}/2024`,
      ["Basic", "Pro"][n % 2],
      1 + (n % 4),
      "NS"[Number(n > 13)],
      `Ticket ${n} is open`,
      100 + n,
    ].join(),
  );
  const cwd = tempFolder({
    "export.csv": ["Date received,Plan,Stars,Region,Customer comments,Ticket ID", ...rows].join(
      "\n",
    ),
    "questions.csv":
      "task_id,kind,fields,where,question\nt,group,Region,plan!=Basic; date received<2024-03-25,Why?",
  });
  const pack = "pack --corpus export.csv --questions questions.csv --output data --json".split(" ");
  const first = await tib(pack, { cwd });
  const flags = [...first.stderr.matchAll(/(--\w+-column) "([^"]+)"/g)].flatMap((found) =>
    found.slice(1),
  );
  const second = await tib([...pack, ...flags], { cwd });

  expect(first.exitCode).toBe(1);
  expect(JSON.parse(second.stdout)).toMatchObject({
    task_list: [{ n_documents: 12, allowed_metadata_fields: ["region"] }],
    columns: { text: "Customer comments", doc_id: "Ticket ID", timestamp: "Date received" },
    kept_fields: { t: ["rating", "region", "timestamp"] },
  });
});
