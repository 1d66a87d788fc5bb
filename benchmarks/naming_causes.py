"""How often a run names the right cause of a fault, and whether it ever names a wrong one.

Targets: the right cause for 80% of the logic faults, and a wrong one for none.
"""

import argparse
import faulthandler
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import catalogue
from catalogue import Subject

from mazefuzz import check
from mazefuzz.fuzz.result import Cause


def is_true(cause: Cause, subject: Subject) -> bool:
    labels = tomllib.loads((catalogue.FOLDER / "causes.toml").read_text())
    if cause.name == "boundary":
        return any(
            subject.name in names and words in cause.sentence for words, names in labels["boundary"].items()
        )
    return subject.name in labels.get(cause.name, ())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        default=["logic", "size", "cost", "mutant"],
        help="kinds, problems, groups or names",
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--budget", type=float, default=20, help="which bounds each run")
    parser.add_argument("--whole", action="store_true", help="go on past the first finding")
    arguments = parser.parse_args()
    faulthandler.dump_traceback_later(2 * 3600, exit=True)
    tally: Counter[tuple[str, str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for subject in catalogue.everything():
            if subject.kind in ("correct", "harmless") or not subject.is_among(arguments.only):
                continue
            path, options = subject.write(Path(scratch)), {"seed": arguments.seed, "budget": arguments.budget}
            findings = check(
                path, problem=subject.problem, jobs=1, fail_fast=not arguments.whole, **options
            ).findings
            causes = {finding.cause for finding in findings if finding.cause}
            verdict = "right" if causes else "none"
            if not all(is_true(each, subject) for each in causes):
                verdict = "WRONG"
            tally[subject.kind, subject.group, verdict if findings else "not found"] += 1
            print(verdict, subject.kind, subject.name, *(each.sentence for each in causes), flush=True)
    for row, count in sorted(tally.items()):
        print(*row, count)


if __name__ == "__main__":
    main()
