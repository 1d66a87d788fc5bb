"""Tells whether a RecursionError comes from the fixed cap in CPython 3.12 and 3.13."""

import re

from mazefuzz.runner.classifier import crash_of
from mazefuzz.runner.languages import GUESTS
from mazefuzz.runner.traceback.reruns import Rerunner

_CAP_LIFTED = re.compile(r"mazefuzz: lifted the cap of (?P<python>Python [\d.]+)")


def recursion_cap_remark(rerunner: Rerunner, data: bytes, seconds: float) -> str:
    """An endless recursion gives the same error, so only a run without the cap can tell them apart."""
    launch = rerunner.plain.launch.with_python_path([str(GUESTS / "uncapping")])
    rerun = rerunner.run(rerunner.plain._replace(launch=launch), data, seconds)
    lifted = _CAP_LIFTED.search(rerun.stderr)
    if not lifted or crash_of(rerun.status, rerun.stderr):
        return ""
    return (
        f"The cause is {lifted['python']}, which caps recursion through C code such as functools.cache,"
        " whatever the recursion limit (CPython issue 112215). With that cap lifted, it runs to its end on"
        " this input. Python 3.11 and 3.14 have no such cap."
    )
