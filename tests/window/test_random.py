"""Random clicks and keys end with no warning, crash or growing memory. As a benchmark it runs for
DAMA_RANDOM_ACTIONS actions, and prints the memory on the way. With DAMA_RANDOM_FIXED it adds no
games."""

import os
import random
import re
from pathlib import Path

from harness import SOURCE, Gone, WindowTest
from harness.app import SQUARE

ACTIONS = int(os.environ.get("DAMA_RANDOM_ACTIONS", "100"))
SEED = int(os.environ.get("DAMA_RANDOM_SEED", "1"))
FIXED = "DAMA_RANDOM_FIXED" in os.environ

CONTROLS = {"push button", "button", "toggle button", "check box", "radio button", "page tab",
            "menu item", "check menu item", "radio menu item", "list item", "combo box", "switch",
            "table cell", "entry", "text", "spin button", "slider"}
# These would leave the program, or keep it busy for minutes.
AVOIDED = re.compile(r"^(Legal|Solve\b.*|Website|Report an Issue)$"
                     + (r"|^(Start|Rematch|Analyse|Delete.*|Paste.*)$" if FIXED else ""))
KEYS = ("Tab Tab shift+Tab Left Right Up Down Home End Return space Escape Escape Delete Menu "
        "alt+1 alt+1 alt+2 alt+3 alt+4 shift+Left shift+Right ctrl+n ctrl+m ctrl+h ctrl+z ctrl+y "
        "ctrl+p ctrl+t ctrl+b ctrl+r ctrl+e ctrl+l ctrl+c ctrl+shift+c ctrl+v ctrl+a").split()
TEXTS = ("e3-e4", "<b>&", "';--", "}{", "W:Wa2,Kc4:Ba6,Kh8", "isik")
SIZES = ((360, 640), (800, 560), (700, 440))
MOST_GROWTH_MB = 64


class Monkey:
    """Acts without waiting for anything, so that its actions race with the program's work."""

    def __init__(self, app):
        self.app, self.random = app, random.Random(SEED)
        self.root, self.uses_left = None, 0

    def press(self, node, button=1):
        box, window = self.app.place(node), self.app.place(node.window)
        if not box or not window or not node.is_showing():
            return False
        x, y = box.x + box.width // 2, box.y + box.height // 2
        # What is scrolled out of sight may lie under the window's own close button.
        in_corner = y < window.y + 56 and x > window.x + window.width - 50
        if min(x, y) < 0 or (in_corner and node.window is node.window.parent.children[0]):
            return False
        self.app.xdotool("mousemove", x, y, "mousedown", button, "mouseup", button)
        return True

    def click(self, top):
        nodes = list(top.walk())
        menus = [node for node in nodes if node.role == "menu" or node.is_popover]
        controls = [node for node in (menus[-1].walk() if menus else nodes)
                    if node.role in CONTROLS and "sensitive" in node.seen_states
                    and node.role != "table cell" and not AVOIDED.match(node.seen_name)]
        return bool(controls) and self.press(self.random.choice(controls))

    def touch_square(self, top):
        squares = [node for node in top.walk() if node.role == "table cell"]
        return bool(squares) and self.press(self.random.choice(squares),
                                            self.random.choice((1, 1, 3)))

    def move(self, top):
        """Tries a step forward, or one of the marked pieces and targets."""
        squares = {node.seen_name[:2]: node for node in top.walk() if SQUARE.match(node.seen_name)
                   and node.role == "table cell"}
        marked = [node for node in squares.values() if node.seen_description]
        steps = [(node, ahead) for name, node in squares.items() if "empty" not in node.seen_name
                 if (ahead := squares.get(
                     f"{name[0]}{int(name[1]) + (1 if 'white' in node.seen_name else -1)}"))
                 and "empty" in ahead.seen_name]
        chosen = [self.random.choice(marked)] if marked else self.random.choice(steps or [[]])
        return bool(chosen) and all(self.press(node) for node in chosen)

    def key(self, _):
        key = self.random.choice(KEYS)
        if FIXED and key in ("ctrl+v", "Return"):
            return False
        focus = self.app.focused() if key in ("Return", "space") else None
        if focus and (focus.seen_name == "Close" or AVOIDED.match(focus.seen_name)):
            return False
        self.app.xdotool("key", key)
        return True

    def type(self, _):
        self.app.xdotool("type", "--delay", 1, "--", self.random.choice(TEXTS))
        return True

    def resize(self, _):
        self.app.xdotool("windowsize", self.app.x_window()[0], *self.random.choice(SIZES))
        return True

    def look(self):
        """Reading all widgets costs more than an action, so one look serves several."""
        if not self.uses_left or len(self.root.call("Accessible.GetChildren")) != len(
                self.root.children):
            self.root, self.uses_left = self.app.tree.read(), 5
        self.uses_left -= 1
        return self.root

    def act(self):
        """Tells whether it found something to do."""
        root = self.look()
        if any(node.seen_name == "Home" for window in root.children[1:] for node in window.walk()):
            # A file chooser, whose contents are GTK's and lead all over the machine.
            self.app.xdotool("key", "Escape")
            self.uses_left = 0
            return False
        kinds = {self.click: 45, self.key: 27, self.move: 18, self.touch_square: 6, self.type: 3,
                 self.resize: 1}
        action, = self.random.choices(list(kinds), list(kinds.values()))
        try:
            return action(self.app.top(root))
        except Gone:
            return False


def megabytes(app):
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return int(re.search(r"RssAnon:\s*(\d+)", status)[1]) / 1024


class RandomTest(WindowTest):
    def test_random_actions(self):
        # Freed memory that AddressSanitizer holds back would look like growth.
        options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=16"
        app = self.prepare(animations=True, census=True, size=SIZES[1], settings={"engine-hash": 4},
                           env={"ASAN_OPTIONS": options})
        app.cli("import", SOURCE / "tests/data/records/annotated.pdn",
                SOURCE / "tests/data/records/markup-in-names.pdn")
        app.start()
        # What is made once, on first use, is no growth either.
        for page in "games", "statistics", "learn", "play":
            app.action("win.show-page", f"'{page}'")
        monkey, memory, sights = Monkey(app), [], set()
        for count in range(1, ACTIONS + 1):
            app.wait(monkey.act, "something to do")
            memory.append(megabytes(app))
            sights.add(monkey.root.dump())
            if count % 100 == 0:
                self.assertGreater(len(sights), 2, "the window no longer reacts")
                sights.clear()
                widgets = app.widgets().total()
                games = app.query("SELECT count(*) FROM games")[0][0]
                print(f"# {memory[-1]:.0f} MB, {widgets} widgets and {games} games "
                      f"after {count} actions", flush=True)
        self.assertLess(memory[-1] - memory[ACTIONS // 2], MOST_GROWTH_MB)
        # Asked to close, a window closes only its dialog.
        app.close_dialogs()
        app.wait(lambda: not any("Form" in kind or "Dialog" in kind.replace("DialogHost", "")
                                 for kind in app.widgets()), "the dialogs to be freed")
        print("#", app.widgets().most_common(12))
        app.quit()
        print("#", *re.findall("SUMMARY.*", app.output()))
