import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { setUpAudit, statuses } from "../audit.fixtures.js";
import { calibrateAnnotator } from "./calibrate.js";
import { readLabels } from "./labels.js";

const gate = { minimumAgreement: 0.8 };
const file = (name, text) => join(tempFolder({ [name]: text }), name);

/** A few positives among twenty, saved by a spreadsheet with semicolons and a title. */
function labelFile(positives = 3) {
  const row = (_, at) =>
    `${at < positives ? "Then it broke." : "All is well."} Day ${at}.;"Says ""it broke"".";${at < positives ? "Yes" : "NEGATIVE"}`;
  return file(
    "labels.csv",
    ["\ufeffMy labels", "Text;Inclusion;Label", ...Array.from({ length: 20 }, row)].join("\r\n"),
  );
}

test("a sound annotator passes before any task is judged, and the report records it", async () => {
  const audit = await setUpAudit([{}]);
  expect(statuses(await audit.judge({ calibration: { labels: labelFile(), gate } }))).toEqual([
    "reviewed",
  ]);
  expect(audit.requests.slice(0, 2).every(({ user }) => user.includes("it broke"))).toBe(true);
  expect((await audit.evaluate()).report.audit.calibration).toMatchObject({
    passed: true,
    labels: 20,
    agreement: 1,
  });
});

test("an annotator that always says negative agrees 85% and is still stopped", async () => {
  const audit = await setUpAudit([{}], ({ documents }) => ({
    labels: documents.map(({ i }) => [i, "negative", null]),
  }));
  const { tasks, calibration } = await audit.judge({ calibration: { labels: labelFile(), gate } });
  expect([tasks, audit.requests.length]).toEqual([[], 2]);
  expect(calibration).toMatchObject({
    agreement: 0.85,
    failures: ["the annotator matched none of the 3 positive labels"],
    misses: [3, 4, 5].map((line) => ({ line, expected: "positive", blind: "negative" })),
  });
});

test("so is one that misses the only two positives", async () => {
  const audit = await setUpAudit([{}], ({ documents }) => ({
    labels: documents.map(({ i }) => [i, "negative", null]),
  }));
  const { calibration } = await audit.judge({ calibration: { labels: labelFile(2), gate } });
  expect(calibration.failures).toEqual([
    "the annotator read 0 of the 2 positive labels as such, which is under half",
  ]);
});

test("an outage is no verdict on the annotator", async () => {
  const audit = await setUpAudit([{}], () => new Response("", { status: 500 }));
  const calibration = calibrateAnnotator(audit.options({ labels: labelFile(), gate }));
  await expect(calibration).rejects.toThrow("the calibration is not finished");
});

test("a repeated label counts once, and every faulty row is named", async () => {
  const lines = (...rows) =>
    file(
      "labels.jsonl",
      rows.map(([text, label]) => JSON.stringify({ text, inclusion: "i", label })).join("\n"),
    );
  expect(await readLabels(lines(["a", true], ["a", "positive"], ["b", 0]))).toHaveLength(2);
  await expect(
    readLabels(lines(["a", "yes"], ["", "no"], ["b", "maybe"], ["a", "no"])),
  ).rejects.toThrow(
    /:2: text: is empty.*:3: label: is "maybe".*:4: label: is negative, but line 1/s,
  );
});
