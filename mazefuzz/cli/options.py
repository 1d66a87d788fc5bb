"""The options that several commands share, declared once."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option


def _option(*names: str, metavar: str | None = None, help: str) -> Any:
    return Option(*names, metavar=metavar, help=help, show_default=False)


ProblemName = Annotated[
    str | None,
    _option("--problem", metavar="NAME|URL|FILE", help="`mazefuzz problems` lists them. Default: nc15136."),
]
Samples = Annotated[
    list[Path] | None,
    _option("--sample", metavar="FILE", help="A sample input, used instead of --problem. May be repeated."),
]
LayoutText = Annotated[
    str | None, _option("--layout", metavar="TEXT", help="The fields of an input, as in 'H W; G[H][W]'.")
]
Where = Annotated[
    list[str] | None,
    _option("--where", metavar="TEXT", help="A constraint, as in '1 <= H, W <= 50'. May be repeated."),
]
Reference = Annotated[
    str | None,
    _option("--reference", metavar="SOLVER", help="A trusted solver that gives the right answers."),
]
Scheduler = Annotated[str | None, _option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")]
Seed = Annotated[int | None, _option("--seed", metavar="N", help="Default: a new one, which is printed.")]


@dataclass
class Common:
    problem: ProblemName = None
    sample: Samples = None
    layout: LayoutText = None
    where: Where = None
    generator: Annotated[
        str | None, _option(metavar="PROGRAM", help="Gets a seed as its argument, and prints one input.")
    ] = None
    reference: Reference = None
    tolerance: Annotated[
        float | None, _option(metavar="ERROR", help="Accept this absolute or relative error, as in 1e-6.")
    ] = None
    checker: Annotated[
        str | None,
        _option(metavar="PROGRAM", help="Gets the input, output and answer files. Exit 0 accepts."),
    ] = None
    validator: Annotated[
        str | None, _option(metavar="PROGRAM", help="Reads an input. Exit 0 or 42 means that it is legal.")
    ] = None
    time_limit: Annotated[
        float | None, _option(metavar="SECONDS", help="CPU time for a case. Default: the judge's limit.")
    ] = None
    memory_limit: Annotated[
        int | None, _option(metavar="MB", help="Resident memory. Default: the judge's limit.")
    ] = None
    jobs: Annotated[int | None, _option(metavar="N", help="How many cores to use. Default: all.")] = None
    cmd: Annotated[
        list[str] | None,
        _option(metavar="COMMAND", help="A command to check, instead of or as well as SOLVER."),
    ] = None
    flags: Annotated[
        str | None, _option(metavar="TEXT", help="More compiler flags, as in --flags=-std=c++11.")
    ] = None
    languages: Annotated[
        Path | None, _option(metavar="FILE", help="A TOML table that adds to or overrides the languages.")
    ] = None
    sanitize: Annotated[bool, _option("--sanitize", help="Build C and C++ with ASan and UBSan.")] = False
    no_fast: Annotated[bool, _option("--no-fast", help="Start a fresh process for every case.")] = False
    line_endings: Annotated[
        Literal["lf", "crlf", "no-last"],
        _option(metavar="lf|crlf|no-last", help="Send CRLF, or no last newline, as some judges do."),
    ] = "lf"
    input_as_argument: Annotated[
        bool, _option("--input-as-argument", help="Also pass the input's path as the last argument.")
    ] = False
    input_file: Annotated[
        str | None, _option(metavar="NAME", help="Also give the input as a file of this name.")
    ] = None
    output_file: Annotated[
        str | None, _option(metavar="NAME", help="Read the answer from the file of this name.")
    ] = None
    answer_pattern: Annotated[
        str | None, _option(metavar="REGEX", help="Its group is the answer, and other output is ignored.")
    ] = None
    last_number: Annotated[bool, _option("--last-number", help="The last number is the answer.")] = False
    expect: Annotated[
        list[str] | None,
        _option(metavar="KIND", help="A known fault, such as crash or wrong-answer:too-long."),
    ] = None
    out: Annotated[
        Path | None, _option(metavar="DIR", help="For reports and .in/.ans files. Default: mazefuzz-out.")
    ] = None
    corpus: Annotated[
        Path | None, _option(metavar="DIR", help="Saved inputs to run first. New findings are added.")
    ] = None
    json: Annotated[bool, _option("--json", help="Print the Result as JSON, and nothing else.")] = False
    annotate: Annotated[
        bool, _option("--annotate", help="Also print findings as GitHub Actions annotations.")
    ] = False
    verbose: Annotated[
        bool, _option("--verbose", "-v", help="Show every finding in full, with more detail.")
    ] = False


@dataclass
class Search:
    budget: Annotated[
        float | None, _option(metavar="SECONDS", help="Wall time for each solver. Default: 20.")
    ] = None
    cases: Annotated[
        int | None, _option(metavar="N", help="Run N cases instead of a budget. The run repeats exactly.")
    ] = None
    seed: Seed = None
    max_size: Annotated[str | None, _option(metavar="HxW", help="Try no larger mazes.")] = None
    source: Annotated[
        list[str] | None,
        _option(metavar="NAME", help="Search only with this source, such as hypothesis. May be repeated."),
    ] = None
    scheduler: Scheduler = None
    fail_fast: Annotated[bool, _option("--fail-fast", help="Shrink the first finding, and stop.")] = False


def flattened(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of options, whose fields Typer sees one by one."""
    parameters = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {
        each.name: each.annotation for each in parameters if is_dataclass(each.annotation)
    }
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @functools.wraps(command)
    def call_with_groups(**values: Any) -> None:
        for name, group in groups.items():
            group_values = {field: values.pop(field) for field in fields[name]}
            values[name] = group(**group_values)
        command(**values)

    flat = [each for each in parameters if each.name not in groups]
    for group_fields in fields.values():
        flat += group_fields.values()
    signature = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])
    call_with_groups.__annotations__ = {each.name: each.annotation for each in flat}
    vars(call_with_groups)["__signature__"] = signature
    return call_with_groups
