"""Each situation that a user's program may bring, with a real program."""

import os
import re
import resource
import shlex
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import go_original
import psutil
import pytest
from running import CPP, JAVA, READ, TOOLS, outcome, outcomes, small_check
from support import (
    EXAMPLES,
    MAZEFUZZ,
    PYTHON_BFS,
    SAMPLE,
    cli,
    need,
    open_room,
    wait_for,
    write,
)

from mazefuzz import InputError, Maze, check
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.maze.system.cache_root import cache_root
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.process.monitor import Monitor


@pytest.mark.parametrize("suffix", [suffix for suffix in TOOLS if suffix not in ("mjs", "kt")])
def test_correct_programs_pass_in_every_language(suffix):
    assert outcome(EXAMPLES / f"correct.{suffix}", mazes=[open_room(500)]).answers == (994,)
    (run,) = small_check(EXAMPLES / f"correct.{suffix}", cases=20).runs
    assert (run.findings, run.notes) == ([], [])


@pytest.mark.parametrize(
    "way", ["zero.py", "zero.py --no-fast", "zero.c", "./zero", "--cmd 'sh zero'", "zero.py:f"]
)
def test_always_zero_is_a_finding_however_it_is_run(way):
    need("gcc")
    write("zero.py", "f = lambda rows: 0\nprint(0)")
    write("zero.c", '#include <stdio.h>\nint main(void) { puts("0"); }')
    write("zero", "#!/bin/sh\necho 0").chmod(0o755)
    ran = cli("check", *shlex.split(way), "--cases", 5, "--max-size", "4x4", "--json")
    assert (ran.status, ran.findings[0]["actual"]) == (1, "0")


@pytest.mark.parametrize(
    "command", ["{python} sol.py", "cat | {python} sol.py", "sh -c '{python} sol.py'", "{python} -m sol"]
)
def test_commands_find_the_users_files(command):
    write("sol.py", READ + "print(answer)")
    assert cli("replay", "--cmd", command.format(python=sys.executable), write("m.in", SAMPLE)).status == 0


@pytest.mark.parametrize(
    "ending",
    [
        r"print(answer, end='\r\n')",
        r"print(answer, end='  \n\n\n')",
        "print(answer, end='')",
        "sys.stderr.write('x' * 10**7); print(answer)",
        "open('litter.txt', 'x'); print(answer)",
    ],
)
def test_harmless_habits_pass(ending):
    assert [each.answers for each in outcomes("sol.py", READ + ending, [Maze.parse(SAMPLE)] * 2)] == [
        (20,)
    ] * 2
    assert list(Path().iterdir()) == [Path("sol.py")]


@pytest.mark.parametrize(
    "ending", ["pass", "print(20, 20)", "print('Answer:', 20)", r"os.write(1, b'\xff')", "while 1: print(20)"]
)
@pytest.mark.parametrize("fresh", [True, False])
def test_bad_output(ending, fresh):
    result = outcome("sol.py", READ + ending, fresh=fresh)
    assert result.failure == "bad-output" and len(result.stdout.encode()) < 300


def test_a_sentinel_is_a_wrong_answer():
    write("sol.py", READ + "print(answer if answer >= 0 else 10**18)")
    (finding,) = cli("replay", "sol.py", write("m.in", "WWWWW/WSWEW/WKWDW/WWWWW"), "--json").findings
    assert (finding["kind"], finding["variant"]) == ("wrong-answer", "wrongly-solvable")


@pytest.mark.parametrize(
    "ending",
    [
        "print(20, flush=True)\nwhile 1: pass",
        "time.sleep(99)",
        "import signal; signal.signal(15, signal.SIG_IGN)\nwhile 1: pass",
    ],
)
@pytest.mark.parametrize("fresh", [True, False])
def test_timeouts(ending, fresh):
    assert outcome("sol.py", READ + ending, fresh=fresh, time_limit=0.3).failure == "timeout"


def survivors(marker):
    processes = psutil.process_iter(["cmdline"])
    return [process for process in processes if marker in " ".join(process.info["cmdline"] or [])]


@pytest.mark.parametrize("own_session", [False, True][: 1 + (sys.platform == "linux")])
def test_no_child_survives(own_session, tmp_path):
    sleeper = [sys.executable, "-c", "import time; time.sleep(60)", f"{tmp_path}-child"]
    source = (
        READ
        + f"import subprocess; subprocess.Popen({sleeper}, start_new_session={own_session}); print(answer)"
    )
    assert small_check(write("sol.py", source), cases=8).ok
    assert survivors(f"{tmp_path}-child") == []


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_nothing_survives_the_harness(stop, status, tmp_path):
    write("spin.py", f"open({str(tmp_path / 'started')!r}, 'w')\nwhile 1: pass")
    with subprocess.Popen([*MAZEFUZZ, "check", "spin.py"], stdout=subprocess.DEVNULL) as harness:
        wait_for(Path("started").exists)
        harness.send_signal(stop)
    assert harness.returncode == status
    wait_for(lambda: not survivors(str(tmp_path / "spin.py")))


