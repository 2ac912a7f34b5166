"""The program's widgets as AT-SPI shows them to a screen reader.

This speaks the protocol itself rather than through pyatspi, which asks for one property of one
widget at a time: a whole window then takes seconds instead of one call.
"""

import contextlib
import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib  # noqa: E402

from .desktop import TIMEOUT  # noqa: E402

ROOT = "/org/a11y/atspi/accessible/root"
STATES = {int(state): state.value_nick for state in Atspi.StateType.__enum_values__.values()}

# GTK versions disagree on these roles.
ROLE_KINDS = {
    "button": {"push button", "button", "toggle button", "check box", "radio button", "page tab"},
    "entry": {"entry", "text"},
    "menu item": {"menu item", "check menu item", "radio menu item"},
    "switch": {"check box", "switch", "last defined", "unknown"},
}

Name = str | re.Pattern[str] | None


class Gone(Exception):
    """The widget or its program is no longer there."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Bus:
    def __init__(self, address: str) -> None:
        flags = Gio.DBusConnectionFlags
        self.connection = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None)

    def call(self, owner: str, path: str, method: str, signature: str = "", *values: Any) -> Any:
        interface, _, member = method.rpartition(".")
        if "." not in interface:
            interface = "org.a11y.atspi." + interface
        arguments = GLib.Variant(f"({signature})", values)
        try:
            return self.connection.call_sync(owner, path, interface, member, arguments, None,
                                             Gio.DBusCallFlags.NONE, int(TIMEOUT * 1000), None)
        except GLib.Error as error:
            raise Gone(f"{method}: {error.message}") from None

    def children(self, owner: str, paths: list[str]) -> dict[str, list[str]]:
        """Asks all at once, which is several times faster. Those that are gone are left out."""
        context, replies, found = GLib.MainContext(), {}, {}

        def keep(_: Any, reply: Any, path: str) -> None:
            replies[path] = reply

        context.push_thread_default()
        for path in paths:
            self.connection.call(owner, path, "org.a11y.atspi.Accessible", "GetChildren", None,
                                 None, Gio.DBusCallFlags.NONE, int(TIMEOUT * 1000), None, keep,
                                 path)
        while len(replies) < len(paths):
            context.iteration(True)
        context.pop_thread_default()
        for path, reply in replies.items():
            with contextlib.suppress(GLib.Error):
                text = self.connection.call_finish(reply).print_(False)  # quicker than unpacking
                found[path] = re.findall("'(/.*?)'", text)
        return found

    def close(self) -> None:
        self.connection.close_sync(None)


class Node:
    """A widget. Its name, description, states and text are read afresh each time."""

    def __init__(self, bus: Bus, owner: str, path: str, parent: "Node | None" = None) -> None:
        self.bus, self.owner, self.path, self.parent = bus, owner, path, parent
        self.children: list[Node] = []
        self.role = ""
        self.is_popover = False  # known on GTK 4.8 only
        # As they were when the tree was read.
        self.seen_name = self.seen_description = ""
        self.seen_states: frozenset[str] = frozenset()

    def __repr__(self) -> str:
        return f"[{self.role}] {self.seen_name!r}"

    def call(self, method: str, signature: str = "", *values: Any) -> Any:
        answer = self.bus.call(self.owner, self.path, method, signature, *values).unpack()
        return answer[0] if answer else None

    def get(self, interface: str, name: str) -> Any:
        return self.call("org.freedesktop.DBus.Properties.Get", "ss",
                         "org.a11y.atspi." + interface, name)

    @property
    def name(self) -> str:
        return plain_name(self.get("Accessible", "Name"))

    @property
    def description(self) -> str:
        return str(self.get("Accessible", "Description"))

    @property
    def states(self) -> frozenset[str]:
        """Such as "sensitive", "focused", "checked", "pressed" and "selected"."""
        return state_names(*self.call("Accessible.GetState"))

    @property
    def text(self) -> str:
        return str(self.call("Text.GetText", "ii", 0, self.get("Text", "CharacterCount")))

    @property
    def value(self) -> float:
        return float(self.get("Value", "CurrentValue"))

    @property
    def box(self) -> Box:
        """Within its window, in unscaled pixels."""
        return Box(*self.call("Component.GetExtents", "u", int(Atspi.CoordType.WINDOW)))

    @property
    def actions(self) -> list[str]:
        return [self.call("Action.GetName", "i", i) for i in range(self.get("Action", "NActions"))]

    def do(self, action: str | None = None) -> bool:
        """Acts as a screen reader does: by the named action, or the first."""
        return bool(self.call("Action.DoAction", "i", self.actions.index(action) if action else 0))

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    @property
    def window(self) -> "Node":
        return [self, *self.ancestors()][-2]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def matches(self, name: Name, role: str | None) -> bool:
        if role and self.role not in ROLE_KINDS.get(role, {role}):
            return False
        if isinstance(name, re.Pattern):
            return bool(name.search(self.seen_name))
        return name is None or name == self.seen_name

    def is_showing(self) -> bool:
        """GTK 4.8 also lists widgets that have never been shown; those have no size."""
        try:
            return not self.parent or self.role == "status bar" or any(self.box[2:])
        except Gone:
            return False

    def dump(self, depth: int = 0) -> str:
        shown = bool(self.seen_name) or self.role not in ("panel", "filler", "grouping")
        notable = self.seen_states & {"focused", "checked", "pressed", "selected"}
        if "sensitive" not in self.seen_states:
            notable |= {"insensitive"}
        line = f"{'  ' * depth}{self!r} {' '.join(sorted(notable))}\n" if shown else ""
        return line + "".join(child.dump(depth + shown) for child in self.children)


def plain_name(name: str) -> str:
    """GTK 4.8 names a nameless widget after its type, and says a mnemonic label twice."""
    if re.fullmatch(r"(Gtk|Adw|Dama)[A-Z]\w+", name):
        return ""
    half = name[len(name) // 2 + 1:]
    return half if name.replace("_", "", 1) == f"{half} {half}" else name


@functools.cache
def state_names(low: int, high: int) -> frozenset[str]:
    return frozenset(name for bit, name in STATES.items() if (low | high << 32) >> bit & 1)


@functools.cache
def role_name(role: int) -> str:
    return str(Atspi.role_get_name(role)) if role < 130 else "switch"


def unpack_item(item: Any) -> tuple[str, Any]:
    """Unpacking a GVariant in Python is slow, so only the fields in use are read."""
    field = item.get_child_value
    words = field(9).get_child_value
    return field(0).get_child_value(1).get_string(), (
        field(4).get_int32(), field(6).get_string(), field(7).get_uint32(), field(8).get_string(),
        [words(0).get_uint32(), words(1).get_uint32()])


class Tree:
    """Reads the widgets that one program shows."""

    def __init__(self, bus: Bus, owner: str) -> None:
        self.bus, self.owner = bus, owner
        self.unpacked: dict[bytes, tuple[str, Any]] = {}  # the last reading's items
        self.parents: list[str] = []  # those of the last reading, which the next will likely need

    def ping(self) -> None:
        """An answer shows that the program has had its turn."""
        self.bus.call(self.owner, ROOT, "Accessible.GetRole")

    def items(self) -> dict[str, Any]:
        answer = self.bus.call(self.owner, "/org/a11y/atspi/cache", "Cache.GetItems")
        items, known, self.unpacked = answer.get_child_value(0), self.unpacked, {}
        for item in map(items.get_child_value, range(items.n_children())):
            raw = item.get_data_as_bytes().get_data()
            self.unpacked[raw] = known.get(raw) or unpack_item(item)
        return dict(self.unpacked.values())

    def read(self) -> Node:
        root = Node(self.bus, self.owner, ROOT)
        root.role = "application"
        items = self.items()
        children = self.bus.children(self.owner, [path for path in self.parents if path in items])
        children[ROOT] = [path for _, path in root.call("Accessible.GetChildren")]
        if self.discover(items, children) - items.keys():
            items = self.items()  # a widget enters the cache when its parent first lists it
        self.fill(root, items, children, set())
        self.parents = [node.path for node in root.walk() if node.children and node.parent]
        return root

    def discover(self, items: dict[str, Any], children: dict[str, list[str]]) -> set[str]:
        """Completes `children`, a level at a time, and returns the paths below the root."""
        found: set[str] = set()
        level = {ROOT}
        while level:
            children.update(self.bus.children(self.owner, [
                path for path in level - children.keys() if path not in items or items[path][0]]))
            level = {child for path in level for child in children.get(path, ())} - found
            found |= level
        return found

    def fill(self, node: Node, items: dict[str, Any], children: dict[str, list[str]],
             seen: set[str]) -> None:
        # The cache's own parents and places are wrong for hidden widgets and a stack's pages.
        for path in children.get(node.path, ()):
            if path in seen:  # the current stack lists a page under the pages before it too
                continue
            seen.add(path)
            child = Node(self.bus, self.owner, path, node)
            try:
                _, name, role, child.seen_description, words = items.get(path) or (
                    1, child.name, child.call("Accessible.GetRole"), child.description,
                    child.call("Accessible.GetState"))
                child.role = role_name(role)
                child.seen_name, child.seen_states = plain_name(name), state_names(*words)
                child.is_popover = name in ("GtkPopover", "GtkPopoverMenu")
                self.fill(child, items, children, seen)
            except Gone:
                continue
            node.children.append(child)
