"""Where a widget is on the screen. Neither GTK version tells that outright."""

import re

from .desktop import desktop
from .tree import Box, Node

WIDEST_PADDING = 24


def x_windows() -> list[tuple[str, str, Box]]:
    """The id, title and place of every titled X window, topmost first."""
    line = r'(0x\w+) "(.*)": \(.*\)  (\d+)x(\d+)\S+  \+(-?\d+)\+(-?\d+)'
    listing = desktop().run("xwininfo", "-root", "-tree", check=False)
    return [(number, title, Box(int(x), int(y), int(width), int(height)))
            for number, title, width, height, x, y in re.findall(line, listing)]


def x_window(node: Node, scale: int) -> tuple[str, Box] | None:
    """The X window that is the widget `node`, a window or a popover, with its border."""
    size = node.box
    fitting = [(title != node.seen_name, number, box) for number, title, box in x_windows()
               if 0 <= box.width // scale - size.width <= 12
               and 0 <= box.height // scale - size.height <= 12]
    return min(fitting, key=lambda entry: entry[0])[1:] if fitting else None


def padding(node: Node) -> tuple[int, int]:
    """The space that the children leave on both sides, where it is small enough to be padding."""
    outer = node.box
    inner = [box for child in {node.children[0], node.children[-1]} if (box := child.box).width]
    if not inner:
        return 0, 0
    x = outer.width - min(b.x for b in inner) - max(b.x + b.width for b in inner) + 2 * outer.x
    y = outer.height - min(b.y for b in inner) - max(b.y + b.height for b in inner) + 2 * outer.y
    return (x // 2 if 0 < x <= 2 * WIDEST_PADDING else 0,
            y // 2 if 0 < y <= 2 * WIDEST_PADDING else 0)


def on_screen(node: Node, scale: int, old_gtk: bool) -> Box | None:
    """None while the widget's window is not yet there."""
    box, surface = node.box, node.window
    x, y = box.x, box.y
    if old_gtk:
        # Positions inside a popover count from its own surface.
        surface = next((above for above in node.ancestors() if above.is_popover), surface)
    else:
        # A popover is known only by its size, which is that of an X window.
        sizes = {(b.width // scale, b.height // scale) for _, _, b in x_windows()}
        sizes -= {surface.box[2:], (1, 1)}
        line = list(node.ancestors())[:-1]
        surface = next((above for above in reversed(line) if above.box[2:] in sizes), surface)
        # Each position is reported without the padding of the widgets around it.
        for above in line[:line.index(surface) + 1] if line else []:
            left, top = padding(above)
            x, y = x + left, y + top
    window = x_window(surface, scale)
    if not window:
        return None
    outer, inner = window[1], surface.box
    return Box(outer.x + (outer.width - inner.width * scale) // 2 + (x - inner.x) * scale,
               outer.y + (outer.height - inner.height * scale) // 2 + (y - inner.y) * scale,
               box.width * scale, box.height * scale)
