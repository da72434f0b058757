import { describe, expect, test } from "vitest";
import { readColumn } from "./column.js";
import { fieldName } from "./names.js";

const times = (count: number, text: string) => Array(count).fill(text);

/** The value of each distinct text, or the faults. */
function read(column: string, texts: string[], spelling = {}) {
  const cells = [...new Set(texts)].map((text) => ({
    text,
    line: texts.indexOf(text) + 2,
    rows: texts.filter((other) => other === text).length,
  }));
  const reading = readColumn({ name: fieldName(column), column }, cells, spelling);
  return "faults" in reading
    ? reading.faults.map(({ line, message }) => `${line}: ${message}`).join("\n")
    : reading.values;
}

describe("dates", () => {
  test.each([
    ...["2024/3/4", "2024-03-04T23:30:00-08:00", "20240304", "2024年3月4日"],
    ...["1709510400", "1709510400000", "45355", "45355,75"],
    ...["4 March 2024", "04-Mar-24", "Mar. 4th, 2024 at 5 PM", "Mon, 04 Mar 2024 10:00:00 +0000"],
  ])("%s is 4 March 2024", (text) => expect(read("timestamp", [text])).toEqual(["2024-03-04"]));

  test("are found by a header's last letters", () => {
    expect([read("FAILDATE", ["20240304"]), read("candidate", ["45355"])]).toEqual([
      ["2024-03-04"],
      [45355],
    ]);
  });

  test("take their order from the whole column, or from the user", () => {
    expect(read("timestamp", ["3/4/24", "12/31/24 1:05 PM", "1/13/24"])[0]).toBe("2024-03-04");
    expect(read("timestamp", ["3/4/2024", "31/12/2024", "13/1/2024"])[0]).toBe("2024-04-03");
    expect(read("timestamp", ["3/4/2024"], { dateOrder: "dmy" })).toEqual(["2024-04-03"]);
    expect(read("timestamp", ["13/4/2024", "5/5/2024"])).toEqual(["2024-04-13", "2024-05-05"]);
  });

  test.each([
    [
      ["01/01/2024", "03/04/2024"],
      /^3: .* ambiguous.* dmy for 2024-04-03, or --date-order mdy for 2024-03-04/,
    ],
    [["13/01/24"], /ambiguous.* ymd for 2013-01-24/],
    [["13/01/2024", "01/13/2024"], /^3: .* another order.*\n2: /],
    [["12345"], /not a real date/],
    [["May 2024"], /not a real date/],
    [["02/01/2024", "13/01/2024"], /"13\/01\/2024" on line 3 are too few.*--date-order/],
    [["01/02/24", "01/13/24"], /too few.*--date-order/],
    [
      ["14/01/2024", "15/01/2024", "16/01/2024", "17/01/2024", ...times(60, "02/01/2024")],
      /too few/,
    ],
    [["02/01/2024", "13/01/2024", ...times(60, "2024-01-20")], /too few/],
  ])("%#: are never guessed", (texts, message) =>
    expect(read("timestamp", texts)).toMatch(message),
  );
});

describe("numbers", () => {
  test.each([
    ["size", ["1,234", "2.5", "0.125", "N/A"], [1234, 2.5, 0.125, null]],
    ["size", ["1,234", "2,5", "0,125"], [1.234, 2.5, 0.125]],
    ["price", ["($1.50)", "$2-", "-$3", "$4"], [-1.5, -2, -3, 4]],
    ["rating", ["5", "5.0", "4.5", "4.50", "None"], [5, 5, 4.5, 4.5, null]],
    ["seats", ["5", "5.0", "12.00"], [5, 5, 12]],
    ["Unit price", ["2.10", "2.20", "2.1"], [2.1, 2.2, 2.1]],
    ["x", ["2.10", "2.05"], [2.1, 2.05]],
    ["Preis", ["2,10", "2,20"], [2.1, 2.2]],
    ["x", ["+3", "-2", "0"], [3, -2, 0]],
    ["x", ["1e-05", "1.5E3", "1E+06"], [0.00001, 1500, 1_000_000]],
    ["x", ["50%", "0", "2.10%"], [50, 0, 2.1]],
    ["conversion", ["2.5", "3"], [2.5, 3]],
  ])("%s: %j are read as such", (column, texts, values) =>
    expect(read(column, texts)).toEqual(values),
  );

  test.each([
    [["1,234", "7"]],
    [["1,234", "2,5"]],
    [["1,234", "2,5", "3,5", ...times(80, "2,500")]],
  ])("%#: too few rows settle no decimal mark", (texts) =>
    expect(read("size", texts)).toMatch(
      "--decimal-mark point for 1234, or --decimal-mark comma for 1.234",
    ),
  );
});

describe("labels", () => {
  test.each([
    ["x", ["2.1", "2.10", "2.05"]],
    ["x", ["2.10", "2.20"]],
    ["x", ["3.9", "3.10", "3.11"]],
    ["appVersion", ["2.1", "2.9", "3", "3.0"]],
    ["version", ["2,9", "2,10"]],
    ["x", ["2,1", "2,10"]],
    ["Firmware", ["1.100", "1.200"]],
    ["x", ["1e3", "1000"]],
    ["x", ["12E4", "13E2"]],
    ["x", ["01234", "1234"]],
    ["x", ["+4930123", "4930123"]],
    ["x", ["12345678901234567890", "12345678901234567891"]],
    ["ZIP code", ["90210", "10001"]],
    ["customerId", ["17", "18"]],
    ["user_id", ["abcdef", "ABCDEF"]],
    ["x", ["None", "NA", "Unknown"]],
    ["x", ["NA", "EU"]],
    ["tier", ["None", "1", "2"]],
    ["x", ["$5", "€5"]],
    ["x", ["5%", "5"]],
    ["x", ["2-", "2", "(1)"]],
    ["x", ["10²", "102", "m²", "m2"]],
    ["x", ["C", "C++", "C#", "C.", "c"]],
    ["x", ["Mbps", "MBps", "aB3x", "Ab3X", "US", "us"]],
    ["x", ["mW", ...times(50, "MW")]],
    ["x", ["1.", ...times(50, "1")]],
  ])("%s: %# stay as written", (column, texts) =>
    expect(read(column, texts)).toEqual([...new Set(texts)]),
  );

  test.each([
    [["Pro", "Pro", "pro", "PRO", "pro.", "Ｐｒｏ"], "Pro"],
    [["Pay As You Go", "Pay As You Go", "Pay as  you go"], "Pay As You Go"],
    [["iOS", "iOS", "iOS", "ios", "ios"], "iOS"],
    [["No", "No", "No", "no", "no"], "No"],
    [["CA", "CA", "ca", "CA."], "CA"],
    [["TRUE", "True"], "true"],
  ])("%j are one value", (texts, value) =>
    expect(new Set(read("x", texts))).toEqual(new Set([value])),
  );

  test("5 and 5.0 are one rating beside words too", () =>
    expect(read("rating", ["5.0", "5", "unrated"])).toEqual(["5", "5", "unrated"]));
});
