"""A fast path may never change a verdict."""

import sys

import pytest
from running import CPP, JAVA, READ, outcomes, small_check
from scripted import Scripted, search
from support import EXAMPLES, PYTHON_BFS, cli, maze, random_mazes, write

from mazefuzz import solve
from mazefuzz.maze.problem import Size


def in_cpp(before="", first="", printing="return 0;"):
    return CPP.replace("int main() {", f"{before}\nint main() {{ {first}").replace("return 0;", printing)


STATEFUL = {
    "globals.cpp": in_cpp("int runs, table[9] = {7};", "if (runs++ || table[0]++ != 7) return 1;"),
    "exit.cpp": in_cpp(first="ios::sync_with_stdio(false);", printing="exit(0);"),
    "heap.cpp": in_cpp(first="auto p = (volatile int *)calloc(1 << 18, 4); if (p[9999]++) return 1;"),
    "stack.cpp": in_cpp(
        first="char a[99999]; volatile char *volatile p = a; if (p[5000]) return 1; p[5000] = 1;"
    ),
    "reopen.cpp": in_cpp(printing='fclose(stdin); fclose(stdout); fopen("/dev/null", "r"); _Exit(0);'),
    "thread.cpp": in_cpp("#include <thread>", "thread([] {}).join();"),
    "judge.cpp": in_cpp(first='\n#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif\n'),
    "big_data.cpp": in_cpp(
        "volatile int big[2000000] = {1};", "if (big[0]++ != 1 || big[99999]++) return 1;"
    ),
    "open0.py": PYTHON_BFS + "print(solve(open(0).read().split()[2:]))",
    "buffer.py": PYTHON_BFS
    + "import sys\nopen(1, 'w').write(str(solve(sys.stdin.buffer.read().decode().split()[2:])))",
    "input.py": PYTHON_BFS + "print(solve([input() for _ in range(int(input().split()[0]))])); exit()",
    "abrupt.py": READ + "print(answer, flush=True); print('lost'); os._exit(0)",
    "atexit.py": READ + "import atexit; atexit.register(print, answer)",
    "module.py": READ + "import helper; helper.runs += 1; print(answer * helper.runs)",
    "thread.py": READ
    + "import threading; threading.stack_size(2**27); threading.Thread(target=print, args=[answer]).start()",
    "exit.java": JAVA.replace("return;", "System.exit(runs++);").replace(
        "static Scanner", "static int runs; static Scanner"
    ),
    "thread.java": JAVA.replace(
        "public static void main(String[] args) {",
        'public static void main(String[] a) { new Thread(null, Main::go, "", 1 << 26).start(); }\nstatic void go() {',
    ).replace("return;", "System.out.close(); System.exit(0);"),
}


@pytest.mark.parametrize("name", STATEFUL)
def test_the_fast_path_gives_the_verdicts_of_a_fresh_process(name, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")  # As in many containers, and on no judge.
    write("helper.py", "runs = 0")
    mazes = random_mazes("nc15136", 30)
    answers = [(solve(maze),) for maze in mazes]
    assert [each.answers for each in outcomes(name, STATEFUL[name], mazes, fresh=False)] == answers
    assert [each.answers for each in outcomes(name, STATEFUL[name], mazes[:3])] == answers[:3]


@pytest.mark.parametrize(("fails_if", "ok"), [("warm", True), ("not warm", False)])
def test_a_difference_makes_the_run_fall_back_and_say_so(fails_if, ok):
    source = READ + f"warm = 'python_host' in str(sys.orig_argv)\nprint(0 if {fails_if} else answer)"
    (run,) = small_check(write("sol.py", source), cases=10).runs
    assert run.ok == ok and "Fell back" in run.notes[0]


NO_PATH = maze("WWWWW/WSWEW/WKWDW/WWWWW")
MIXED = [NO_PATH, maze("WWWW/WSKW/WEDW/WWWW"), NO_PATH, maze("WWWWWW/WKSDEW/WWWWWW/WWWWWW"), NO_PATH]
UNFLUSHED = "static java.io.PrintWriter out = new java.io.PrintWriter(new java.io.FileOutputStream(java.io.FileDescriptor.out));"


def java_on_no_path(ending, around="go();"):
    main = f"{UNFLUSHED} public static void main(String[] a) throws Exception {{ {around} }}\nstatic void go() {{"
    return JAVA.replace("public static void main(String[] args) {", main).replace(
        "System.out.println(-1);", ending
    )


def cpp_on_no_path(ending):
    return "#include <cstdlib>\n#include <unistd.h>\n" + CPP.replace("cout << -1 << endl;", ending)


def python_on_no_path(ending, otherwise="pass"):
    return (
        READ
        + f"if answer >= 0:\n    {otherwise}\n    print(answer)\nelse:\n    "
        + ending.replace("\n", "\n    ")
    )


PEAK = "auto p = (volatile char *)malloc(70 << 20); for (int i = 0; i < 70 << 20; i += 4096) p[i] = 1; free((void *)p);"
FAULTY = {
    "finally.java": ("bad-output", java_on_no_path("out.println(-1); System.exit(0);", "try { go(); } finally { out.flush(); }")),
    "caught.java": ("crash", java_on_no_path("System.exit(3);", "try { go(); } catch (Throwable t) { for (;;) System.out.println(-1); }")),
    "unflushed.java": ("bad-output", java_on_no_path("out.println(-1);")),
    "quick_exit.cpp": ("bad-output", cpp_on_no_path('printf("-1"); _exit(0);')),
    "status.cpp": ("crash", cpp_on_no_path("cout << -1; return 1;")),
    "destructor.cpp": ("crash", cpp_on_no_path("static struct Late { ~Late() { abort(); } } late; cout << -1 << endl;")),
    "peak.cpp": ("memory", cpp_on_no_path(PEAK + " cout << -1;")),
    "unimported.py": ("crash", python_on_no_path("collections.abc.Sized; print(-1)").replace("import os", "import collections, os")),
    "imported_by_another.py": ("crash", "import xml\n" + python_on_no_path("xml.dom.Node; print(-1)", "import xml.dom")),
    "set_by_another.py": ("crash", "import builtins\n" + python_on_no_path("print(lost)", "builtins.lost = -1")),
    "finally.py": ("bad-output", python_on_no_path("out = os.dup(1)\ntry: os._exit(0)\nfinally: os.write(out, b'-1')")),
    "recursion.py": ("crash", python_on_no_path("f = lambda n: f(n - 1) if n else -1\nprint(f(5000))", "sys.setrecursionlimit(9999)")),
    "peak.py": ("memory", python_on_no_path("size = 110 << 20\nprint(-len(b'x' * size) // size)")),
    "message.py": ("crash", python_on_no_path("sys.exit('-1')")),
}  # fmt: skip


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_shows_on_the_fast_path_as_in_a_fresh_process(name):
    kind, source = FAULTY[name]
    expected = [(kind, ()) if each is NO_PATH else (None, (solve(each),)) for each in MIXED]
    for fresh, count in ((False, 5), (True, 2)):
        ran = outcomes(name, source, MIXED[:count], fresh, memory_limit=64)
        assert [(each.failure, each.answers) for each in ran] == expected[:count]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", python_on_no_path("print(-1); sys.exit()")),
        ("a.cpp", cpp_on_no_path("cout << -1; exit(0);")),
        ("a.java", java_on_no_path("System.out.println(-1); System.exit(0);")),
    ],
)
def test_ways_of_exiting_are_told_apart(name, source):
    by_exit, by_return = outcomes(name, source, MIXED[:2], fresh=False)
    assert by_exit.answers == (-1,) and by_exit.ending != by_return.ending


