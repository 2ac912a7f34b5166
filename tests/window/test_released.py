"""The actions that version 1.0 offered over D-Bus, with their parameter and state types."""

import re
from pathlib import Path

from harness import APP_ID, WindowTest
from harness.desktop import desktop

RELEASED = Path(__file__).parent.parent / "released/actions.txt"


def state_type(state):
    for pattern, name in (("true|false", "b"), ("['\"].*", "s"), (r"-?\d+", "i")):
        if re.fullmatch(pattern, state):
            return name
    return state


def actions():
    """Lines of name, parameter type and state type, with "-" for none."""
    found = set()
    for prefix, tail in (("app", ""), ("win", "/window/1")):
        path = "/" + APP_ID.replace(".", "/") + tail
        listing = desktop().run("gdbus", "call", "--session", "--dest", APP_ID, "--object-path",
                                path, "--method", "org.gtk.Actions.DescribeAll")
        pattern = r"'([\w.-]+)': \(\w+, (?:signature )?'([^']*)', (?:@av )?\[(?:<(.*?)>)?\]\)"
        for name, parameter, state in re.findall(pattern, listing):
            found.add(f"{prefix}.{name} {parameter or '-'} {state_type(state) if state else '-'}")
    return found


class ReleasedTest(WindowTest):
    def test_every_released_action_is_offered(self):
        self.start()
        self.assertEqual(set(RELEASED.read_text().splitlines()) - actions(), set())
