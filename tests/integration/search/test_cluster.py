"""Sweeps and checks on a real Dask cluster, on loopback."""

import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, chdir
from pathlib import Path

import psutil
import pytest
from distributed import Client
from support import EXAMPLES, MAZEFUZZ, cli, wait_for, write
from user_solvers import ROOMS, SWEEP, capped

from mazefuzz.runner.process.process_tree import is_alive

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask(ExitStack):
    def start(self, *command, **options):
        process = self.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        self.callback(process.kill)
        return process

    def scheduler(self, folder=Path(), **options):
        file = folder / "scheduler.json"
        process = self.start(sys.executable, "-m", "dask", "scheduler", "--port", "0", "--scheduler-file", file, *LOOPBACK, **options)  # fmt: skip
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        return process

    def worker(self):
        return self.start(sys.executable, "-m", "dask", "worker", self.address, "--nthreads", "1", "--no-nanny", *LOOPBACK)  # fmt: skip


@pytest.fixture(scope="module")
def shared_address(tmp_path_factory):
    with Dask() as cluster:
        cluster.scheduler(tmp_path_factory.mktemp("scheduler"))
        yield cluster.address


@pytest.fixture
def dask(shared_address):
    """It has the shared scheduler, unless the test starts one of its own to break."""
    with Dask() as cluster:
        cluster.address = shared_address
        yield cluster


def test_a_run_survives_a_lost_worker_and_leaves_nothing_behind_when_killed(dask):
    source = capped(brake := write("brake", ""))
    write("user/sol.py", source)  # The workers cannot see it by its relative name: it has to be sent.
    workers = [dask.worker() for _ in range(2)]
    client = dask.enter_context(Client(dask.address, set_as_default=False))
    client.wait_for_workers(2, timeout=120)

    def held():
        state = client.run_on_scheduler(lambda dask_scheduler: [*dask_scheduler.worker_plugins, *dask_scheduler.tasks])  # fmt: skip
        children = [child for worker in workers for child in psutil.Process(worker.pid).children()]
        return state, list(filter(is_alive, children))

    before = held()
    sweep = [*MAZEFUZZ, *SWEEP, "--scheduler", dask.address]
    killed = dask.start(*sweep, cwd="user")
    wait_for(Path("user/state").exists)
    assert held() != before
    killed.kill()
    wait_for(lambda: held() == before)

    saved = Path("user/state").read_text()
    resumed = dask.start(*sweep, cwd="user", stdout=subprocess.PIPE)
    wait_for(lambda: Path("user/state").read_text() != saved)
    workers.pop().kill()
    assert resumed.poll() is None
    brake.unlink()
    write("sol.py", source)
    assert json.loads(resumed.communicate()[0])["runs"][0]["census"] == cli(*SWEEP).run["census"]

    check = ["check", EXAMPLES / "no_way_back.py", "--cases", 200, "--seed", 1, "--max-size", "5x5", "--json"]
    spread, local = cli(*check, "--scheduler", dask.address).findings, cli(*check).findings
    assert [each["input"] for each in spread] == [each["input"] for each in local] != []
    wait_for(lambda: held() == before)


def one_line(ran):
    (line,) = [line for line in ran.err.splitlines() if ": about " not in line]
    assert ran.status == 2
    return line


@pytest.mark.parametrize(
    ("victim", "said"), [("worker", "has had no worker"), ("scheduler", "lost the Dask scheduler")]
)
def test_a_loss_that_ends_the_run_gets_one_line(dask, victim, said, monkeypatch):
    write("sol.py", capped(write("brake", "")))
    processes = {"scheduler": dask.scheduler()} if victim == "scheduler" else {}
    processes["worker"] = dask.worker()

    def strike():
        wait_for(Path("state").exists)
        monkeypatch.setattr("mazefuzz.fuzz.parallel.cluster.WORKER_SECONDS", 0.5)
        processes[victim].kill()

    threading.Thread(target=strike).start()
    assert said in one_line(cli(*SWEEP, "--scheduler", dask.address))


def test_a_scheduler_without_mazefuzz_gets_one_line(dask):
    write("lacking/sitecustomize.py", "import sys; sys.modules['mazefuzz'] = None")
    dask.scheduler(env=os.environ | {"PYTHONPATH": "lacking"})
    ran = cli("sweep", "exact", "--size", "4x4", "--scheduler", dask.address)
    assert "scheduler at" in one_line(ran) and "needs this mazefuzz installed" in ran.err


def test_the_reference_and_the_validator_go_to_the_workers_too(dask):
    dask.worker()
    write("user/1.in", "2 3\n.#.\n#..\n"), write("user/ref.py", ROOMS % 1), write("user/sol.py", ROOMS % 2)
    write("user/valid.py", "def legal(text): return text.split()[1] > '2'")
    judges = ("--sample", "1.in", "--reference", "ref.py", "--validator", "valid.py:legal")
    with chdir("user"):
        ran = cli("sweep", "sol.py", *judges, "--up-to", 6, "--scheduler", dask.address, "--json")
    assert [(each["input"][:3], each["minimal"]) for each in ran.findings] == [("2 3", "proven")]
