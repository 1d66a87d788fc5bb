import os

import pytest
from hypothesis import HealthCheck, Phase, settings

from mazefuzz.maze.outcome import Examination
from mazefuzz.runner.program import Program

settings.register_profile(
    "seeded",
    derandomize=True,
    phases=[Phase.explicit, Phase.generate, Phase.target, Phase.shrink],
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["MAZEFUZZ_COMPILE_FIRST"] = "1"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # xdist fills the cores, and each job costs two more processes. Tests of --jobs name a number.
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)


@pytest.fixture
def unexamined(monkeypatch):
    """Spares each C++ finding its build with the sanitizers, where its line is of no interest."""
    monkeypatch.setattr(Program, "examine", lambda *_: Examination())
