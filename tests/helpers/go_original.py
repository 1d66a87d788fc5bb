"""Runs the real Go program. As a script, records its outcomes for people without Go."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from support import NC_PROBLEMS, missing, need, random_mazes

from mazefuzz.maze.input import input_text
from mazefuzz.solvers.two_phase import port

SETTING = "MAZEFUZZ_GO_ORIGINAL"
RECORDING = Path(__file__).parents[1] / "data" / "go_outcomes.jsonl"


def source():
    path = Path(os.environ.get(SETTING, ""))
    return path if path.is_file() else missing(f"{SETTING}, the path of the published Go solution")


def build(folder):
    original = source()
    subprocess.run([need("go"), "build", "-o", folder / "original", original], check=True, cwd=folder)
    return folder / "original"


def binary_outcome(binary, maze, seconds):
    try:
        done = subprocess.run(
            [binary], input=input_text((maze,)), capture_output=True, text=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return "hang"
    return "panic" if "index out of range" in done.stderr else done.stdout.strip()


def port_outcome(maze):
    outcome = port.run(maze)
    names = {"hang": "hang", "crash": "panic", "memory": "blow-up", "timeout": "blow-up"}
    return names[outcome.failure] if outcome.failure else str(outcome.answers[0])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, RECORDING.open("w") as recording:
        program = build(Path(scratch))
        for problem in NC_PROBLEMS:
            for maze in random_mazes(problem, 250, seed=99, spread=4):
                print(
                    json.dumps([problem, "/".join(maze.rows), binary_outcome(program, maze, 1)]),
                    file=recording,
                )