JAVA_MAIN = "public class Main { static int f(int n) { return f(n + 1) + 1; } public static void main(String[] a) { %s } }"


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.c", "#include <assert.h>\nint main(void) { assert(0); }", "SIGABRT"),
        (
            "a.c",
            "int f(int n) { volatile int a[9] = {n}; return f(n + 1) + a[1] * f(n); } int main(void) { return f(0); }",
            "SIGSEGV",
        ),
        ("a.cpp", "#include <vector>\nint main() { return std::vector<int>().at(1); }", "std::out_of_range"),
        ("a.py", "raise KeyError(1)", "KeyError"),
        ("a.py", "def f(): f()\nf()", "RecursionError"),
        ("a.py", "import threading\nthreading.Thread(target=lambda: 1 / 0).start()", "ZeroDivisionError"),
        ("a.java", JAVA_MAIN % "a[1].length();", "java.lang.ArrayIndexOutOfBoundsException"),
        (
            "a.go",
            "package main\nfunc f(n int) int { var a [32]int; a[n%32] = n; return f(n+1) + a[1] }\nfunc main() { f(0) }",
            "stack overflow",
        ),
        ("a.rs", "fn main() { panic!() }", "panic"),
        ("a.js", "null.x", "TypeError"),
    ],
)
def test_crashes_are_named(name, source, cause):
    for fresh in [True, False][: 1 + name.endswith(("c", "cpp", "py", "java"))]:
        result = outcome(name, source, fresh=fresh, time_limit=20)
        assert (result.failure, result.cause) == ("crash", cause)
        assert result.stderr or cause == "SIGSEGV"


DEEP = '#include <cstdio>\nint f(int n) { volatile char a[200] = {}; return n ? f(n - 1) + a[n % 9] : 20; }\nint main() { printf("%d", f(125000)); }'


def test_the_stack_is_large():
    assert outcome("deep.cpp", DEEP).answers == (20,)


LOCAL = '#include <stdio.h>\nint main(void) { volatile char a[%d << 20]; for (int i = sizeof a; i > 0; i -= 4096) a[i - 1] = 1; puts("20"); }'


def test_the_stack_may_use_all_the_memory_and_an_overflow_is_named():
    assert outcome("a.c", LOCAL % 24, memory_limit=32).answers == (20,)
    endless = "int f(int n) { volatile int a[9] = {n}; return f(n + 1) + a[1] * f(n); } int main(void) { return f(0); }"
    for name, source in (("a.c", LOCAL % 900), ("b.c", endless)):
        result = outcome(name, source, memory_limit=64)
        assert (result.failure, result.detail[:14]) == ("crash", "stack overflow")
    stray = outcome(
        "c.c", "int main(int n, char **v) { volatile char a[9]; return a[-n * (99 << 20)]; }", memory_limit=64
    )
    assert (stray.cause, stray.detail) == ("SIGSEGV", "Segmentation fault")


REFUSING = "import resource\ndef refuse(*_): raise ValueError('current limit exceeds maximum limit')\nresource.setrlimit = refuse"


def test_the_stack_is_raised_even_where_python_is_refused(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(write("site/sitecustomize.py", REFUSING).parent))
    assert [outcome("deep.cpp", DEEP, fresh=fresh).answers for fresh in (True, False)] == [(20,)] * 2


def test_a_sleeper_is_stopped_where_every_process_is_called_running(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    with subprocess.Popen(["sleep", "9"]) as sleeper:
        watch = Monitor(sleeper.pid, 0.3, 2**30, warm=False)
        wait_for(watch.broken_limit)
        sleeper.kill()
        assert watch.broken_limit() == "idle"


def test_on_windows_only_programs_are_refused(monkeypatch):
    lacking = "import sys; sys.modules['resource'] = sys.modules['psutil'] = None; import mazefuzz.api, mazefuzz.cli.commands.generate_command"
    subprocess.run(
        [
            sys.executable,
            "-c",
            lacking + ", mazefuzz.cli.commands.sweep_command, mazefuzz.cli.commands.export_command",
        ],
        check=True,
    )
    monkeypatch.setattr("mazefuzz.fuzz.programs.spec.sys", SimpleNamespace(platform="win32"))
    assert cli("check", "exact", "--cases", 9).status == 0
    refused = cli("check", EXAMPLES / "correct.py")
    assert refused.status == 2 and "WSL" in refused.err


def test_a_low_hard_limit_on_the_stack_is_survived():
    command = [*MAZEFUZZ, "replay", EXAMPLES / "correct.py", write("m.in", SAMPLE)]
    done = subprocess.run(
        command,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (2**23, 2**23)),
        capture_output=True,
    )
    assert done.returncode == 0 and b"could not be raised above 8 MB" in done.stdout


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "hoard = []\nwhile 1: hoard.append(b'x' * 10**6)"),
        (
            "a.cpp",
            "#include <vector>\nint main() { std::vector<std::vector<int>> v; for (;;) v.emplace_back(1 << 18, 1); }",
        ),
        ("a.java", JAVA_MAIN % "var v = new java.util.ArrayList<int[]>(); for (;;) v.add(new int[1 << 18]);"),
    ],
)
def test_endless_allocation_is_memory(name, source):
    assert outcome(name, source, memory_limit=64, time_limit=20).failure == "memory"


