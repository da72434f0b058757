"""The smallest useful agent, for `tib run --complete`: it tests one idea and prints a draft.

    python3 agent.py [PHRASE FIELD FIRST_VALUE SECOND_VALUE]
"""

import gzip
import json
import sys
from collections import Counter, defaultdict

phrase, field, first, second = sys.argv[1:] or ["export times out", "plan", "Basic", "Enterprise"]
request = json.load(sys.stdin)
with gzip.open(request["corpus"]["path"], "rt", encoding="utf-8") as lines:
    rows = [json.loads(line) for line in lines]

for row in rows:
    row["year"] = (row.get("timestamp") or "")[:4] or None
    row["label"] = "positive" if phrase in row["text"] else "negative"
    if f"whether {phrase}" in row["text"]:
        row["label"] = "unknown"


def having(label, some=rows):
    return [row for row in some if row["label"] == label]


def known(some, values=(first, second)):
    return [row for row in some if row[field] in values and row["label"] != "unknown"]


def difference(some):
    """In points. None where a side has under five known documents, as in the benchmark."""
    sides = [known(some, [first]), known(some, [second])]
    if min(map(len, sides)) < 5:
        return None
    rates = [len(having("positive", side)) / len(side) for side in sides]
    return 100 * (rates[1] - rates[0])


overall = difference(rows)


def read_strata(axis):
    """A bare contrast scores 0. This says whether the mix of one axis explains it."""
    strata = defaultdict(list)
    for row in rows:
        strata[row.get(axis)].append(row)
    missing = len(strata.pop(None, []))
    within = [(len(known(some)), difference(some)) for some in strata.values()]
    within = [(size, points) for size, points in within if points is not None]
    if len(strata) < 2 or not within:
        return f"Strata of {axis} cannot be compared (missing: {missing}), which is no sign of stability."

    covered = sum(size for size, _ in within)
    standardized = sum(size * points for size, points in within) / covered
    kept = standardized / overall
    verdict = "is reversed" if kept < 0 else "mostly goes" if kept < 0.5 else "holds"
    largest = max(sorted(strata, key=str), key=lambda name: len(strata[name]))
    rest = difference([row for name in strata if name != largest for row in strata[name]])
    positives = Counter({name: len(having("positive", known(some))) for name, some in strata.items()})
    return (
        f"Within {axis} it {verdict}: {standardized:+.1f} points over {covered} documents (missing: {missing}), "
        f"and {'too few to tell' if rest is None else f'{rest:+.1f}'} without the largest stratum; "
        f"no stratum has over {max(positives.values())} of the {positives.total()} positives."
    )


def count(value):
    side = known(rows, [value])
    return f"{len(having('positive', side))} of {len(side)} documents with {field} {value}"


higher = second if overall > 0 else first
supporting = sorted(having("positive"), key=lambda row: row[field] != higher)[:3]
counterexample = having("negative", known(rows, [higher]))[0]
compared = [row for row in rows if row[field] in (first, second)]

finding = {
    "claim": " ".join(
        [
            f'"{phrase}" is reported in {count(first)} and {count(second)}: {overall:+.1f} points.',
            "The rival explanation is a different mix of entities, ratings or years.",
            *map(read_strata, ["entity_id", "rating", "year"]),
        ]
    ),
    "scope": f"The {len(compared)} documents with {field} {first} or {second}, in this corpus.",
    "comparison": {"field": field, "groups": [[first], [second]]},
    "definitions": [
        {
            "condition_id": "reported",
            "inclusion": f'The author reports "{phrase}".',
            "exclusion": "The author does not mention it. Wondering about it is unknown.",
        }
    ],
    "assignments": [
        {
            "condition_id": "reported",
            "positive_doc_ids": [row["doc_id"] for row in having("positive")],
            "negative_doc_ids": "rest",
            "unknown_doc_ids": [row["doc_id"] for row in having("unknown")],
        }
    ],
    "evidence": [
        *({"doc_id": row["doc_id"], "quote": phrase, "role": "supporting"} for row in supporting),
        {"doc_id": counterexample["doc_id"], "quote": counterexample["text"], "role": "counterexample"},
    ],
    "limitations": [
        f"{len(having('unknown', compared))} of the compared documents are unknown, and left out of the rates.",
        f"It is a tendency: {counterexample['doc_id']} is a counterexample, with {field} {higher} and no such report.",
        "Reports in other words count as negative. This describes the corpus, and shows no cause.",
    ],
}
json.dump({"findings": [finding]}, sys.stdout)
