"""Saves the inputs of findings in the folder for reports and in the corpus."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mazefuzz.fuzz import corpus
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.trial import Fault, Trial
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.system.files import require_writable


class Saver:
    """Saves each counterexample as it is confirmed, so that a run that is killed loses none.

    A smaller counterexample replaces a larger one. Until the run ends the files have a random suffix, so
    that it never deletes a file of another run that shares the folder.
    """

    def __init__(self, out: Path | None, corpus_folder: Path | None = None) -> None:
        self._out, self._corpus = out, corpus_folder
        self._suffix = f"-{secrets.token_hex(3)}"
        self._interim: dict[Fault | None, list[Path]] = {}

    def _folders(self, is_question: bool) -> list[Path]:
        """An input that the statement may forbid stays out of the corpus."""
        return [folder for folder in (self._out, None if is_question else self._corpus) if folder]

    def keep(self, counterexample: Trial) -> None:
        with suppress(InputError, OSError):  # `finish` will meet the same error, and report it.
            replaced = self._interim.get(counterexample.fault, [])
            if corpus.is_shrunk_guess(counterexample.case):
                return  # The generator's own input stays.
            self._interim[counterexample.fault] = [
                corpus.save(folder, counterexample.case, counterexample.expected, self._suffix)[0]
                for folder in self._folders(bool(counterexample.assumes))
            ]
            still_needed = self._interim.values()  # One input may show two faults.
            for path in set(replaced).difference(*still_needed):
                corpus.remove(path)

    def finish(self, run: Run) -> str:
        """Saves the findings under their final names. It returns any error, as they must still be shown."""
        try:
            for index, finding in enumerate(run.findings):
                if finding.files:
                    continue  # It was replayed from a file.
                for folder in self._folders(bool(finding.questions)):
                    files = corpus.save(
                        folder, finding.mazes, finding.true_answers if run.judges_answers else ()
                    )
                    run.findings[index] = replace(finding, files=tuple(map(str, files)))
                    if corpus.is_shrunk_guess(finding.mazes) and finding.original:
                        own, _ = corpus.save(folder, finding.original, ())
                        run.note(f"If the statement forbids the shrunk input, use the generator's own: {own}")
            for paths in self._interim.values():
                for path in paths:
                    corpus.remove(path)
        except (InputError, OSError) as error:
            return str(error)
        return ""


def require_folders(folders: Sequence[Path | None]) -> None:
    """Call it before a run, which would otherwise learn too late that it can save nothing."""
    for folder in folders:
        if folder:
            require_writable(folder)
