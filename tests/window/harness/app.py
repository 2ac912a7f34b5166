"""The running window, driven by real clicks and keys. Every look-up waits for what it wants."""

import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .desktop import TIMEOUT, desktop, wait_for
from .geometry import on_screen, x_window
from .program import APP_ID, Program
from .tree import ROOT, Box, Bus, Gone, Name, Node, Tree

T = TypeVar("T")
Target = str | re.Pattern[str] | Node
Point = tuple[int, int]

SQUARE = re.compile(r"[a-h][1-8]")
ACCEPT = re.compile("^(Open|Save)$")
PASSIVE_ROLES = ("label", "panel", "filler", "grouping", "image", "status bar", "frame", "dialog")


class App(Program):
    """`with App(dark=True) as app:` starts it; the keywords are those of program.Options."""

    tree: Tree
    old_gtk: bool

    def __enter__(self) -> "App":
        return self.start()

    def __exit__(self, *_: object) -> None:
        try:
            self.check()
        finally:
            self.kill()

    # Starting and stopping

    def start(self, *arguments: str | Path) -> "App":
        bus = Bus(desktop().env["AT_SPI_BUS_ADDRESS"])

        def owners() -> list[str]:
            listed = bus.call("org.a11y.atspi.Registry", ROOT, "Accessible.GetChildren")
            return [owner for owner, _ in listed.unpack()[0]]

        before = self.wait(lambda: [owners()], "the accessibility registry")[0]
        self.launch(*arguments)
        new = self.wait(lambda: [name for name in owners() if name not in before], "the program")
        self.tree = Tree(bus, new[0])
        self.old_gtk = Node(bus, new[0], ROOT).get("Application", "Version").startswith("4.8.")
        self.wait_for_focus()
        return self

    def quit(self) -> None:
        """Closes the window as its close button does, and waits for a clean exit."""
        try:
            self.window.do("window.close")
        except Gone:
            pass  # it ended before it answered
        self.wait(lambda: self.process and self.process.poll() is not None, "the program to end")
        self.check()
        self.process = None

    def restart(self, *arguments: str | Path, kill: bool = False) -> None:
        self.check()
        if kill:
            self.kill()
        else:
            self.quit()
        self.start(*arguments)

    # Looking

    def wait(self, condition: Callable[[], T | None], what: str = "",
             timeout: float = TIMEOUT) -> T:
        """Returns the first true value of `condition`; fails at once if the program complains."""
        def attempt() -> T | None:
            self.check()
            try:
                return condition()
            except Gone:
                return None

        return wait_for(attempt, what, timeout)

    @property
    def window(self) -> Node:
        return self.tree.read().children[0]

    def top(self, root: Node | None = None) -> Node:
        """The dialog in front, or else the window."""
        windows = (root or self.tree.read()).children
        if not windows:
            raise Gone("no window")
        # A toast is an alert too, but has no name.
        dialogs = [n for n in windows[-1].walk()
                   if n.role == "dialog" or (n.role == "alert" and n.seen_name)]
        return [windows[-1], *dialogs][-1]

    def has_dialog(self) -> bool:
        root = self.tree.read()
        return self.top(root) is not root.children[0]

    def close_dialogs(self) -> None:
        """Presses Escape as often as it takes."""
        def closed() -> bool:
            self.key("Escape")
            return not self.has_dialog()

        self.wait(closed, "the dialogs to close")

    def find_all(self, name: Name = None, role: str | None = None,
                 within: Node | None = None) -> list[Node]:
        """What shows right now, without waiting. `name` is exact, or a pattern to search for."""
        nodes = list(self.tree.read().walk())
        if within:
            nodes = [node for top in nodes if top.path == within.path for node in top.walk()]
        return [node for node in nodes if node.matches(name, role) and node.is_showing()]

    def find(self, name: Name = None, role: str | None = None, within: Node | None = None,
             timeout: float = TIMEOUT) -> Node:
        """Of several, prefers one in the front dialog, and a control to its label."""
        def rank(node: Node) -> tuple[bool, bool]:
            return not self.is_in_front(node), node.role in PASSIVE_ROLES

        return min(self.wait(lambda: self.find_all(name, role, within),
                             f"{role or 'a widget'} {name!r}", timeout), key=rank)

    def is_in_front(self, node: Node) -> bool:
        line = [node, *node.ancestors()]
        return self.top(line[-1]) in line

    def wait_gone(self, name: Name, role: str | None = None) -> None:
        self.wait(lambda: not self.find_all(name, role), f"{name!r} to go")

    def find_text(self, part: str, timeout: float = TIMEOUT) -> Node:
        """Anything whose name contains `part`: a label, a toast, an announcement."""
        return self.find(re.compile(re.escape(part)), timeout=timeout)

    def announcement(self) -> str:
        nodes = self.tree.read().walk()
        return " ".join(node.seen_name for node in nodes if node.role == "status bar").strip()

    def focused(self) -> Node | None:
        return next((n for n in self.top().walk() if "focused" in n.seen_states), None)

    def dump(self) -> str:
        return self.tree.read().dump()

    # The board

    def square(self, name: str) -> Node:
        return self.find(re.compile(rf"^{name}\b"), "table cell")

    def board(self) -> dict[str, str]:
        """{"e3": "white man", "e4": "empty", …} for the board in front."""
        cells = [n for n in self.top().walk()
                 if n.role == "table cell" and SQUARE.match(n.seen_name)]
        shown = [cell for i, cell in enumerate(cells) if cells[i - i % 64].is_showing()] \
            if len(cells) > 64 else cells
        return {cell.seen_name[:2]: cell.seen_name[4:] for cell in shown}

    def wait_square(self, name: str, holds: str) -> None:
        self.wait(lambda: self.board().get(name, "").startswith(holds), f"{holds} on {name}")

    def move(self, move: str) -> None:
        """Clicks each square of "e3-e4" or "c4xc6xc8"."""
        for name in SQUARE.findall(move):
            self.click(name)

    # Acting

    def xdotool(self, *words: object) -> str:
        return desktop().run("xdotool", *words)

    def place(self, node: Node) -> Box | None:
        return on_screen(node, self.options.scale, self.old_gtk)

    def resolve(self, target: Target, role: str | None = None) -> Node:
        if isinstance(target, Node):
            path = target.path
            return self.wait(lambda: [n for n in self.tree.read().walk() if n.path == path],
                             f"{target}")[0]
        if isinstance(target, str) and not role and SQUARE.fullmatch(target):
            return self.square(target)
        return self.find(target, role)

    def point(self, target: Target, role: str | None = None,
              at: tuple[float, float] = (0.5, 0.5), enabled: bool = False) -> Point:
        """A point of the target on the screen, once it is in front, in view and at rest."""
        return self.reach(target, role, at, enabled)[1]

    def reach(self, target: Target, role: str | None, at: tuple[float, float],
              enabled: bool) -> tuple[Node, Point]:
        def attempt() -> tuple[Node, Point] | None:
            node = self.resolve(target, role)
            if not self.is_in_front(node) or (enabled and "sensitive" not in node.seen_states):
                return None
            before, box = node.box, self.place(node)
            time.sleep(0.02)  # longer than a frame, in which a pending layout would move it
            self.tree.ping()
            if not box or node.box != before:
                return None
            x, y = int(box.x + box.width * at[0]), int(box.y + box.height * at[1])
            return (node, (x, y)) if self.scroll_towards(node, y) else None

        return self.wait(attempt, f"{target!r} to be within reach")

    def scroll_towards(self, node: Node, y: int) -> bool:
        """Scrolls a little unless the height `y` is in view, and tells whether it was."""
        for pane in reversed([above for above in node.ancestors() if above.role == "scroll pane"]):
            view = self.place(pane)
            if view and not view.y + 4 <= y < view.y + view.height - 4:
                self.scroll(pane, up=y < view.y + 4)
                return False
        return True

    def scroll(self, pane: Node, up: bool) -> None:
        if view := self.place(pane):
            self.xdotool("mousemove", view.x + 6, view.y + view.height // 2,
                         "click", 4 if up else 5)

    def click(self, target: Target, role: str | None = None, button: int = 1,
              at: tuple[float, float] = (0.5, 0.5), count: int = 1, holding: str = "") -> None:
        """The target is a name, a square such as "e3", or a node; `at` is a fraction of its box."""
        node, (x, y) = self.reach(target, role, at, enabled=True)
        # A new menu gets its separators and its place late, and nothing tells when. On a busy
        # machine the pointer would hit a neighbour.
        if node.matches(None, "menu item"):
            node.do("click")
            return
        clicks = ["mousedown", button, "mouseup", button] * count
        held = ["keydown", holding, *clicks, "keyup", holding] if holding else clicks
        self.xdotool("mousemove", x, y, *held)

    def hover(self, target: Target, at: tuple[float, float] = (0.5, 0.5)) -> None:
        x, y = self.point(target, at=at)
        self.xdotool("mousemove", x - 1, y, "mousemove", x, y)

    def drag(self, start: Target | Point, end: Target | Point, button: int = 1) -> None:
        (x0, y0), (x1, y1) = (p if isinstance(p, tuple) else self.point(p) for p in (start, end))
        self.xdotool("mousemove", x0, y0, "mousedown", button)
        for step in range(1, 5):
            self.xdotool("mousemove", x0 + (x1 - x0) * step // 4, y0 + (y1 - y0) * step // 4)
            self.tree.ping()
        self.xdotool("mouseup", button)

    def wait_for_focus(self) -> None:
        def has_focus() -> bool:
            windows = self.tree.read().children
            if windows and windows[-1].role != "frame":  # on GTK 4.8, those are never active
                active = desktop().run("xdotool", "getactivewindow", "getwindowname", check=False)
                return active.strip() == windows[-1].seen_name
            return bool(windows) and "active" in windows[-1].seen_states

        self.wait(has_focus, "the window to have the focus")

    def key(self, *keys: str) -> None:
        """In xdotool's notation: "ctrl+n", "Return", "Left"."""
        self.wait_for_focus()
        self.xdotool("key", *keys)

    def type(self, text: str) -> None:
        """Text beyond ASCII is pasted, because xdotool's remapping of keys races with GTK."""
        self.wait_for_focus()
        if text.isascii():
            self.xdotool("type", "--delay", 2, "--", text)
        else:
            self.set_clipboard(text)
            self.xdotool("key", "ctrl+v")

    def fill(self, target: Target, text: str) -> None:
        """Replaces the text of an entry."""
        entry = self.resolve(target, "entry")
        self.click(entry)
        self.key("ctrl+a", "BackSpace")
        if text:
            self.type(text)
        self.wait(lambda: entry.text == text, f"{text!r} in {entry}")

    def choose(self, target: Target, item: Name) -> None:
        """Opens a menu, a drop-down or a combo row, and clicks an item in it."""
        opener = self.resolve(target)
        known = {node.path for node in self.find_all(item)}
        self.click(opener)
        chosen = self.wait(lambda: [n for n in self.find_all(item) if n.path not in known],
                           f"{item!r} in {opener}")[0]
        self.click(chosen)
        self.wait(lambda: all(n.path != chosen.path for n in self.find_all(item)),
                  f"{opener} to close")

    def action(self, name: str, parameter: str = "") -> None:
        """Activates "win.undo" or "app.about" once it is enabled. A parameter is in GVariant's
        notation: action("win.page", "'games'")."""
        prefix, _, short = name.partition(".")
        path = "/" + APP_ID.replace(".", "/") + ("/window/1" if prefix == "win" else "")
        call = ["gdbus", "call", "--session", "--dest", APP_ID, "--object-path", path, "--method"]
        self.wait(lambda: desktop().run(*call, "org.gtk.Actions.Describe", short)[:6] == "((true",
                  f"{name} to be enabled")
        desktop().run(*call, "org.gtk.Actions.Activate", short,
                      f"[<{parameter}>]" if parameter else "[]", "{}")

    def choose_file(self, path: Path) -> None:
        """Answers the file chooser that is opening, to open or to save."""
        chooser = self.wait(lambda: [w for w in self.tree.read().children[1:]
                                     if any(n.seen_name == "Home" for n in w.walk())],
                            "a file chooser")[0]
        self.key("slash")
        entry = self.wait(lambda: [n for n in self.find_all(role="entry", within=chooser)
                                   if "focused" in n.seen_states or "/" in n.text],
                          "the chooser's location entry")[0]

        def accepted() -> bool:
            if self.process and self.process.poll() == 0:  # it was the last step of quitting
                return True
            if all(window.path != chooser.path for window in self.tree.read().children):
                return True
            # Until the chooser has read the folder, it may clear the entry and ignore the button.
            if entry.text != str(path):
                entry.call("EditableText.SetTextContents", "s", str(path))
                return False
            next(n for n in chooser.walk() if n.matches(ACCEPT, "button")).do()
            time.sleep(0.4)  # a button shows itself pressed for a quarter of a second first
            return False

        self.wait(accepted, "the file chooser to close")

    def set_clipboard(self, text: str) -> None:
        subprocess.run(["xclip", "-selection", "clipboard"], input=text.encode(), check=True,
                       env=desktop().env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait(lambda: self.clipboard() == text, "the clipboard")

    def clipboard(self) -> str:
        return desktop().run("xclip", "-selection", "clipboard", "-o", check=False)

    # The window

    def x_window(self) -> tuple[str, Box]:
        return self.wait(lambda: x_window(self.window, self.options.scale), "the X window")

    def size(self) -> tuple[int, int]:
        box = self.x_window()[1]
        return box.width // self.options.scale, box.height // self.options.scale

    def resize(self, width: int, height: int) -> None:
        """Fails if the window cannot be that small."""
        scale = self.options.scale
        self.xdotool("windowsize", self.x_window()[0], width * scale, height * scale)
        self.wait(lambda: self.size() == (width, height), f"a window of {width} by {height}")

    def screenshot(self, path: str | Path) -> None:
        """The window with its dialogs and menus, once the picture has stopped changing."""
        boxes = [found[1] for window in self.tree.read().children
                 if (found := x_window(window, self.options.scale))] or [self.x_window()[1]]
        x, y = min(b.x for b in boxes), min(b.y for b in boxes)
        width = max(b.x + b.width for b in boxes) - x
        height = max(b.y + b.height for b in boxes) - y
        grab = ["import", "-silent", "-window", "root", "-crop", f"{width}x{height}+{x}+{y}",
                "+repage", "-strip", "-quality", "15", f"png24:{path}"]
        last = b""
        for _ in range(4):
            desktop().run(*grab)
            previous, last = last, Path(path).read_bytes()
            if previous == last:
                break