class Leaky(Scripted):
    """Only a fresh process shows what `script` says, and some mazes end in a way of their own."""

    def outcome(self, case, fresh, seconds):
        honest = super().outcome(case, fresh, seconds)
        ending = "q" if case[0].rows[1] == "WKDSW" else "e"
        return honest if fresh else honest._replace(answers=(solve(case[0]),), failure=None, ending=ending)


@pytest.mark.parametrize(
    "fails",
    [lambda each: solve(each) < 0, lambda each: solve(each) > 31, lambda each: each.rows[1] == "WKDSW"],
    ids=["no path", "a large answer", "a way of exiting"],
)
def test_each_behaviour_is_rerun_fresh_whatever_the_share_of_audits(fails, monkeypatch):
    monkeypatch.setattr("mazefuzz.fuzz.evaluation.audit._SHARE", -1)
    solver = Leaky(lambda each: "crash" if fails(each) else "right", 0.001, fast_path="server")
    run = search(solver, budget=8, max_size=Size(30, 30), fail_fast=True, without={"samples"})
    assert [each.kind for each in run.findings] == ["crash"] and not run.fast_path


def test_a_sweep_whose_fast_path_hid_a_fault_counts_again():
    is_warm = "'python_host' in str(sys.orig_argv)"
    write("sol.py", READ + f"print(0 if answer == 2 and not {is_warm} else answer)")
    run = cli("sweep", "sol.py", "--size", "4x4", "--jobs", 2, "--json").run
    assert (run["census"]["failures"], run["fast_path"]) == ({"wrong-answer": 8}, None)
    assert "Fell back" in run["notes"][0]


@pytest.mark.parametrize(
    ("option", "said"), [((), "ran in a warm interpreter"), (("--no-fast",), "No fast path")]
)
def test_a_sweep_says_which_path_it_used(option, said):
    assert said in cli("sweep", EXAMPLES / "correct.py", "--size", "4x4", *option).out


def test_a_fast_path_that_is_slower_gives_way_before_the_search():
    write("sol.py", READ + "time.sleep(0.15 * ('python_host' in str(sys.orig_argv)))\nprint(answer)")
    (run,) = small_check("sol.py", cases=3).runs
    assert (run.ok, run.fast_path, run.coverage.audited) == (True, "", 0) and "no faster" in run.notes[0]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_the_build_that_gives_verdicts_has_nothing_of_ours():
    probe = 'string own((istreambuf_iterator<char>(*new ifstream("/proc/self/exe"))), {}); string mark = "MAZEFUZZ_";'
    source = "#include <fstream>\n" + in_cpp(
        first=probe + 'if (own.find(mark + "CONTROL") != own.npos) return 1;'
    )
    assert [outcomes("a.cpp", source, fresh=fresh)[0].failure for fresh in (True, False)] == [None, "crash"]
