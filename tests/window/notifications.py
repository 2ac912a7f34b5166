"""The desktop's notification server. It adds each title and body to the file named."""

import sys
from typing import Any

from gi.repository import Gio, GLib

NAME = "org.freedesktop.Notifications"
ARGUMENTS = "".join(f'<arg type="{kind}"/>' for kind in "s u s s s as a{sv} i".split())
INTERFACE = f"""<node><interface name="{NAME}">
<method name="Notify">{ARGUMENTS}<arg type="u" direction="out"/></method></interface></node>"""


def notify(*arguments: Any) -> None:
    parameters, invocation = arguments[-2:]
    with open(sys.argv[1], "a", encoding="utf-8") as shown:
        print(parameters[3], parameters[4], sep=": ", file=shown)
    invocation.return_value(GLib.Variant("(u)", (1,)))


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object("/org/freedesktop/Notifications",
                    Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], notify)
Gio.bus_own_name_on_connection(bus, NAME, 0)
GLib.MainLoop().run()
