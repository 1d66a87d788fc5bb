"""How often `fix` repairs a mutant of a right solver, and whether its fix survives a longer check.

The mutants come from replacing text, and share no code with the edits that `fix` tries.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

EXAMPLES = Path(__file__).parent.parent / "examples"
SUFFIXES = ("py", "c", "cpp", "java", "js", "go", "rs")
TIMEOUT = 180
REPLACEMENTS = {
    " < ": " <= ",
    " <= ": " < ",
    " == ": " != ",
    " != ": " == ",
    " + ": " - ",
    " && ": " || ",
    " || ": " && ",
    " and ": " or ",
    " or ": " and ",
    " + 1": "",
    " = 0": " = 1",
    "-1": "1",
    "continue": "break",
    "'K'": "'D'",
    '"K"': '"D"',
    "popleft": "pop",
}


def mutants(suffix: str, seed: int) -> list[tuple[int, str]]:
    """Each has the number of its changed line."""
    source = (EXAMPLES / f"correct.{suffix}").read_text()
    found = [
        (source.count("\n", 0, match.start()) + 1, source[: match.start()] + new + source[match.end() :])
        for old, new in REPLACEMENTS.items()
        for match in re.finditer(re.escape(old), source)
        if "Correct:" not in source.splitlines()[source.count("\n", 0, match.start())]
    ]
    Random(seed).shuffle(found)
    return found


def mazefuzz(folder: str, *arguments: object) -> dict[str, Any]:
    command = [sys.executable, "-m", "mazefuzz", *map(str, arguments), "--json", "--jobs", "1"]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, timeout=TIMEOUT).stdout)


def outcome(suffix: str, line: int, source: str, arguments: argparse.Namespace) -> list[str]:
    """It is empty for a mutant that does not compile, or that a quick check passes."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"mutant.{suffix}")
        file.write_text(source)
        quick = mazefuzz(folder, "check", file, "--budget", 1, "--seed", 1, "--fail-fast")
        if not any(run["findings"] for run in quick["runs"]):
            return []
        findings = mazefuzz(folder, "fix", file, "--budget", arguments.budget, "--seed", 1)["runs"][0][
            "findings"
        ]
        if not (fix := findings and findings[0]["fix"]):
            print(f"{suffix}: no fix for line {line}: {source.splitlines()[line - 1].strip()}", flush=True)
            return ["mutants"]
        lines, first = source.split("\n"), fix["line"] - 1
        lines[first : first + fix["before"].count("\n") + 1] = [fix["after"]]
        file.write_text("\n".join(lines))
        is_right = file.read_text() == (EXAMPLES / f"correct.{suffix}").read_text()
        survives = (
            is_right or mazefuzz(folder, "check", file, "--budget", arguments.recheck, "--seed", 9)["ok"]
        )
        if not survives:
            print(f"{suffix}: a wrong fix for line {line}: {fix}", flush=True)
        return [
            "mutants",
            "fixed",
            *["on its line"] * (abs(fix["line"] - line) <= 1),
            *["survive"] * survives,
        ]


def row(suffix: str, arguments: argparse.Namespace) -> str:
    counts: Counter[str] = Counter()
    for line, source in mutants(suffix, arguments.seed):
        if counts["mutants"] < arguments.count:
            counts.update(outcome(suffix, line, source, arguments))
    figures = [str(counts[name]) for name in ("mutants", "fixed", "on its line", "survive")]
    return f"| {suffix} | {' | '.join(figures)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suffixes", nargs="*", default=SUFFIXES)
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--budget", type=float, default=20)
    parser.add_argument("--recheck", type=float, default=10)
    arguments = parser.parse_args()
    print("| language | mutants | fixed | on its line or the next | survive |\n|---|---|---|---|---|")
    with ThreadPoolExecutor(2) as pool:
        for text in pool.map(lambda suffix: row(suffix, arguments), arguments.suffixes):
            print(text, flush=True)


if __name__ == "__main__":
    main()
