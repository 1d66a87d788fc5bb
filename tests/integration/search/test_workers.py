"""Searches, sweeps and classes on local worker processes."""

import json
import os
import signal
import subprocess
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
from support import EXAMPLES, MAZEFUZZ, PYTHON_BFS, cli, wait_for, write

from mazefuzz import InputError
from mazefuzz.fuzz.parallel.executor import Executor
from mazefuzz.fuzz.parallel.processes import ProcessPool
from mazefuzz.runner.process.process_tree import is_alive


class Square(NamedTuple):
    number: int

    def run(self, coordinator):
        """It kills a worker process at 3."""
        if self.number == 3 and not coordinator:
            os.kill(os.getpid(), signal.SIGKILL)
        if self.number < 0:
            raise InputError("negative")
        return self.number**2, os.getpid()


@pytest.fixture
def ready_pool():
    with closing(ProcessPool(None, 2)) as pool:
        pool.start()
        wait_for(lambda: pool.ready == 2)
        yield pool


def test_results_come_once_each_and_in_order_though_a_worker_dies(ready_pool):
    executor = Executor("here", ready_pool, in_order=True)
    results = [result for _, result in executor.run_all(map(Square, range(20)))]
    assert [square for square, _ in results] == [number**2 for number in range(20)]
    assert results[0][1] != os.getpid() == results[3][1]
    assert executor.lost_tasks >= 1 and ready_pool.size == 1


def test_an_error_in_a_worker_is_raised_here(ready_pool):
    with pytest.raises(InputError, match="negative"):
        list(Executor("here", ready_pool, is_long=True).run_all([Square(-1)]))


def workers_of(process):
    return [
        each for each in psutil.Process(process.pid).children() if "worker_main" in " ".join(each.cmdline())
    ]


def only_in_a_worker(action):
    """A solver that does something only if its supervisor's parent is a worker process."""
    return PYTHON_BFS + (
        "import psutil\nIN_WORKER = any('worker_main' in ' '.join(p.cmdline()) for p in psutil.Process().parents())\n"
        f"def f(rows):\n    if IN_WORKER: {action}\n    return solve(rows)\n"
    )


def test_with_cases_a_long_run_is_the_same_with_and_without_workers(tmp_path):
    mark = tmp_path / "worker was here"
    source = only_in_a_worker(f"open({str(mark)!r}, 'w')").replace(
        "return solve(rows)", "import time; time.sleep(0.0003); return min(solve(rows), 22)"
    )
    write("sol.py", source)

    def run(jobs):
        run = cli(
            "check",
            "sol.py:f",
            "--cases",
            12_000,
            "--seed",
            2,
            "--max-size",
            "10x10",
            "--jobs",
            jobs,
            "--json",
        ).run
        return (
            run["coverage"]["by_phase"],
            run["coverage"]["by_area"],
            [each["input"] for each in run["findings"]],
        )

    alone = run(1)
    assert not mark.exists() and alone[2]
    assert run(2) == alone and mark.exists()


def test_a_killed_worker_is_survived_and_a_killed_run_leaves_no_process(tmp_path):
    mark = tmp_path / "worker was here"
    write("sol.py", only_in_a_worker(f"open({str(mark)!r}, 'w')"))
    command = [
        *MAZEFUZZ,
        "check",
        "sol.py:f",
        "--budget",
        "600",
        "--max-size",
        "9x9",
        "--jobs",
        "2",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as harness:
        wait_for(mark.exists)
        (worker,) = workers_of(harness)
        family = [worker, *worker.children(recursive=True)]
        worker.kill()
        wait_for(lambda: not any(map(is_alive, family)))
        harness.send_signal(signal.SIGINT)
        assert not json.loads(harness.communicate()[0])["runs"][0]["findings"]

    mark.unlink()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as harness:
        wait_for(mark.exists)
        family = psutil.Process(harness.pid).children(recursive=True)
        harness.kill()
    wait_for(lambda: not any(map(is_alive, family)))


def test_a_class_on_two_cores_keeps_its_order_its_errors_and_its_files():
    write("class/a.py", (EXAMPLES / "no_way_back.py").read_text())
    write("class/b.py", "(")
    write("class/c.py", (EXAMPLES / "correct.py").read_text())
    ran = cli("check", "class", "--cases", 1500, "--seed", 1, "--max-size", "5x5", "--jobs", 2, "--json")
    result = json.loads(ran.out)
    assert [(run["solver"], bool(run["findings"])) for run in result["runs"]] == [
        ("class/a.py", True),
        ("class/c.py", False),
    ]
    assert (ran.status, list(result["not_run"])) == (2, ["class/b.py"])
    assert {str(path) for path in Path("mazefuzz-out").glob("*.in")} == {
        each["files"][0] for each in ran.findings
    }