def test_sanitizers_pass_correct_code_and_name_the_line_of_a_fault():
    assert outcome("ok.cpp", CPP, [open_room(500)], sanitize=True).answers == (994,)
    overflow = outcome(
        "a.c", "int main(int n, char **v) {\n  int big = 2147483647;\n  return big + n;\n}", sanitize=True
    )
    assert (overflow.failure, overflow.cause) == ("crash", "undefined behaviour at a.c:3")
    freed = outcome(
        "b.cpp", "int main() {\n  int *volatile p = new int; delete p;\n  return *p;\n}", sanitize=True
    )
    assert freed.cause == "heap-use-after-free at b.cpp:3"


def test_sanitizers_among_the_flags_act_as_the_option():
    source = "int main(int n, char **v) {\n  volatile int big = 2147483647;\n  big += n;\n  return 0;\n}"
    assert outcome("a.c", source, flags="-fsanitize=undefined").cause == "undefined behaviour at a.c:3"
    churn = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { for (int i = 0; i < 300000; i++) { char *volatile p = calloc(900, 1); free(p); } puts("20"); }'
    assert outcome("b.c", churn, flags="-fsanitize=address,undefined").answers == (20,)


def test_a_finding_shows_the_compilers_warning():
    need("g++")
    write("a.cpp", '#include <cstdio>\nint n;\nint mark() { n++; }\nint main() { scanf("%d", &n); mark(); }')
    out = cli("replay", "a.cpp", write("m.in", SAMPLE), "--time-limit", 0.3).out
    assert re.search(r"compiler +a.cpp:3:.*no return statement", out) and "unused-result" not in out


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "offset.cpp",
            "#include <iostream>\nchar a[9];\nint main() { std::cin >> (a + 1); std::cout << 20; }",
        ),
        ("gets.cpp", '#include <cstdio>\nchar a[99];\nint main() { gets(a); puts("20"); }'),
        (
            "names.go",
            'package main\nimport "fmt"\nvar debug, os, strconv = 20, 0, 0\nfunc main() { fmt.Println(debug) }',
        ),
    ],
)
def test_what_a_judge_builds_is_built(name, source):
    assert outcome(name, source).answers == (20,)


def test_a_standard_that_the_user_names_is_the_only_one_tried():
    with pytest.raises(InputError, match="gets"):
        outcome("a.cpp", "#include <cstdio>\nchar a[99];\nint main() { gets(a); }", flags="-std=c++17")


def test_a_program_that_reads_nothing_of_a_big_maze():
    assert outcome("a.py", "print(3)", [open_room(500)]).answers == (3,)


def test_one_failure_in_three_is_flaky(tmp_path):
    counter = repr(str(tmp_path / "runs"))
    source = READ + f"open({counter}, 'a').write('.')\nprint(answer + (os.path.getsize({counter}) % 3 == 0))"
    assert [finding.kind for finding in small_check(write("sol.py", source), jobs=1).findings] == ["flaky"]


def test_awkward_paths_and_a_command_that_can_be_pasted(tmp_path):
    need("g++")
    path = write("my solvers/迷宫 (1).cpp", CPP.replace("cout << -1", "cout << 0"))
    (tmp_path / "temp folder").mkdir()
    # Sharing the compiled searches saves compiling them again.
    (tmp_path / "a cache").mkdir()
    (cache_root() / "numba").mkdir(parents=True, exist_ok=True)
    (tmp_path / "a cache" / "numba").symlink_to(cache_root() / "numba")
    places = {"TMPDIR": str(tmp_path / "temp folder"), "MAZEFUZZ_CACHE": str(tmp_path / "a cache")}
    (finding,) = cli("check", path, "--cases", 300, "--fail-fast", "--json", **places).findings
    assert subprocess.run(finding["command"], shell=True, env=os.environ | places).returncode == 1
    assert list(Path("temp folder").iterdir()) == []


