"""The `init` command."""

import sys

from mazefuzz.config import config_for
from mazefuzz.described.inference import Description, inferred_problem
from mazefuzz.described.summary import open_points, problem_file
from mazefuzz.jobs import parse_judge_specs
from mazefuzz.runner.options import RunOptions


def init(description: Description, reference: str | None) -> None:
    options = RunOptions(languages=config_for().languages)
    problem = inferred_problem(description, parse_judge_specs(reference), options)
    print(problem_file(problem), end="")
    for point in open_points(problem):
        print(f"mazefuzz: check this in the file: {point}", file=sys.stderr)
