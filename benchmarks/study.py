"""Regenerates the tables and pictures of docs/heuristic.md.

The census takes about twenty minutes on two cores, and each sweep resumes if interrupted.
The times of the real binary need Go, and the published source's path in MAZEFUZZ_GO_ORIGINAL.
"""

import argparse
import faulthandler
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from mazefuzz import Maze
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.reports.html.cost_plot import cost_plot
from mazefuzz.reports.html.maze_picture import maze_picture
from mazefuzz.solvers import exact
from mazefuzz.solvers.two_phase.compiled import CompiledTwoPhase

DOCS = Path(__file__).parent.parent / "docs"
SWEEPS = {"nc15136": 42, "nc15136-loose": 28, "nc15136-unwalled": 15}


def sweep(solver: str, problem: str, area: int, options: list[str]) -> dict:
    command = [sys.executable, "-m", "mazefuzz", "sweep", solver, "--problem", problem, "--up-to", str(area)]
    done = subprocess.run([*command, "--json", *options], stdout=subprocess.PIPE)
    if done.returncode > 1:
        sys.exit(done.returncode)
    return json.loads(done.stdout)["runs"][0]


def table(header: list[str], rows: list[list]) -> str:
    lines = [
        header,
        ["---:"] * len(header),
        *([f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def census_table(run: dict) -> str:
    kinds = sorted({"hang", "wrong-answer", *run["census"]["failures"]})
    parts = [(f"{part['height']}×{part['width']}", part) for part in run["census_by_size"]] + [
        ("all", run["census"])
    ]
    rows = [
        [
            name,
            part["mazes"],
            part["unsolvable"],
            part["answer_sum"],
            *(part["failures"].get(kind, 0) for kind in kinds),
        ]
        for name, part in parts
    ]
    claims = "".join(
        f"\n\nMazes against `{claim}`: {count:,}." for claim, count in run["census"]["claims"].items()
    )
    return table(["size", "mazes", "unsolvable", "sum of answers", *kinds], rows) + claims


def open_room(side: int) -> Maze:
    """Start and exit in opposite corners, key and door in the other two."""
    rows = [["."] * (side - 2) for _ in range(side - 2)]
    rows[0][0], rows[-1][-1], rows[0][-1], rows[-1][0] = "SEKD"
    return Maze(["W" * side, *("W" + "".join(row) + "W" for row in rows), "W" * side])


def real_cost(binary: Path, maze: Maze) -> tuple[float, int]:
    """CPU seconds and peak megabytes. A small launcher keeps our own memory out of the peak."""
    launcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, timeout=120);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    command = [sys.executable, "-S", "-c", launcher, binary]
    seconds, peak = subprocess.check_output(command, input=input_text((maze,)), text=True).split()
    return float(seconds), int(peak) // 1024


def blow_up() -> str:
    rows, port = [], CompiledTwoPhase(load_problem("nc15136"))
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(scratch, "original")
        subprocess.run(["go", "build", "-o", binary, os.environ["MAZEFUZZ_GO_ORIGINAL"]], check=True)
        for side in range(8, 17):
            outcome, (seconds, peak) = port(open_room(side)), real_cost(binary, open_room(side))
            work = "over budget" if outcome.failure else int(outcome.cost)
            rows.append([side, 3 * math.comb(2 * side - 4, side - 2), work, seconds, peak])
    curves = {
        "law: 3·C(2n, n) entries": [(row[0] ** 2, row[1]) for row in rows],
        "port: entries queued": [(row[0] ** 2, row[2]) for row in rows if isinstance(row[2], int)],
        "real binary: microseconds": [(row[0] ** 2, row[3] * 1e6) for row in rows],
    }
    (DOCS / "images" / "blow-up.svg").write_text(cost_plot(curves, "cost", standalone=True))
    shown = [[f"{side}×{side}", law, work, f"{seconds:.3f}", peak] for side, law, work, seconds, peak in rows]
    return table(["room", "3·C(2n, n)", "port's work", "binary, CPU s", "binary, MB"], shown)


def draw_findings(run: dict) -> None:
    for finding in run["findings"]:
        maze = Maze.parse(finding["input"], run["problem"])
        name = finding["variant"] if finding["kind"] == "wrong-answer" else finding["kind"]
        picture = maze_picture(maze, exact.shortest_path(maze), standalone=True)
        (DOCS / "images" / f"{run['problem']}-{name}.svg").write_text(picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*SWEEPS, "three-leg", "blow-up"])
    parser.add_argument("--jobs")
    arguments = parser.parse_args()
    faulthandler.dump_traceback_later(2 * 3600, exit=True)
    options = ["--jobs", arguments.jobs] if arguments.jobs else []
    (DOCS / "images").mkdir(exist_ok=True)
    for part in arguments.parts:
        if part == "blow-up":
            text = blow_up()
        elif part == "three-leg":
            runs = {
                name: sweep(part, name, SWEEPS[name], options)["census"]
                for name in ("nc15136", "nc15136-unwalled")
            }
            rows = [
                [name, SWEEPS[name], each["mazes"], sum(each["failures"].values())]
                for name, each in runs.items()
            ]
            text = table(["rules", "up to area", "mazes", "failures"], rows)
        else:
            run = sweep("two-phase", part, SWEEPS[part], options)
            draw_findings(run)
            text = census_table(run)
        page = DOCS / "heuristic.md"
        slot = re.compile(rf"(?s)(?<=<!-- {part} -->\n).*?(?=<!-- end -->)")
        page.write_text(slot.sub(text + "\n", page.read_text(), count=1))


if __name__ == "__main__":
    main()
