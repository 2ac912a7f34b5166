"""Builds the manual's example against an installed copy of the rules library."""
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD, COMPILER = sys.argv[1], sys.argv[2:]
HERE = Path(__file__).parent
RELEASED = """fen_format fen_parse move_complete move_find move_format move_is_progress
move_list_clear move_parse moves outcome perft play position_equal position_hash position_mirror
position_start position_swap_sides position_validate route route_exists routes_foreach rules_name
rules_parse square_format square_parse"""


def output(command, **env):
    return subprocess.run(command, env={**os.environ, **env}, check=True, text=True,
                          stdout=subprocess.PIPE).stdout


class InstalledLibrary(unittest.TestCase):
    def test_example_builds_and_runs(self):
        with tempfile.TemporaryDirectory() as root:
            output(["meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", root,
                    "--tags", "runtime,devel"])
            package, = Path(root).rglob("dama-rules.pc")
            flags = output(["pkg-config", "--cflags", "--libs", "dama-rules"],
                           PKG_CONFIG_LIBDIR=str(package.parent), PKG_CONFIG_SYSROOT_DIR=root,
                           PKG_CONFIG_ALLOW_SYSTEM_CFLAGS="1", PKG_CONFIG_ALLOW_SYSTEM_LIBS="1")
            program = f"{root}/example"
            output([*COMPILER, "-std=c11", "-Wall", "-Wextra", "-Werror", HERE / "example.c",
                    *shlex.split(flags), "-o", program])
            self.assertEqual(output([program], LD_LIBRARY_PATH=str(package.parent.parent)),
                             "c3xc5xe5 gives B:Wh2,e5:Bh7\n")

    def test_exports_are_the_released_ones_and_those_of_the_headers(self):
        table = output(["nm", "-D", "--defined-only", f"{BUILD}/src/rules/libdama-rules.so"])
        exported = {line.split()[-1] for line in table.splitlines()}
        self.assertLessEqual({"dama_" + name for name in RELEASED.split()}, exported)
        source = HERE.parent.parent / "src/rules"
        headers = re.findall(r'#include "(.*)"', (source / "rules.h").read_text())
        text = "".join((source / name).read_text() for name in headers)
        self.assertEqual(exported, set(re.findall(r"^(?!static)\w[\w *]*\b(dama_\w+)\(", text,
                                                  re.MULTILINE)))

    def test_manual_shows_the_example(self):
        manual = (HERE.parent.parent / "docs/rules-library.md").read_text(encoding="utf-8")
        self.assertIn((HERE / "example.c").read_text(), manual)


unittest.main(argv=sys.argv[:1])
