#!/usr/bin/python3
"""Runs Python tests and reports in TAP: run.py FILE [PART OF A TEST'S NAME]."""

import sys
import time
import unittest
from pathlib import Path


def main() -> int:
    path = Path(sys.argv[1]).resolve()
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{part}*" for part in sys.argv[2:]] or None
    sys.path.insert(0, str(path.parent))
    module = __import__(path.stem)
    tests = [test for case in loader.loadTestsFromModule(module)
             if isinstance(case, unittest.TestSuite) for test in case]
    print(f"1..{len(tests)}", flush=True)
    failed = not tests
    for number, test in enumerate(tests, 1):
        began = time.monotonic()
        result = unittest.TestResult()
        unittest.TestSuite([test]).run(result)
        for _, trace in result.errors + result.failures:
            print(trace, file=sys.stderr, flush=True)
        failed |= not result.wasSuccessful()
        verdict = "ok" if result.wasSuccessful() else "not ok"
        skip = f" # SKIP {result.skipped[0][1]}" if result.skipped else ""
        print(f"{verdict} {number} {str(test).split()[0]}{skip}")
        print(f"# {time.monotonic() - began:.1f} s", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
