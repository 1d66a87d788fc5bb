"""Works out the problem from a Description. It runs the reference to settle what the samples leave open."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mazefuzz.described.path_rules import find_path_rules
from mazefuzz.described.reference_probe import ReferenceProbe
from mazefuzz.fuzz.programs.judges import JudgeSpecs, open_reference, open_tool, trusted_options
from mazefuzz.fuzz.programs.probe_samples import typical_samples
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.infer.layouts import Fit, find_layouts, fit_layout
from mazefuzz.inputs.infer.shared_properties import assume
from mazefuzz.inputs.layout import Layout
from mazefuzz.inputs.size import Size
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.inputs.syntax.layout_parser import parse_layout
from mazefuzz.inputs.text.parse import parse
from mazefuzz.maze.costs import USUAL_TOLERANCE
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import Problem, Sample
from mazefuzz.maze.problem_file.loader import FORMAT, problem_from
from mazefuzz.maze.system.files import as_text, read_text
from mazefuzz.runner.drivers.leetcode import likely_methods, signature_of
from mazefuzz.runner.generator import Generator
from mazefuzz.runner.options import RunOptions

_GENERATED_SAMPLES, _GENERATED_SAMPLES_KEPT = 16, 3


class Description(NamedTuple):
    """What the user has said about the input."""

    samples: Sequence[Path] = ()
    layout: str | None = None
    where: Sequence[str] = ()
    tolerance: float | None = None


def stated_problem(description: Description) -> Problem:
    """For a layout with its constraints, and no samples. Nothing is assumed."""
    assert description.layout is not None
    name = _name("layout", parse_layout(description.layout))
    table = {
        "layout": description.layout,
        "where": list(description.where),
        "tolerance": description.tolerance or 0,
    }
    return problem_from({"format": FORMAT, "name": name, **table})


def refined_problem(problem: Problem, description: Description, has_generator: bool) -> Problem:
    """Adds the user's constraints to a built-in problem or a problem file."""
    if not (description.where or has_generator) and description.tolerance is None:
        return problem
    if description.tolerance and problem.has_rules and not problem.tolerance:
        raise InputError(f"--tolerance is for real numbers, and the answers of {problem.name} are whole")
    if description.tolerance == 0 and problem.has_rules and problem.tolerance:
        raise InputError(f"--tolerance must be above 0, since the answers of {problem.name} are real numbers")
    spec = problem.spec.also(description.where)
    if not isinstance(problem, MazeProblem):
        spec.require_bounds()
    tolerance = problem.tolerance if description.tolerance is None else description.tolerance
    table = {**problem.table, "where": spec.where, "tolerance": tolerance}
    return replace(problem, spec=spec, tolerance=tolerance, has_generator=has_generator, table=table)


def inferred_problem(
    description: Description,
    judge_specs: JudgeSpecs,
    options: RunOptions,
    solver: SolverSpec | None = None,
    bound: Size | None = None,
) -> Problem:
    """For samples or a generator. `bound` replaces the largest size that they suggest."""
    inference = _Inference(description, judge_specs, options, bound)
    fits = inference.fits()
    if not fits:
        return inference.without_layout()
    problem = inference.problem(fits[0])
    if problem.is_json:
        inference.method = _method([judge_specs.reference, solver], options, len(signature_of(problem).types))
        problem = inference.problem(fits[0])
    if judge_specs.reference is None:
        return problem
    trusted = judge_specs.for_solver(trusted_options(options, problem))
    with closing(open_reference(judge_specs.reference, problem, trusted, options)) as reference:
        probe, fit = ReferenceProbe(reference), fits[0]
        if len(fits) > 1 and not judge_specs.generator:
            untied = [each._replace(ties=()) for each in fits]
            winner = probe.best_of([inference.problem(each) for each in untied])
            fit = fit if winner is None else untied[winner]
        inference.answers = probe.outputs(typical_samples(inference.problem(fit)))
        problem = inference.problem(fit)
        return (
            problem if judge_specs.checker else replace(problem, path_rules=find_path_rules(problem, probe))
        )


