"""Installs from a `meson dist` archive and from a clone, and plays with the source tree gone."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import APP_ID, SOURCE, WindowTest
from journey import play_and_resume


def run(*command):
    result = subprocess.run(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        raise AssertionError(f"{command} failed:\n{result.stdout[-4000:]}")
    return result.stdout


class InstallTest(WindowTest):
    @classmethod
    def setUpClass(cls):
        # The same paths both times, so that a compiler cache serves the second build.
        cls.folder = Path(tempfile.gettempdir()) / f"dama-install-{SOURCE.stat().st_ino}"
        cls.source, cls.prefix = cls.folder / "source", cls.folder / "prefix"

    def setUp(self):
        self.folder.mkdir(mode=0o700)
        self.addCleanup(shutil.rmtree, self.folder)

    def install_and_play(self):
        build = self.source / "build"
        run("meson", "setup", build, self.source, f"--prefix={self.prefix}", "-Dtests=false")
        run("meson", "install", "-C", build)
        shutil.rmtree(self.source)

        for name in (f"applications/{APP_ID}.desktop", f"metainfo/{APP_ID}.metainfo.xml",
                     f"icons/hicolor/scalable/apps/{APP_ID}.svg", "mime/application/x-pdn.xml",
                     f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg"):
            self.assertTrue((self.prefix / "share" / name).is_file(), name)
        cli = self.prefix / "bin/dama-cli"
        self.assertNotIn("libgtk", run("ldd", cli))
        self.assertIn("move", json.loads(run(cli, "analyze", "--depth", "4", "--json")))
        self.assertIn('"fen"', run(cli, "puzzles", "--json"))

        app = self.start(command=[self.prefix / "bin/dama"])
        play_and_resume(app)
        app.quit()
        self.start(command=[self.prefix / "bin/dama"], language="tr").find("Oyunlar")

    def test_from_a_clone(self):
        run("git", "clone", "--quiet", SOURCE, self.source)
        self.install_and_play()

    def test_from_an_archive(self):
        clone = self.folder / "clone"
        run("git", "clone", "--quiet", SOURCE, clone)
        run("meson", "setup", clone / "build", clone, "-Dtests=false")
        run("meson", "dist", "-C", clone / "build", "--no-tests", "--formats=gztar")
        archive, = (clone / "build/meson-dist").glob("*.tar.gz")
        self.source.mkdir()
        run("tar", "-xf", archive, "-C", self.source, "--strip-components=1")
        shutil.rmtree(clone)
        self.install_and_play()
