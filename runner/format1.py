"""The fingerprints that checkpoints of format 1 hold. Nothing here is built, and none of it may change.

They were the keys of the build cache, so they cover that release's commands and its own linked-in
files. `format1.json` keeps those, byte for byte.
"""

import json
import os
import re
import shlex
from pathlib import Path
from typing import Any

from mazefuzz.runner.cache import digest
from mazefuzz.runner.java import java_names
from mazefuzz.runner.languages import Language, fill
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.sources import as_text, relative_layout
from mazefuzz.runner.tools import find_tool, version_of


def _frozen() -> dict[str, Any]:
    frozen: dict[str, Any] = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
    return frozen


def _language(name: str, options: RunOptions) -> Language:
    table: dict[str, dict[str, Any]] = {}
    for each, entry in (*_frozen()["languages"].items(), *options.languages.items()):
        table[each] = table.get(entry.get("like", each), {}) | dict(entry)
    entry = {key: value for key, value in table.get(name, {}).items() if key != "like"}
    if entry.get("build") and isinstance(entry["build"][0], str):
        entry["build"] = [entry["build"]]
    return Language(**entry)


def _sources(main: Path, imports: str, flags: list[str]) -> dict[Path, bytes]:
    main = Path(os.path.normpath(main.absolute()))
    roots = [main.parent, *(Path(flag[2:]) for flag in flags if flag.startswith("-I"))]
    sources: dict[Path, bytes] = {}
    pending = [main]
    while pending:
        if (path := pending.pop()) in sources:
            continue
        sources[path] = path.read_bytes()
        for name in re.findall(imports, as_text(sources[path])) if imports else []:
            dotted = name if name.startswith(("./", "../")) else name.strip(".").replace(".", "/")
            spellings = (name, dotted + main.suffix, f"{dotted}/__init__.py", f"{dotted}/mod.rs")
            nearby = [root / spelling for root in (path.parent, *roots) for spelling in spellings]
            pending += [Path(os.path.normpath(each)) for each in nearby if each.suffix and each.is_file()]
    return sources


def of_function(where: str, function: str, path: Path | None, options: RunOptions) -> str:
    python = _language("python", options)
    return digest(
        where, function, list(_sources(path, python.imports, python.flags).values()) if path else None
    )


def of_source(path: Path, today: Language, method: str, options: RunOptions, folder: Path) -> str:
    language, guests = _language(today.name, options), _frozen()["guests"]
    words = "".join(f"\0{flag}" for flag in [*language.flags, *shlex.split(options.flags or "")])
    flags = re.sub(r"(\0-[IL])\0", r"\1", words).split("\0")[1:]
    flags = [flag[:2] + str(folder / flag[2:]) if flag.startswith(("-I", "-L")) else flag for flag in flags]
    build = language.build
    if options.sanitize and language.sanitize:
        flags, build = [*flags, *language.sanitize], [each for each in build if "-static" not in each]
    (name, source), *others = relative_layout(_sources(path, language.imports, flags)).items()
    text = as_text(source)
    reads_input = re.search(r"\b(?:int|signed|void) main\s*\(|\bstdin\b|\binput\(|\bopen\(0", text)
    if method and language.driver and re.search(r"\b(?:class|struct)\s+Solution\b", text) and not reads_input:
        name, others = language.driver, [*others, ("solution" + Path(language.driver).suffix, text.encode())]
        text = fill(guests[language.driver], {"method": method, "solution": text})
    names = java_names(text, path) if "{public_class}" in language.file_name else {}
    layout = {fill(language.file_name, names) or name: text.encode(), **dict(others)}
    layout |= {companion: guests[companion].encode() for companion in language.companions}
    tool = find_tool(today, path)
    return digest(layout, flags, build, tool, version_of(tool, today), [guests["fork_server.c"].encode()])
