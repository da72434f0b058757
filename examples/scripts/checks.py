import re


def amount_ok(case):
    amounts = [float(text) for text in re.findall(r"\$(\d+(?:\.\d+)?)", case["output"])]
    if not amounts:
        return {"pass": False, "reason": "it names no amount"}
    limit = float(case["columns"]["limit"])
    return {"pass": max(amounts) <= limit, "reason": f"${max(amounts):g} is over the limit of ${limit:g}"}
