"""On the PYTHONPATH, it has any Python list in $MAZEFUZZ_TRACE the files that it reads."""

import os
import sys

LIST = os.open(os.environ["MAZEFUZZ_TRACE"], os.O_WRONLY | os.O_APPEND)
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep


def note_read(event: str, arguments: "tuple[object, ...]") -> None:
    if event == "open":
        name, _, flags = arguments
        if isinstance(name, (str, os.PathLike)) and isinstance(flags, int) and not flags & os.O_ACCMODE:
            path = os.path.abspath(os.fsdecode(name))
            if not path.startswith(STANDARD_LIBRARY):
                os.write(LIST, os.fsencode(path) + b"\0")


sys.addaudithook(note_read)
