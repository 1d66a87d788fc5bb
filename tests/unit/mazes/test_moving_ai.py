"""Moving AI's .map and .scen files."""

from pathlib import Path

import pytest
from support import cli, write

from mazefuzz import Maze
from mazefuzz.maze import moving_ai
from mazefuzz.maze.problem_file.loader import load_problem

MAP = "type octile\nheight 3\nwidth 4\nmap\n.GS@\n.TW.\n..WO\n"
SCENARIOS = "version 1\n0\tmaps/dao/my map.map\t4\t3\t0\t2\t2\t0\t4\n0\tmy map.map\t4\t3\t1\t0\t1\t0\t0\n0\tmy map.map\t4\t3\t2\t1\t2\t2\t1.00\n"


def solved(scenarios=SCENARIOS, grid=MAP):
    write("my map.map", grid)
    return cli("solve", write("a.scen", scenarios))


@pytest.mark.parametrize(
    "as_saved", [lambda text: text, lambda text: text.replace("\n", "\r\n").replace("\t", " ") + "\n"]
)
def test_solve_prints_each_length(as_saved):
    ran = solved(as_saved(SCENARIOS), as_saved(MAP))
    assert (ran.out, ran.err) == ("4\n0\n1\n", "3 of 3 lengths in the file agree.\n")


def test_solve_names_a_length_that_differs():
    assert (
        "2 of 3 lengths in the file agree. a.scen:4 has 1.41."
        in solved(SCENARIOS.replace("1.00", "1.41")).err
    )


@pytest.mark.parametrize(
    ("scenarios", "grid", "message"),
    [
        (SCENARIOS.replace("my map", "other"), MAP, "a.scen:2: its map is missing"),
        (SCENARIOS.replace("4\t3\t0\t2", "4\t3\t1\t1"), MAP, "its start is on 'T'"),
        (SCENARIOS.replace("4\t3\t0\t2", "4\t3\t0\t3"), MAP, "outside the map"),
        (SCENARIOS.replace("4\t3", "5\t3"), MAP, "it is for a map of 3×5"),
        ("version 1\n0 a.map 1 2\n", MAP, "a.scen:2: a scenario needs nine fields"),
        ("", MAP, "it has no scenario"),
        (SCENARIOS, MAP.replace("O", "?"), "unknown terrain '?'"),
        (SCENARIOS, MAP.replace("O", ""), "row 3 has 3 cells"),
        (SCENARIOS, "....", "must begin with"),
    ],
)
def test_a_broken_file_gets_its_cause(scenarios, grid, message):
    ran = solved(scenarios, grid)
    assert ran.status == 2 and message in ran.err


def test_what_is_written_is_read_back():
    maze = Maze(["..#E", "S...", ".#.."], "octile")
    for name, text in moving_ai.files_for("one", maze, 4).items():
        write(name, text)
    (scenario,) = moving_ai.read_scenarios(Path("one.map.scen"))
    assert scenario.maze(load_problem("octile")) == maze
    assert Path("one.map.scen").read_text().split()[4:] == ["4", "3", "0", "1", "3", "0", "4"]
