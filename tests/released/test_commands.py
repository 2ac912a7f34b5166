"""dama-cli against what version 1.0 did.

commands.json holds that version's answers. imported.db.gz is its library after it had imported
inputs(), and export.pdn is its export of that library. None of them is ever made anew.
"""

import gzip
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = Path(sys.argv.pop(1)).resolve()
HERE = Path(__file__).resolve().parent


def inputs():
    records = [p for p in (HERE.parent / "data/records").iterdir() if p.suffix != ".tsv"]
    return sorted(records) + sorted((HERE / "files").iterdir())


def environment(folder):
    return {**os.environ, "LC_ALL": "C.UTF-8", "XDG_DATA_HOME": folder, "XDG_CACHE_HOME": folder,
            "XDG_STATE_HOME": folder}


def run(arguments, folder, text=""):
    if isinstance(arguments, str):
        arguments = [word.replace("FILES", str(HERE / "files")) for word in arguments.split()]
    return subprocess.run([CLI, *arguments], input=text, cwd=folder, env=environment(folder),
                          capture_output=True, encoding="utf-8", check=False)


def flags(command, folder):
    text = run([command, "--help"], folder).stdout
    return set(re.findall(r"(?<= )(-[a-z]\b|--[a-z-]+=?)", text))


def keys(output):
    """Each key's path with the type of its value. A null may later be anything."""
    def walk(value, path):
        yield path
        if value is not None:
            yield f"{path} {'number' if type(value) in (int, float) else type(value).__name__}"
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from walk(inner, f"{path}.{key}")
        elif isinstance(value, list):
            for inner in value:
                yield from walk(inner, path + "[]")
    found = {key for line in output.splitlines() for key in walk(json.loads(line), "")}
    return {key for key in found if key.startswith(".")}


def fields(line):
    return dict(word.split("=", 1) for word in shlex.split(line)[1:])


def without_computers(export):
    """That version left the computer's side without a name."""
    return re.sub(r'\[(White|Black) "Computer \(Dama\), level \d"\]\n', "", export)


class Released(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        self.released = json.loads((HERE / "commands.json").read_text(encoding="utf-8"))

    def test_flags(self):
        for command, released in self.released["flags"].items():
            self.assertEqual(set(released) - flags(command, self.folder), set(), command)

    def test_statuses_outputs_and_keys(self):
        for case in self.released["runs"]:
            with self.subTest(case["arguments"]):
                done = run(case["arguments"], self.folder, case.get("input", ""))
                self.assertEqual(done.returncode, case["status"], done.stderr)
                output = without_computers(done.stdout)
                self.assertEqual(output, case.get("output", output))
                if "keys" in case:
                    self.assertEqual(set(case["keys"]) - keys(done.stdout), set())

    def test_hub_parameters(self):
        lines = run("hub", self.folder, "hub\nquit\n").stdout.splitlines()
        self.assertEqual((lines[0].split()[:2], lines[-1]), (["id", "name=Dama"], "wait"))
        today = {fields(line)["name"]: fields(line) for line in lines if line.startswith("param")}
        for old in map(fields, self.released["hub"]):
            new = today[old["name"]]
            self.assertEqual((new["type"], new["value"]), (old["type"], old["value"]))
            if old["type"] == "enum":
                self.assertLessEqual(set(old["values"].split()), set(new["values"].split()))
            else:
                self.assertLessEqual(int(new["min"]), int(old["min"]))
                self.assertGreaterEqual(int(new["max"]), int(old["max"]))

    def test_hub_commands(self):
        hub = self.enterContext(subprocess.Popen(
            [CLI, "hub"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
            env=environment(self.folder)))

        def ask(commands, answer):
            print(commands, file=hub.stdin, flush=True)
            line = next(line for line in hub.stdout if not line.startswith("info "))
            self.assertRegex(line, "^" + answer, commands)

        ask("set-param name=rules value=casual\nset-param name=tt-size value=16\ninit", "ready")
        start = "W" + "e" * 8 + "b" * 16 + "e" * 16 + "w" * 16 + "e" * 8
        position = f'new-game\npos pos={start} moves="21-29 45-37"\n'
        capture = "done move=29x61x(37x53|53x37)"
        for level in ("depth=2", "nodes=500", "move-time=0.01", "time=1 inc=0.01 moves=40"):
            ask(f"{position}level {level}\ngo think", capture)
        ask(f"{position}level infinite\ngo analyze\nping", "pong")
        ask("stop", capture)
        ask(f"{position}level depth=2\ngo ponder\nponder-hit", capture)
        print("quit", file=hub.stdin, flush=True)
        self.assertEqual(hub.wait(), 0)

    def test_an_export_imports_whole(self):
        export = HERE / "export.pdn"
        self.assertEqual(run(["import", "--db", "a.db", export], self.folder).returncode, 0)
        self.assertEqual(without_computers(run("export --db a.db", self.folder).stdout),
                         export.read_text(encoding="utf-8"))

    def test_what_was_imported_or_exported_is_already_there(self):
        library = Path(self.folder, "old.db")
        library.write_bytes(gzip.decompress((HERE / "imported.db.gz").read_bytes()))
        for path in (*inputs(), HERE / "export.pdn"):
            with self.subTest(path.name):
                done = run(["import", "--json", "--db", library, path], self.folder)
                self.assertEqual(json.loads(done.stdout)["added"], 0)
        self.assertEqual(without_computers(run(["export", "--db", library], self.folder).stdout),
                         (HERE / "export.pdn").read_text(encoding="utf-8"))

    def test_games_that_only_that_version_took_for_equal_are_both_added(self):
        games = '1. a3-a4 *\n[Result "0-0"] 1. a3-a4 *\n'
        done = run("import --json --db a.db -", self.folder, games)
        self.assertEqual(json.loads(done.stdout)["added"], 2)


if __name__ == "__main__":
    unittest.main()
