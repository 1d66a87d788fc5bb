"""The LaTeX statement of an exported package shows every symbol as it is."""

import json
import string
import subprocess
import sys

from support import described

from mazefuzz.reports.package.kattis import kattis_package

# plasTeX runs in a process of its own, because importing it replaces the logger class.
READ_VERBATIM_TEXTS = r"""
import json, sys
from plasTeX.TeX import TeX

def verbatim_texts(statement):
    tex = TeX()
    tex.input(r"\documentclass{article}\begin{document}" + statement.replace(r"\problemname", "") + r"\end{document}")
    return [element.textContent for element in tex.parse().getElementsByTagName("verb")]

json.dump([verbatim_texts(statement) for statement in json.load(sys.stdin)], sys.stdout)
"""


def statement_with(symbol):
    problem = described(wall=symbol, floor="o", start="S", exit="E", no_path=f"no{symbol * 2}way")
    return kattis_package(problem, [], has_checker=False)["problem_statement/problem.en.tex"]


def test_any_symbol_stays_text_in_latex():
    statements = [statement_with(symbol) for symbol in string.punctuation]
    command = [sys.executable, "-c", READ_VERBATIM_TEXTS]
    printed = subprocess.check_output(command, input=json.dumps(statements), text=True)
    for symbol, texts in zip(string.punctuation, json.loads(printed), strict=True):
        assert texts[:4] == [symbol, "o", "S", "E"]
        assert "".join(texts).endswith(f"no{symbol * 2}way")
