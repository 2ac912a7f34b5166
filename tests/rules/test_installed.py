"""Builds the manual's example against an installed copy of the rules library."""
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD, COMPILER = sys.argv[1], sys.argv[2:]
HERE = Path(__file__).parent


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

    def test_manual_shows_the_example(self):
        manual = (HERE.parent.parent / "docs/rules-library.md").read_text(encoding="utf-8")
        self.assertIn((HERE / "example.c").read_text(), manual)


unittest.main(argv=sys.argv[:1])
