"""The edits that are tried as fixes, and the program that holds many of them."""

import contextlib
import io
from collections import defaultdict
from pathlib import Path

import pytest

from mazefuzz.runner.edits.edit import SourceFile
from mazefuzz.runner.edits.schema import Schema, host_of
from mazefuzz.runner.edits.table import edits_of, why_not_editable
from mazefuzz.runner.syntax.grammar import grammar_for

LOOPS = "#define FOR(i, a, b) for (int i = a; i < b; i++)\n#define rep(i, n) FOR(i, 0, n)\n"


def source_of(suffix, text):
    return SourceFile(grammar_for(f"driver.{suffix}"), text.encode(), words=["Yes"])


def edited(suffix, text):
    source = source_of(suffix, text)
    return [edit.applied_to(source.content).decode() for edit in edits_of(source)]


@pytest.mark.parametrize(
    ("suffix", "template", "wrong", "right"),
    [
        ("py", "if a {} 2: pass", "<=", "<"),
        ("py", "far = {}", "100", "1000"),
        ("py", "print({})", "'yes'", "'Yes'"),
        ("py", "print(a, end={})", "' '", "''"),
        ("py", "for i in range({}): pass", "n", "n + 1"),
        ("py", "h, w = 1, 2\nprint(range({}))", "h", "w"),
        ("py", "f({})", "y, x", "x, y"),
        ("py", "print(g{})", "[x][y]", "[y][x]"),
        ("py", "q.{}()", "pop", "popleft"),
        ("py", "MOD = 7\nt = {}", "t + a", "(t + a) % MOD"),
        ("py", "a = 1\n{}", "print(a)", ""),
        ("py", "{}\n", "a = 1\nb = a", "b = a\na = 1"),
        ("py", "for a in b:\n    c = a\n{}print(c)\n", "    ", ""),
        ("c", "int main() {{ {} a; }}", "int", "long long"),
        ("cpp", "int main() {{ f({}); }}", "a * b", "1LL * a * b"),
        ("cpp", LOOPS + "int main() {{ rep(i, {}) f(i); }}", "n", "n + 1"),
        ("cpp", LOOPS + "int main() {{ rep(i, n) rep(j, n) f(g[{}]); }}", "i", "j"),
        ("java", "class A {{ void f() {{ if ({}) g(); }} }}", "a == b", "a.equals(b)"),
        ("js", "const next = [{}, at - 1];", "at", "at + 1"),
        ("go", "package main\nfunc f() {{ g(entry{{{}}}) }}", "e.steps", "e.steps + 1"),
        ("rs", "fn f() {{ for i in 0{}n {{}} }}", "..", "..="),
    ],
)
def test_each_kind_of_edit_is_tried(suffix, template, wrong, right):
    assert template.format(right) in edited(suffix, template.format(wrong))


def test_comments_and_imports_are_left_alone_and_a_near_operator_comes_first():
    assert edited("py", "import min  # 1 < 2\n") == []
    assert edited("py", "if a < b: pass")[0] == "if a <= b: pass"


def test_a_program_that_deletes_files_or_starts_others_is_not_edited():
    assert not why_not_editable(b'int main() { system("pause"); }')
    assert not why_not_editable(b'seen.delete(cell); words.remove("a")')
    assert all(map(why_not_editable, (b"file.delete();", b"fs.rm(a)", b'remove("a");', b"os.execv(a, b)")))
    for harmful in (b"shutil.rmtree(a)", b'system("clear; ls");', b"import subprocess"):
        assert why_not_editable(b"\n" + harmful).startswith("line 2 ")


PROGRAM = """
rows = [1, 5, 2]
def best(limit):
    total = 0
    for at, value in enumerate(rows):
        if value < limit and not at == 1 or value > 4: total += value
        else:
            count = rows[at] - 1
            total -= count
    return total
print(best(2), best(3))
"""


def printed(program):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            exec(program, {})
        except (TypeError, NameError, LookupError, ArithmeticError, ValueError):
            return "error"
    return output.getvalue()


def test_each_variant_of_a_schema_behaves_as_its_edit_does():
    source, variants = source_of("py", PROGRAM), defaultdict(list)
    for edit in edits_of(source):
        with contextlib.suppress(SyntaxError):
            compile(edit.applied_to(source.content), "", "exec")
            if host := host_of(source, edit):
                variants[host].append(edit)
    selection = Path("selection")
    schema = Schema(source, variants, selection, is_module=False)
    # The selector leaves its file to be closed at the end of the process.
    program = compile(
        schema.content.replace(
            b'open("selection").read()', b"__import__('pathlib').Path('selection').read_text()"
        ),
        "",
        "exec",
    )
    outputs = set()
    for host, edits in variants.items():
        for variant, edit in enumerate(edits, 1):
            selection.write_text(f"{schema.numbers[host]} {variant} 100000")
            outputs.add(output := printed(program))
            assert output == printed(edit.applied_to(source.content)), edit
    assert len(outputs) > 20
