"""Short Hypothesis runs, steered towards mazes in which the key matters."""

from contextlib import suppress

import hypothesis

from mazefuzz.fuzz.building.situations import detour
from mazefuzz.fuzz.investigation import Investigation
from mazefuzz.fuzz.phases.phase import Phase
from mazefuzz.fuzz.strategies import mazes
from mazefuzz.fuzz.verdict import Signature
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.outcome import Kind

_SHRINK_CALLS = 100
_ROUND_SHARE = 0.02


class _FoundError(Exception):
    pass


class _RoundOver(BaseException):
    """Not an Exception, so Hypothesis lets it through at once."""


def _settings(examples: int) -> hypothesis.settings:
    """Everything that `CI=true` or a user's profile would change is set here."""
    return hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[hypothesis.Phase.generate, hypothesis.Phase.target, hypothesis.Phase.shrink],
    )


def start_hypothesis() -> None:
    """Its first draws scan the imported modules, which should not use up the first round."""
    _settings(30)(
        hypothesis.given(hypothesis.strategies.lists(hypothesis.strategies.integers()))(lambda _: None)
    )()


class HypothesisRounds(Phase):
    name = "hypothesis"
    weight = 0.02

    def __init__(self, investigation: Investigation, seed: int) -> None:
        super().__init__(investigation, seed)
        height, width = self.sizes.clamp(12, 12)
        self._mazes = mazes(self.problem, max_height=height, max_width=width)

    def step(self, count: int) -> None:
        """Hypothesis shrinks the first new fault that it meets, and the ledger goes on from there."""
        budget = self.investigation.budget
        until = budget.until(_ROUND_SHARE)
        failures: list[Signature] = []

        @hypothesis.seed(self.rng.getrandbits(64))
        @_settings(40)
        @hypothesis.given(self._mazes)
        def passes(maze: Maze) -> None:
            trials = self.probe([maze])
            if not trials or len(failures) > _SHRINK_CALLS or budget.clock() > until:
                raise _RoundOver
            hypothesis.target(detour(maze, trials[0].expected[0]))
            signature = trials[0].signature
            is_new = (
                signature
                and signature.kind != Kind.TIMEOUT
                and signature not in self.investigation.ledger.leads
            )
            if signature and is_new and failures[:1] in ([], [signature]):
                failures.append(signature)
                raise _FoundError

        # A flaky solver makes Hypothesis raise; the ledger has its own way of telling.
        with suppress(_FoundError, _RoundOver, hypothesis.errors.Flaky):
            passes()
