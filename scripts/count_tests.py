"""Counts the tests in JUnit reports, and says why any were skipped:  count_tests.py REPORT..."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from xml.etree import ElementTree

# CTest sees a cmocka program as one test, so the cases are counted from its output.
CMOCKA_CASE = re.compile(r"^\[ RUN      \] (\S+)$.*?^\[ +(OK|SKIPPED|FAILED) +\] \1$", re.M | re.S)
CMOCKA_OUTCOMES = {"OK": "passed", "FAILED": "failed", "SKIPPED": "no public test data"}


def outcomes(report: str) -> Iterator[str]:
    """For each test "passed", "failed", or the reason why it was skipped."""
    for case in ElementTree.parse(report).iter("testcase"):
        inner = CMOCKA_CASE.findall(case.findtext("system-out") or "")
        skipped = case.find("skipped")
        if inner:
            yield from (CMOCKA_OUTCOMES[word] for _, word in inner)
        elif skipped is not None:
            yield skipped.get("message") or "no reason given"
        else:
            yield "failed" if {"failure", "error"} & {child.tag for child in case} else "passed"


def main() -> None:
    counts = Counter(outcome for report in sys.argv[1:] for outcome in outcomes(report))
    passed, failed = counts.pop("passed", 0), counts.pop("failed", 0)
    for reason, count in counts.most_common():
        print(f"Skipped {count}: {reason}.")
    print(f"{passed} passed, {failed} failed, {counts.total()} skipped")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
