"""A full temporary folder is a refusal, and never a finding. A limit on the size of files stands in for it."""

import sys

import pytest
from running import READ
from support import SAMPLE, cli, open_room, write

from mazefuzz.maze.input import input_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")

# From then on, neither the program nor its supervisor can write past that many bytes of a file.
FILL = """
import resource
for pid in (0, os.getppid()):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (%d,) * 2)
"""
CUT_SHORT = "os.write(os.open('%s', os.O_WRONLY | os.O_CREAT), b'%%d' %% answer)\n"


@pytest.mark.parametrize("speed", [[], ["--no-fast"]], ids=["warm", "fresh"])
@pytest.mark.parametrize(
    ("ending", "options"),
    [
        (FILL % 1 + CUT_SHORT % "out", ["--output-file", "out"]),
        (FILL % 1 + CUT_SHORT % "notes" + "print(open('notes').read())", []),
        ("raise OSError(28, os.strerror(28))", []),
    ],
    ids=["output file", "file of its own", "complaint"],
)
def test_a_file_that_is_cut_short_is_no_finding(ending, options, speed):
    ran = cli("replay", write("a.py", READ + ending), write("m.in", SAMPLE), *options, *speed)
    assert ran.status == 2 and "no room" in ran.err and "TMPDIR" in ran.err


def test_an_input_that_does_not_fit_is_refused_without_a_traceback(capfd):
    write("a.py", READ + FILL % 2**16 + "print(answer)")
    ran = cli("replay", "a.py", write("m.in", input_text((open_room(300),))))
    assert ran.status == 2 and "no room in the temporary folder" in ran.err
    assert "Traceback" not in capfd.readouterr().err
