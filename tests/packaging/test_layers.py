"""Holds every #include of src/ against the layers. All share one include root, so the compiler
would let any through."""

import re
import unittest
from pathlib import Path

SRC = Path(__file__).resolve().parents[2] / "src"

# What each layer may include, besides itself.
LAYERS = {
    "rules": "",
    "base": "",
    "engine": "rules base",
    "record": "rules base",
    "review": "rules base engine record",
    "learn": "rules base engine record review",
    "store": "rules base record",
    "render": "rules base record",
    "session": "rules base engine record review learn store",
    "net": "rules base record render session",
    "cli": "rules base engine record review learn store render",
    "ui": "rules base record render session net",
    "tools": "rules base engine record review learn store render session net cli",
}

# The folders of ui, each of which may include only those before it.
UI_FOLDERS = ("compat services.h common board people review learn statistics games share "
              "editor entry friend play app").split()

# All that ui may include from below the session: values, and the functions that read them.
UI_VALUES = {"engine/book.h", "engine/engine.h", "engine/levels.h", "review/review.h",
             "review/verdict.h", "store/listing-values.h", "store/statistics-values.h",
             "learn/help.h", "learn/practice.h", "learn/worksheet.h"}
# Calls in those headers that search or use the disk, which is the session's job.
UI_FORBIDDEN_CALLS = r"\bdama_(store|engine)_\w+ ?\("

# The layers that may include a library. The rest of the system's headers are open to all.
LIBRARIES = {
    r"(gtk|gdk|gsk|adwaita|graphene)": {"ui"},
    r"(pango|cairo|gif_lib|png)": {"render", "ui"},
    r"(libsoup|json-glib)": {"net", "tools"},
    r"qrencode": {"ui"},
    r"sqlite3": {"store", "tools"},
    r"(glib|gio|gobject)": set(LAYERS) - {"rules"},
}


def fault(source, header, system):
    """Why `source` may not include `header`, or None. Both are paths below src/."""
    layer, *folders = source.split("/")
    if system:
        users = next((u for name, u in LIBRARIES.items() if re.match(name, header)), LAYERS)
        return None if layer in users else "a library of another layer"
    if ".." in header:
        return "a path that hides its layer"
    if "/" not in header:
        return None  # its own folder's, or generated
    other, *other_folders = header.split("/")
    if header.endswith("-private.h") and not source.startswith(header.rpartition("/")[0] + "/"):
        return "private to another folder"
    if layer == other == "ui":
        if not {folders[0], other_folders[0]} <= set(UI_FOLDERS):
            return "a folder of ui that the table lacks"
        later = UI_FOLDERS.index(other_folders[0]) > UI_FOLDERS.index(folders[0])
        return "a later folder of ui" if later else None
    allowed = other in (layer, *LAYERS[layer].split()) or (layer == "ui" and header in UI_VALUES)
    return None if allowed else "a layer that it may not use"


class Layers(unittest.TestCase):
    def test_every_include_follows_the_table(self):
        self.assertEqual({path.name for path in SRC.iterdir() if path.is_dir()}, set(LAYERS))
        faults = []
        for path in sorted(SRC.rglob("*.[ch]")):
            source, text = path.relative_to(SRC).as_posix(), path.read_text(encoding="utf-8")
            for bracket, header in re.findall(r'^\s*#\s*include\s*([<"])(.*?)[>"]', text, re.M):
                system = bracket == "<" and not (SRC / header).exists()
                if why := fault(source, header, system):
                    faults.append(f"{source} includes {header}: {why}")
            if source.startswith("ui/") and (call := re.search(UI_FORBIDDEN_CALLS, text)):
                faults.append(f"{source} calls {call[0]})")
        self.assertFalse(faults, "\n" + "\n".join(faults))

    def test_each_kind_of_fault_is_seen(self):
        for case in (("record/node.c", "store/games.h", False),
                     ("rules/fen.c", "glib.h", True),
                     ("session/a.c", "gtk/gtk.h", True),
                     ("render/a.c", "gtk/gtk.h", True),
                     ("cli/a.c", "sqlite3.h", True),
                     ("cli/a.c", "session/a.h", False),
                     ("record/a.c", "../store/a.h", False),
                     ("review/a.c", "record/node-private.h", False),
                     ("ui/board/a.c", "ui/play/a.h", False),
                     ("ui/play/a.c", "store/store.h", False)):
            self.assertIsNotNone(fault(*case), case)


if __name__ == "__main__":
    unittest.main()
