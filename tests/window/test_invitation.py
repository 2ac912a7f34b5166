"""The host's window, with a bare WebSocket client as the friend."""

import contextlib
import json
import re
import socket
import subprocess
import threading
from pathlib import Path
from urllib.parse import urlsplit

import websocket
from harness import BUILD, WindowTest
from harness.desktop import TIMEOUT, desktop, wait_for
from test_evening import opinions

LOOPBACK = {"invitation-address": "127.0.0.1", "game-first-name": "Ayşe"}


class Friend:
    def __init__(self, test, link, name="Nour"):
        parts = urlsplit(link)
        assert parts.hostname == "127.0.0.1"
        self.socket = websocket.create_connection(
            "ws" + link.removeprefix("http"), socket=socket.create_connection(
                (parts.hostname, parts.port), TIMEOUT))
        self.test = test
        test.addCleanup(self.socket.shutdown)
        self.heard = []
        threading.Thread(target=self.listen, daemon=True).start()
        if name:
            self.send(type="hello", version=1, seat="5e" * 16, name=name)
        self.expect()

    def listen(self):
        """On a thread, so that the host's pings are answered whatever the test is doing."""
        with contextlib.suppress(OSError, websocket.WebSocketException):
            while text := self.socket.recv():
                self.heard.append(json.loads(text))

    @property
    def state(self):
        self.test.assertEqual([each for each in self.heard if each["type"] == "error"], [])
        return next((each for each in reversed(self.heard) if each["type"] == "state"), None)

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def say(self, **message):
        self.send(at=self.state["at"], **message)

    def expect(self, **wanted):
        wait_for(lambda: self.state and wanted.items() <= self.state.items(), f"{wanted}")


def listening_ports(app):
    folder = Path(f"/proc/{app.process.pid}")
    own = {str(link.resolve().name) for link in (folder / "fd").iterdir()}
    rows = [line.split() for table in ("tcp", "tcp6") if (folder / "net" / table).exists()
            for line in (folder / "net" / table).read_text().splitlines()[1:]]
    return [int(row[1].split(":")[1], 16) for row in rows
            if row[3] == "0A" and f"socket:[{row[9]}]" in own]


def copied_link(app, action="win.copy-invitation"):
    app.set_clipboard("nothing")
    app.action(action)
    return app.wait(lambda: re.fullmatch(r"http://.*", app.clipboard()), "a link")[0]


def makes_qr_codes():
    dependencies = json.loads((BUILD / "meson-info/intro-dependencies.json").read_text())
    return any(dependency["name"] == "libqrencode" for dependency in dependencies)


def scan(app):
    app.screenshot(picture := app.home / "invitation.png")
    return subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", picture], text=True,
                          capture_output=True).stdout.strip()


class InvitationTest(WindowTest):
    def test_an_evening_with_a_friend(self):
        app = self.start(settings=LOOPBACK)
        self.assertEqual(listening_ports(app), [])
        app.action("win.invite")
        link = copied_link(app)
        self.assertEqual(listening_ports(app), [urlsplit(link).port])
        app.find(link, "label")
        app.find_text("not encrypted")
        if makes_qr_codes():
            app.wait(lambda: scan(app) == link, "the QR code")

        friend = Friend(self, link)
        app.wait(lambda: not app.has_dialog(), "the invitation to go")
        app.find("Nour", "label")
        app.find("Connected", "label")
        app.move("e3-e4")
        friend.expect(moves=["e3-e4"])
        Friend(self, copied_link(app, "win.copy-watching"), name=None).expect(moves=["e3-e4"])

        # The game goes on behind another page, and behind other windows.
        app.action("win.show-page", "'games'")
        app.find("Table open · Your friend is here · 1 watching")
        app.xdotool("windowminimize", "--sync", window := app.x_window()[0])
        app.wait(lambda: "active" not in app.window.seen_states, "the window to be left")
        friend.say(type="move", move="a6-a5")
        app.wait(lambda: "Your friend played a6-a5" in app.announcement(), "a toast")
        app.wait(lambda: "Nour: Your friend played a6-a5" in desktop().notifications.read_text(),
                 "a notification")
        app.xdotool("windowactivate", "--sync", window)
        app.action("win.show-page", "'play'")
        app.wait_square("a5", "black man")
        app.key("ctrl+e", "ctrl+l", "ctrl+h", "ctrl+r")
        friend.expect(turn="white")
        friend.say(type="offer", kind="take-back")
        app.find("Nour asks to take a move back", "label")
        self.assertEqual(opinions(app), [])
        app.click("Accept", "button")
        friend.expect(moves=["e3-e4"])

        app.wait(lambda: app.query("SELECT plies FROM games") == [(1,)], "the save")
        app.restart(kill=True)
        app.find("Table open · Your friend is away", "label")
        friend = Friend(self, link)
        friend.say(type="move", move="h6-h5")
        app.wait_square("h5", "black man")
        friend.send(type="resign", game=friend.state["game"])
        app.find("You win", "label")
        app.click("Rematch", "button")
        friend.expect(offer={"kind": "rematch", "by": "white"})
        friend.say(type="answer", kind="rematch", accept=True)
        friend.expect(you="white")
        app.find("Score of Ayşe: 1")
        friend.say(type="move", move="d3-d4")
        app.wait_square("d4", "white man")

        app.click("Invitation", "button")
        app.click("Close Table", "button")
        app.find("Close the Table?")
        app.click("Close Table", "button")
        app.wait(lambda: {"type": "closed"} in friend.heard, "the friend to be told")
        app.wait(lambda: not listening_ports(app), "the port to close")
        app.wait_gone("Dama is listening on the network")
        self.assertEqual(opinions(app), [])
        app.click("Invite Again", "button")
        self.assertNotEqual(again := copied_link(app), link)
        Friend(self, again).expect(moves=["d3-d4"], you="white")
        app.wait(lambda: not app.has_dialog(), "the invitation to go")
        app.quit()
