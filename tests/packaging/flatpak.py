"""Builds, installs and runs the Flatpak. FLATPAK_USER_DIR names an installation to do it in."""

import json
import os
import re
import shutil
import subprocess
import sys

from harness import APP_ID, BUILD, SOURCE, WindowTest
from harness.desktop import desktop, libexec, wait_for
from journey import play_and_resume

RUN = ["flatpak", "run", "--user", "--die-with-parent"]
ANSWER = desktop().folder / "chosen-file"


def follow_readme(word, *arguments):
    """Runs the README's command that ends in `word`, as its reader would."""
    command = re.search(rf"`([^`\n]+ {word})`", (SOURCE / "README.md").read_text())[1]
    result = subprocess.run([*command.split(), *arguments], cwd=SOURCE, text=True,
                            env={**os.environ, "DAMA_OFFLINE": "1"},
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        raise AssertionError(result.stdout[-6000:])


def uninstall():
    subprocess.run(["flatpak", "uninstall", "--user", "--noninteractive", APP_ID],
                   capture_output=True)


def serve(command, name):
    desktop().start(command)
    desktop().run("gdbus", "wait", "--session", "--timeout", 30, f"org.freedesktop.{name}")


def start_portals():
    """The real ones, but for the desktop's own part of the file chooser."""
    desktop().env.update(XDG_DESKTOP_PORTAL_DIR=str(desktop().folder), XDG_CURRENT_DESKTOP="test")
    (desktop().folder / "test.portal").write_text(
        "[portal]\nDBusName=org.freedesktop.impl.portal.desktop.test\n"
        "Interfaces=org.freedesktop.impl.portal.FileChooser;\nUseIn=test\n")
    serve([libexec("xdg-permission-store")], "impl.portal.PermissionStore")
    serve([libexec("xdg-document-portal")], "portal.Documents")
    serve([sys.executable, str(SOURCE / "tests/packaging/chooser.py"), str(ANSWER)],
          "impl.portal.desktop.test")
    serve([libexec("xdg-desktop-portal")], "portal.Desktop")


class FlatpakTest(WindowTest):
    def setUp(self):
        self.assertIn("FLATPAK_USER_DIR", os.environ, "this would change your own installation")
        uninstall()
        self.addCleanup(uninstall)

    def sandboxed(self):
        # Portals name documents by the runtime folder, which in a sandbox is always the usual one.
        folder = desktop().env["XDG_RUNTIME_DIR"]
        link = f"mkdir -p {folder}; ln -s /run/user/{os.getuid()}/doc {folder}/doc"
        app = self.prepare(command=[*RUN, "--command=sh", APP_ID, "-c",
                                    f'{link}; exec dama "$@"', "sh"])
        shutil.copytree(app.home / ".config", app.home / ".var/app" / APP_ID / "config")
        return app

    def inside(self, app, command, *arguments):
        return subprocess.run([*RUN, f"--command={command}", APP_ID, *arguments], env=app.env,
                              text=True, capture_output=True, timeout=60)

    def stored_games(self, app):
        return json.loads(self.inside(app, "dama-cli", "stats", "--json").stdout)["games"]

    def test_installed_from_the_checkout(self):
        follow_readme("flatpak")
        start_portals()
        app = self.sandboxed().start()
        play_and_resume(app)
        app.quit()
        self.assertEqual(self.stored_games(app), 1)

        game = app.home / "game.pdn"
        game.write_text('[White "Işık"] [Black "Nour"] 1. h3-h4 h6-h5 *')
        self.assertEqual(self.inside(app, "cat", game).stdout, "", "the home folder is in reach")
        permissions = desktop().run("flatpak", "info", "--user", "--show-permissions", APP_ID)
        self.assertIn("network", permissions)
        self.assertNotIn("filesystems", permissions)

        # As a file manager hands it over: through the document portal.
        exported = desktop().run("flatpak", "document-export", f"--app={APP_ID}", game)
        app.start(exported.strip())
        app.find_text("Işık")
        wait_for(lambda: self.stored_games(app) == 2, "the file to be imported")
        self.use_the_file_chooser(app)
        app.quit()

    def use_the_file_chooser(self, app):
        def choose(action, path):
            ANSWER.write_text(path.as_uri())
            app.action(f"win.{action}")

        more, games, image, backup = map(app.home.joinpath, ("1.pdn", "2.pdn", "3.png", "4.db"))
        for path in games, image:
            path.write_text("to be replaced")
        choose("save-image", image)
        app.wait(lambda: image.read_bytes().startswith(b"\x89PNG"), "the image")
        choose("print-score-sheet", sheet := app.home / "5.pdf")
        app.click("Save as PDF…", "button")
        app.find("PDF saved")
        self.assertEqual(sheet.read_bytes()[:4], b"%PDF")
        choose("export-all", games)
        app.wait(lambda: "Işık" in games.read_text(), "the export")
        choose("backup", backup)
        app.find_text("Library backed up")
        more.write_text("1. a3-a4 *")
        choose("import", more)
        app.wait(lambda: self.stored_games(app) == 3, "the import")
        app.action("win.back")  # a restore keeps the games that are open
        choose("restore", backup)
        app.click("Restore", "button")
        app.wait(lambda: self.stored_games(app) == 2, "the restored library")

    def test_installed_from_the_bundle(self):
        bundle = BUILD / "dama.flatpak"
        follow_readme("bundle", bundle)
        desktop().run("flatpak", "install", "--user", "--noninteractive", "--bundle", bundle)
        app = self.sandboxed().start()
        play_and_resume(app)
        app.quit()