def test_java_names_in_any_locale():
    need("javac")
    write("a/sol.java", "package 迷宫;\n" + JAVA.replace("class Main", "class 解"))
    write("b/sol.java", JAVA)
    write("c/sol.java", JAVA.replace("println(dist[state])", "println(0)"))
    solvers = [f"{folder}/sol.java" for folder in "abc"]
    ran = cli("check", *solvers, "--cases", 1, "--max-size", "4x4", "--jobs", 1, LC_ALL="C")
    assert re.findall(r"(?m)^(.)/sol.java +(no fault found|wrong-answer)", ran.out) == [
        ("c", "wrong-answer"),
        ("a", "no fault found"),
        ("b", "no fault found"),
    ]


@pytest.mark.parametrize("suffix", ["cpp", "py", "java", "go"])
def test_gbk_comments(suffix):
    comment = ("#" if suffix == "py" else "//") + " 迷宫的钥匙\n"
    source = comment.encode("gbk") + (EXAMPLES / f"correct.{suffix}").read_bytes()
    assert outcome(f"sol.{suffix}", source).answers == (20,)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "# coding: cp949\nprint(20 * (ord('똠') == 0xB620))".encode("cp949")),
        ("a.c", '#include <stdio.h>\nint main(void) { printf("%d", (int)sizeof "迷宫" * 4); }'.encode("gbk")),
        ("b.py", "print(20)".encode("utf-16")),
    ],
)
def test_a_compiler_gets_the_bytes_unless_it_refuses_them(name, source):
    assert outcome(name, source).answers == (20,)


@pytest.mark.parametrize(
    ("name", "source"), [("a.cpp", "int main() {\n\xa0\xa0return 0; }"), ("a.py", "if 1:\n\xa0\xa0pass")]
)
def test_no_break_spaces_get_a_hint(name, source):
    with pytest.raises(InputError, match=r"(?si)error.*line 2 has a no-break space"):
        outcome(name, source)


def test_compile_errors_and_missing_compilers_exit_2():
    need("gcc")
    broken = cli("check", write("a.c", "int main(void) { return nothing; }"))
    assert broken.status == 2 and "a.c:1" in broken.err and "undeclared" in broken.err
    missing = cli("check", write("a.rs", ""), PATH="/nowhere")
    assert missing.status == 2 and "install Rust" in missing.err


def test_the_cache_follows_headers_and_flags():
    source = '#include <stdio.h>\n#include "lib/n.h"\nint main(void) { printf("%d", N + M); }'
    for n, m in ((1, 10), (2, 10), (2, 20)):
        write("lib/n.h", f"#define N {n}")
        assert outcome("a.c", source, flags=f"-DM={m}").answers == (n + m,)


def test_users_extend_the_table_of_languages():
    shell = {"shell": {"suffixes": [".sh"], "tool": "sh", "run": ["{tool}", "{source}"]}}
    with closing(
        SolverSpec.parse(write("a.sh", "echo 20")).open(load_problem("nc15136"), RunOptions(languages=shell))
    ) as solver:
        assert solver.run([(Maze.parse(SAMPLE),)], True, 5)[0].answers == (20,)
    with pytest.raises(InputError, match="did you mean 'flags'"):
        outcome("a.py", "pass", languages={"cpp": {"flag": []}})


def test_line_endings_are_the_judges_unless_asked():
    write(
        "sol.py",
        PYTHON_BFS + "import sys\nrows = sys.stdin.buffer.read().decode().split('\\n')[1:-1]\n"
        "print(solve(rows) if rows[-1].endswith('W') else 0)",
    )
    arguments = ("check", "sol.py", "--cases", 5, "--max-size", "4x4")
    assert cli(*arguments).status == 0
    assert cli(*arguments, "--line-endings", "crlf").status == 1
    assert cli(*arguments, "--line-endings", "no-last").status == 1


def test_the_real_binary_hangs_on_4x6():
    need("go")
    found = check(
        go_original.source(), cases=5000, seed=0, max_size="6x6", time_limit=0.3, fail_fast=True
    ).findings
    assert [(each.label, each.maze.area, each.minimal) for each in found] == [
        ("timeout (tiny)", 24, "proven")
    ]


@pytest.mark.parametrize("solver", ["a.py:solve", "a:solve"])
def test_a_function_runs_under_the_python_that_the_user_names(solver):
    write("a.py", "import os\ndef solve(rows): return int(os.environ['WRAPPED'])")
    python = Path(write("python", f'#!/bin/sh\nWRAPPED=7 exec {sys.executable} "$@"')).absolute()
    python.chmod(0o755)
    options = RunOptions(languages={"python": {"tool": str(python)}})
    maze = Maze.parse(SAMPLE)
    with closing(SolverSpec.parse(solver).open(maze.problem, options)) as program:
        assert [program.run([(maze,)], fresh, 5)[0].answers for fresh in (True, False)] == [(7,), (7,)]
