"""What holds for any run: it repeats, survives interruption, and loses nothing."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support import EXAMPLES, MAZEFUZZ, PYTHON_BFS, SAMPLE, cli, need, open_room, wait_for, write

from mazefuzz import InputError, Maze, check
from mazefuzz.fuzz import corpus
from mazefuzz.runner.process.process_tree import is_alive


def test_the_same_seed_and_cases_give_the_same_findings():
    def run(jobs, **environment):
        arguments = ("--seed", 5, "--cases", 300, "--max-size", "12x12", "--jobs", jobs, "--json")
        run = cli("check", EXAMPLES / "no_way_back.py", *arguments, **environment).run
        return run["cases"], [(each["input"], each["original"], each["minimal"]) for each in run["findings"]]

    first = run(1, CI="true", PYTHONHASHSEED="1")
    assert first[1] and first == run(3, CI="", PYTHONHASHSEED="2")


def test_judges_that_disagree_exit_3_with_the_maze():
    script = "from mazefuzz.oracles import dijkstra; dijkstra.solve = lambda maze: 7\nfrom mazefuzz.cli.app import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "check", "three-leg"], capture_output=True, text=True
    )
    assert done.returncode == 3 and "harness is at fault" in done.stderr and "WWWW" in done.stderr


def test_ctrl_c_in_mid_shrink_keeps_the_best_so_far(tmp_path):
    pause = f"open({str(tmp_path / 'shrinking')!r}, 'w'); import time; time.sleep(0.02)"
    write(
        "sol.py",
        PYTHON_BFS
        + f"def f(rows):\n    if len(rows) < 15 and len(rows[0]) > 12: {pause}\n    return solve(rows) * (len(rows) < 9)",
    )
    command = [
        *MAZEFUZZ,
        "shrink",
        "sol.py:f",
        write("m.in", str(open_room(40))),
        "--json",
        "--budget",
        "600",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as harness:
        wait_for(Path("shrinking").exists)
        harness.send_signal(signal.SIGINT)
        (finding,) = json.loads(harness.communicate()[0])["runs"][0]["findings"]
    assert (harness.returncode, finding["minimal"]) == (130, "unfinished")
    assert Maze.parse(Path(finding["files"][0]).read_text()).area < 1600


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGKILL])
def test_a_run_that_is_killed_has_saved_its_finding(stop):
    command = [*MAZEFUZZ, "check", EXAMPLES / "no_way_back.py", "--budget", "600", "--corpus", "corpus"]
    with subprocess.Popen(command) as harness:
        wait_for(lambda: list(Path().glob("corpus/*.in")))
        harness.send_signal(stop)
    assert harness.returncode == -stop and cli("replay", EXAMPLES / "no_way_back.py", "corpus").status == 1


@pytest.mark.parametrize("failing_write", range(3))
def test_a_full_disk_leaves_no_half_entry(monkeypatch, failing_write):
    writes = iter(range(3))

    def fsync(_):
        if next(writes) == failing_write:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="No space left"):
        corpus.save(Path("corpus"), (Maze.parse(SAMPLE),), [20])
    assert {path.suffix for path in Path("corpus").iterdir()} <= {".json", ".ans"}


def test_a_kill_while_saving_leaves_a_corpus_that_opens():
    script = (
        "import os, pathlib; from mazefuzz import Maze; from mazefuzz.fuzz import corpus\n"
        "calls = iter([0, 0, 9]); os.fsync = lambda _: os.kill(os.getpid(), next(calls))\n"
        f"corpus.save(pathlib.Path('corpus'), (Maze.parse({SAMPLE!r}),), [20])"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert check("exact", corpus="corpus", cases=1).runs[0].notes == [
        "The corpus corpus had no saved input before this run."
    ]


def test_a_file_that_another_run_replaces_while_the_corpus_is_read_is_passed_over(monkeypatch):
    maze = Maze.parse(SAMPLE)
    interim, _ = corpus.save(Path("corpus"), (maze,), [20], "-interim")
    corpus.remove(interim)
    monkeypatch.setattr(corpus, "input_files", lambda _: [interim])
    assert corpus.select_named([Path("corpus")], maze.problem) == corpus.Selection()
    assert "cannot read" in str(corpus.select_named([interim], maze.problem).broken[interim])


def test_findings_are_shown_even_if_the_folder_goes_during_the_run(tmp_path):
    write("sol.py", f"input(); open({str(tmp_path / 'taken')!r}, 'w'); print(0)")
    ran = cli("check", "sol.py", "--cases", 1, "--max-size", "4x4", "--out", "taken")
    assert ran.status == 2 and "WWWW" in ran.out and "cannot write" in ran.err


@pytest.mark.parametrize("option", ["out", "corpus"])
def test_a_folder_that_cannot_be_written_is_refused_before_the_run(option, tmp_path):
    write("sol.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    ran = cli("check", "sol.py", f"--{option}", write("taken", "") / "inside")
    assert ran.status == 2 and "taken/inside: cannot write there" in ran.err
    with pytest.raises(InputError, match="cannot write there"):
        check("sol.py", **{option: "taken"})
    assert not Path("ran").exists()


def test_a_kill_during_a_build_leaves_no_compiler_and_no_draft(tmp_path):
    slow = [
        "sh",
        "-c",
        f"echo > part; sleep 99 & echo $! > {tmp_path}/pid.tmp; mv {tmp_path}/pid.tmp {tmp_path}/pid; wait",
    ]
    write("slow.toml", f"[slow]\nsuffixes = ['.slow']\ntool = 'true'\nbuild = {json.dumps(slow)}")
    command = [*MAZEFUZZ, "check", write("a.slow", ""), "--languages", "slow.toml"]
    with subprocess.Popen(command, env=os.environ | {"MAZEFUZZ_CACHE": "cache"}) as harness:
        wait_for(Path("pid").exists)
        compiler = psutil.Process(int(Path("pid").read_text()))
        assert list(Path("cache/builds").glob("draft-*/part"))
        harness.kill()
    wait_for(lambda: not is_alive(compiler) and not list(Path("cache/builds").iterdir()))


def test_two_runs_share_a_corpus_and_a_cache(tmp_path):
    need("gcc")
    write("a.c", '#include <stdio.h>\nint main(void) { puts("0"); }')
    command = [*MAZEFUZZ, "check", "a.c", "--cases", "24", "--max-size", "4x4", "--corpus", "corpus"]
    environment = os.environ | {"MAZEFUZZ_CACHE": str(tmp_path / "cache")}
    both = [subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in both] == [1, 1]
    assert len(list(Path("corpus").iterdir())) == 3 and not list(Path("cache/builds").glob("draft-*"))
    # One build for the verdicts, the same with its fork server, and one with the sanitizers.
    assert len(list(Path("cache/builds").glob("*/program"))) == 3


def test_a_short_run_says_what_was_not_tried():
    out = cli("check", "exact", "--cases", 2).out
    assert "Not tried:" in out and "planned extremes" in out and "the random phase" in out


def test_overrunning_only_the_short_limit_is_no_timeout():
    write(
        "sol.py",
        PYTHON_BFS
        + "import time\ndef f(rows):\n    time.sleep(0.6 * (rows[1:3] == ['WDEW', 'WKSW']))\n    return solve(rows)",
    )
    (run,) = check("sol.py:f", cases=30, seed=0, max_size="4x4").runs
    assert run.ok and run.coverage.undecided == 0 and run.cases > 24  # It was run again.
