"""Prints the closing line of a run: count.py RESULTS STEP….

Each test case counts once for each build that ran it. A step without test cases counts as one, and
so does a step that failed outside them.
"""

import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def count_step(results: Path, step: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for report in results.glob(f"{step}.*.xml"):
        for case in ElementTree.parse(report).iter("testcase"):
            marks = {child.tag for child in case}
            counts["failed" if marks & {"failure", "error"}
                   else "skipped" if "skipped" in marks else "passed"] += 1
    for report in results.glob(f"{step}.tap"):
        for line in report.read_text().splitlines():
            if line.startswith(("ok ", "not ok ")):
                counts["failed" if line.startswith("not")
                       else "skipped" if "# SKIP" in line else "passed"] += 1
    verdict_file = results / f"{step}.verdict"
    verdict = verdict_file.read_text().strip() if verdict_file.exists() else "failed"
    counts[verdict] = max(counts[verdict], 1)
    return counts


def main() -> int:
    total = sum((count_step(Path(sys.argv[1]), step) for step in sys.argv[2:]), Counter[str]())
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return int(total["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
