"""What the desktop and a software centre read: all valid, and all agreeing with each other."""

import configparser
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import APP_ID, BUILD, SOURCE

DESKTOP_FILE = BUILD / f"data/{APP_ID}.desktop"
METAINFO = BUILD / f"data/{APP_ID}.metainfo.xml"
LANGUAGES = (SOURCE / "po/LINGUAS").read_text().split()
LANG = "{http://www.w3.org/XML/1998/namespace}lang"

# See docs/packaging.md.
LEFT_TO_THE_PUBLISHER = {"url-homepage-missing", "developer-info-missing"}


def run(*command, **options):
    return subprocess.run(command, text=True, capture_output=True, **options)


def desktop_entry():
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(DESKTOP_FILE, encoding="utf-8")
    return parser["Desktop Entry"]


class DesktopTest(unittest.TestCase):
    def test_desktop_file(self):
        result = run("desktop-file-validate", DESKTOP_FILE)
        self.assertEqual((result.returncode, result.stdout), (0, ""))
        self.assertEqual(desktop_entry()["Icon"], APP_ID)
        for language in LANGUAGES:
            self.assertIn(f"Comment[{language}]", desktop_entry())

    def test_metainfo_is_valid(self):
        result = run("appstreamcli", "validate", "--no-net", "--no-color", METAINFO,
                     env={"PATH": os.environ["PATH"]})
        self.assertIn("Validation", result.stdout, result.stderr)
        issues = set(re.findall(r"^[EWI]: \S+ (\S+)", result.stdout, re.MULTILINE))
        self.assertEqual(issues - LEFT_TO_THE_PUBLISHER, set(), result.stdout)

    def test_metainfo_is_complete(self):
        component = ElementTree.parse(METAINFO).getroot()
        self.assertEqual(component.findtext("launchable"), DESKTOP_FILE.name)
        self.assertEqual({s.get(LANG) for s in component.findall("summary")}, {None, *LANGUAGES})
        self.assertEqual(len(component.findall("branding/color")), 2)
        self.assertIsNotNone(component.find("content_rating"))
        images = component.findall("screenshots/screenshot/image")
        self.assertTrue(images)
        for image in images:
            picture = SOURCE / "docs/screenshots" / Path(image.text).name
            self.assertEqual(picture.read_bytes()[:4], b"\x89PNG")

    def test_pdn_files_have_the_type_that_the_app_opens(self):
        with tempfile.TemporaryDirectory() as data:
            packages = Path(data) / "mime/packages"
            packages.mkdir(parents=True)
            shutil.copy(SOURCE / "data/mime.xml", packages)
            env = {"PATH": os.environ["PATH"], "XDG_DATA_HOME": data, "GIO_USE_VFS": "local"}
            updated = run("update-mime-database", packages.parent, env=env)
            self.assertEqual((updated.returncode, updated.stderr), (0, ""))
            info = run("gio", "info", "--attributes=standard::content-type",
                       SOURCE / "tests/data/records/clean.pdn", env=env)
        self.assertEqual(info.stdout.split()[-1] + ";", desktop_entry()["MimeType"])

    def test_icons_load_at_the_sizes_of_the_guidelines(self):
        import gi
        gi.require_version("GdkPixbuf", "2.0")
        from gi.repository import GdkPixbuf
        for name, size in ("app.svg", 128), ("app-symbolic.svg", 16):
            icon = GdkPixbuf.Pixbuf.new_from_file(str(SOURCE / "data/icons" / name))
            self.assertEqual((icon.get_width(), icon.get_height()), (size, size))
            self.assertTrue(any(icon.get_pixels()))

    def test_manifest_asks_only_for_display_graphics_sound_and_network(self):
        manifest = json.loads((SOURCE / f"flatpak/{APP_ID}.json").read_text())
        self.assertEqual(manifest["id"], APP_ID)
        self.assertEqual(sorted(manifest["finish-args"]), [
            "--device=dri", "--share=ipc", "--share=network", "--socket=fallback-x11",
            "--socket=pulseaudio", "--socket=wayland"])
        # An offline build leaves out the modules that have this switch.
        self.assertEqual({source["type"] for module in manifest["modules"]
                          if "disabled" not in module for source in module["sources"]}, {"dir"})
