import { expect, test } from "vitest";
import { LabelView } from "./label-view.js";

test("the terminal shows guidance and worked examples, and says when the file's level stands", async () => {
  const criterion = {
    question: "Is it polite?",
    levels: [0, 1].map((level) => ({ level, anchor: `Level ${level}.` })),
    penalties: [],
    guidance: "Brevity is not rude.",
    examples: [{ input: "Help?", response: "Go away.", level: 0, note: "Curt." }],
  };
  const labelling = {
    shown: { criterion, unfilled: criterion, evidence: "Sure.", row: {} },
    progress: { skipped: 0, labelled: 0, size: 1 },
    label: async () => ({ level: 0, source: { file: "labels.csv", line: 7 } }),
  };
  const drawn = [];
  await new LabelView(labelling, {
    keys: ["1"],
    size: () => ({ rows: 40, columns: 80 }),
    render: (view) => [JSON.stringify(view)],
    draw: (lines) => drawn.push(lines.join("\n")),
  }).run();
  expect(drawn[0]).toMatch(/Sure.*Brevity is not rude.*Example of level 0.*Help.*Go away.*Curt/);
  expect(drawn[1]).toContain("Not saved: labels.csv:7 has level 0");
});
