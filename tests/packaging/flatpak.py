"""Builds, installs and runs the Flatpak. FLATPAK_USER_DIR names an installation to do it in."""

import json
import os
import shutil
import subprocess

from harness import APP_ID, BUILD, SOURCE, WindowTest
from harness.desktop import desktop, libexec, wait_for
from journey import play_and_resume

RUN = ["flatpak", "run", "--user", "--die-with-parent"]


def dev(*arguments):
    env = {**os.environ, "DAMA_FLATPAK_BUILD": str(BUILD / "flatpak")}
    result = subprocess.run([SOURCE / "build-aux/dev", *arguments], env=env, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        raise AssertionError(result.stdout[-6000:])


def uninstall():
    subprocess.run(["flatpak", "uninstall", "--user", "--noninteractive", APP_ID],
                   capture_output=True)


def start_portal(program, name):
    desktop().start([libexec(program)])
    desktop().run("gdbus", "wait", "--session", "--timeout", 30, name)


class FlatpakTest(WindowTest):
    def setUp(self):
        self.assertIn("FLATPAK_USER_DIR", os.environ, "this would change your own installation")
        uninstall()
        self.addCleanup(uninstall)

    def sandboxed(self):
        app = self.prepare(command=[*RUN, APP_ID])
        shutil.copytree(app.home / ".config", app.home / ".var/app" / APP_ID / "config")
        return app

    def inside(self, app, command, *arguments):
        return subprocess.run([*RUN, f"--command={command}", APP_ID, *arguments], env=app.env,
                              text=True, capture_output=True, timeout=60)

    def stored_games(self, app):
        return json.loads(self.inside(app, "dama-cli", "stats", "--json").stdout)["games"]

    def test_installed_from_the_checkout(self):
        dev("flatpak")
        start_portal("xdg-permission-store", "org.freedesktop.impl.portal.PermissionStore")
        start_portal("xdg-document-portal", "org.freedesktop.portal.Documents")
        app = self.sandboxed().start()
        play_and_resume(app)
        app.quit()
        self.assertEqual(self.stored_games(app), 1)

        game = app.home / "game.pdn"
        game.write_text('[White "Işık"] [Black "Nour"] 1. h3-h4 h6-h5 *')
        self.assertEqual(self.inside(app, "cat", game).stdout, "", "the home folder is in reach")
        permissions = desktop().run("flatpak", "info", "--user", "--show-permissions", APP_ID)
        self.assertNotRegex(permissions, "network|filesystems")

        # As a file manager hands it over: through the document portal.
        exported = desktop().run("flatpak", "document-export", f"--app={APP_ID}", game)
        app.start(f"/run/user/{os.getuid()}/doc/" + exported.strip().partition("/doc/")[2])
        app.find_text("Işık")
        wait_for(lambda: self.stored_games(app) == 2, "the file to be imported")
        app.quit()

    def test_installed_from_the_bundle(self):
        bundle = BUILD / "dama.flatpak"
        dev("bundle", bundle)
        desktop().run("flatpak", "install", "--user", "--noninteractive", "--bundle", bundle)
        app = self.sandboxed().start()
        play_and_resume(app)
        app.quit()