class _Inference:
    def __init__(
        self, description: Description, judge_specs: JudgeSpecs, options: RunOptions, bound: Size | None
    ) -> None:
        self._description, self._bound = description, bound
        self._has_generator = bool(judge_specs.generator)
        given = {str(path): read_text(path).replace("\r\n", "\n") for path in description.samples}
        generated = _generated(judge_specs.generator, options) if judge_specs.generator else {}
        self._texts = given | generated
        self._samples = [Sample(given[str(path)], _output_of(path)) for path in description.samples]
        self._samples += [
            Sample(text, "") for text in sorted(generated.values(), key=len)[:_GENERATED_SAMPLES_KEPT]
        ]
        self.answers = [sample.output for sample in self._samples]
        self.method = ""

    def fits(self) -> list[Fit]:
        """It is empty if no layout fits the generator's inputs."""
        description = self._description
        if description.layout is not None:
            return [fit_layout(parse_layout(description.layout), description.where, self._texts)]
        try:
            fits = find_layouts(self._texts)
        except InputError:
            if not self._has_generator or description.where:
                raise
            return []
        return list(filter(self._suits_constraints, fits)) or fits[:1]

    def _suits_constraints(self, fit: Fit) -> bool:
        try:
            self._facts(fit)
        except InputError:
            return False
        return True

    def _facts(self, fit: Fit) -> InputSpec:
        """Raises InputError if the layout lacks a name of the constraints, or if a sample breaks one."""
        facts = fit.spec.also(self._description.where)
        for name, text in self._texts.items() if facts.where else ():
            parse(facts, text, name, allows_several=facts.layout.is_json)
        return facts

    def problem(self, fit: Fit) -> Problem:
        facts = self._facts(fit)
        assumptions = assume(fit, facts, self.answers, self._bound)
        assumptions.narrow.require_bounds()
        tolerance = self._description.tolerance
        if tolerance is None:
            tolerance = USUAL_TOLERANCE if any(map(_has_decimals, self.answers)) else 0.0
        return Problem(
            name=_name("sample", facts.layout),
            spec=facts,
            samples=tuple(self._samples),
            method=self.method,
            tolerance=tolerance,
            guesses=assumptions.all,
            is_guessed=True,
            has_generator=self._has_generator,
            table={"layout": str(facts.layout), "where": assumptions.narrow.where, "tolerance": tolerance},
        )

    def without_layout(self) -> Problem:
        tolerance = self._description.tolerance or 0.0
        return replace(_without_layout(), samples=tuple(self._samples), tolerance=tolerance)


def _without_layout() -> Problem:
    """No text fits an empty layout, so every input is taken as it is."""
    return Problem(name="generated", spec=InputSpec(Layout(())), is_guessed=True, has_generator=True)


def _name(prefix: str, layout: Layout) -> str:
    """It has a hash of the layout, so that saved inputs of different formats stay apart."""
    return f"{prefix}-{hashlib.sha256(str(layout).encode()).hexdigest()[:6]}"


def _output_of(sample: Path) -> str:
    beside = [sample.with_suffix(suffix) for suffix in (".ans", ".out") if sample.suffix == ".in"]
    return next((read_text(path) for path in beside if path.is_file()), "")


def _has_decimals(answer: str) -> bool:
    """Whether it is numbers only, and one of them has a fraction."""
    words = answer.split()
    return all(re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?", word) for word in words) and "." in answer


def _generated(spec: SolverSpec, options: RunOptions) -> dict[str, str]:
    problem = _without_layout()
    with closing(open_tool(spec, problem, trusted_options(options, problem))) as program:
        generate = Generator(program)
        return {
            f"the generator's output for seed {seed}": generate(seed)
            for seed in range(1, _GENERATED_SAMPLES + 1)
        }


def _method(specs: Sequence[SolverSpec | None], options: RunOptions, arguments: int) -> str:
    """The LeetCode method that could be meant in all the sources. If there is none, that of the last."""
    found = []
    for spec in specs:
        if spec and spec.form == "file" and (language := spec.language(options)):
            source = as_text((spec.folder / spec.target).read_bytes())
            found.append(likely_methods(language.driver, source, arguments))
    found = [names for names in found if names]
    if not found:
        return ""
    methods = [name for name in found[-1] if all(name in others for others in found)] or found[-1]
    if len(methods) > 1 and specs[-1]:
        raise InputError(
            f"the method may be {' or '.join(methods)}. Take the others out, or state it as `method`"
            " in the file that `mazefuzz init` prints"
        )
    return methods[0] if len(methods) == 1 else ""
