"""What a user set in version 1.0, whose schema is beside this file, is still a valid setting."""

import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

TODAY = ElementTree.parse(sys.argv.pop(1)).getroot()
RELEASED = ElementTree.parse(Path(__file__).with_name("settings.gschema.xml")).getroot()
THEMES = {"chequered", "traditional", "olive", "slate"}


def choices(root, key):
    """An enum is stored as its nick, just as a string with choices is."""
    values = root.findall(f"enum[@id='{key.get('enum')}']/value")
    return {v.get("nick") for v in values} | {c.get("value") for c in key.iter("choice")}


class Settings(unittest.TestCase):
    def test_keys(self):
        old_schema = RELEASED.find("schema")
        schema = TODAY.find(f"schema[@id='{old_schema.get('id')}']")
        self.assertEqual(schema.get("path"), old_schema.get("path"))
        for old in old_schema.iter("key"):
            with self.subTest(old.get("name")):
                new = schema.find(f"key[@name='{old.get('name')}']")
                self.assertIsNotNone(new)
                self.assertEqual("s" if new.get("enum") else new.get("type"), old.get("type"))
                if choices(TODAY, new):
                    # The themes were any string, of which the program knew these.
                    known = THEMES if old.get("name") == "board-theme" else choices(RELEASED, old)
                    self.assertTrue(known)
                    self.assertLessEqual(known, choices(TODAY, new))
                limits, old_limits = new.find("range"), old.find("range")
                if limits is not None:
                    self.assertIsNotNone(old_limits)
                    self.assertLessEqual(int(limits.get("min")), int(old_limits.get("min")))
                    self.assertGreaterEqual(int(limits.get("max")), int(old_limits.get("max")))


if __name__ == "__main__":
    unittest.main()
