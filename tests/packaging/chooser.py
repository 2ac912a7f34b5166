"""The desktop's part of the file chooser portal. It answers with the URI in the file named."""

import sys
from pathlib import Path

from gi.repository import Gio, GLib

ARGUMENTS = "".join(f'<arg type="{kind}"/>' for kind in ("o", "s", "s", "s", "a{sv}")) + \
    '<arg type="u" direction="out"/><arg type="a{sv}" direction="out"/>'
INTERFACE = f"""<node><interface name="org.freedesktop.impl.portal.FileChooser">
<method name="OpenFile">{ARGUMENTS}</method><method name="SaveFile">{ARGUMENTS}</method>
</interface></node>"""


def answer(*arguments):
    uris = GLib.Variant("as", [Path(sys.argv[1]).read_text()])
    arguments[-1].return_value(GLib.Variant("(ua{sv})", (0, {"uris": uris})))


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object("/org/freedesktop/portal/desktop",
                    Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], answer)
Gio.bus_own_name_on_connection(bus, "org.freedesktop.impl.portal.desktop.test", 0)
GLib.MainLoop().run()
