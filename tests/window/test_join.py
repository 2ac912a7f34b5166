"""Two Damas, side by side, play each other."""

from harness import WindowTest
from harness.desktop import desktop
from test_evening import opinions
from test_invitation import LOOPBACK, copied_link

# Windows are told apart by their sizes.
HOST_SIZE, GUEST_SIZE = (1100, 760), (900, 680)


def turn_to(app):
    app.xdotool("windowactivate", "--sync", app.x_window()[0])
    app.wait_for_focus()
    return app


def play(mover, other, move, piece):
    turn_to(mover).move(move)
    other.wait_square(move[-2:], piece)


def saved(app):
    return app.query("SELECT white, black, plies, result FROM games ORDER BY id")


class JoinTest(WindowTest):
    def test_two_damas_keep_the_same_game(self):
        host = self.start(settings={**LOOPBACK, "game-side": "white"}, size=HOST_SIZE)
        host.action("win.invite")
        link = copied_link(host)
        # On the same bus, a second Dama would hand over to the first.
        guest = self.start(size=GUEST_SIZE, env={
            "DBUS_SESSION_BUS_ADDRESS": desktop().start_bus("guest")})

        guest.choose("Main Menu", "Join a Friend’s Game…")
        guest.fill("Link", link[:-5])
        guest.click("Join", "button")
        guest.find_text("A part of the link is missing")
        guest.fill("Your name", "Deniz")
        guest.fill("Link", f"Come and play: {link[:40]} {link[40:]}. Ready?")
        guest.key("Return")
        guest.wait(lambda: not guest.has_dialog(), "the game")
        guest.find("Ayşe", "label")
        host.wait(lambda: not host.has_dialog(), "the invitation to go")
        host.find("Deniz", "label")

        play(host, guest, "e3-e4", "white man")
        play(guest, host, "e6-e5", "black man")
        guest.key("ctrl+e", "ctrl+l", "ctrl+h", "ctrl+r")
        play(host, guest, "e4xe6xe8", "white king")
        self.assertEqual(opinions(guest), [])

        # The guest's move waits for a host that was killed.
        host.wait(lambda: [row[2] for row in saved(host)] == [3], "the host's save")
        host.kill()
        guest.find_text("Your friend is away")
        turn_to(guest).move("a6-a5")
        host.start()
        host.wait_square("a5", "black man")

        guest.wait(lambda: [row[2] for row in saved(guest)] == [4], "the guest's save")
        guest.restart(link, kill=True)
        guest.wait_square("a5", "black man")
        guest.wait(lambda: not guest.has_dialog(), "the game")
        host.find_text("Your friend is here")
        host.action("win.resign")
        guest.find("You win", "label")

        turn_to(guest).click("Rematch", "button")
        host.action("win.accept-draw")
        guest.find("Score of Deniz: 1")
        play(guest, host, "d3-d4", "white man")
        for app in host, guest:
            games = [("Ayşe", "Deniz", 4, 2), ("Deniz", "Ayşe", 1, 0)]
            app.wait(lambda: saved(app) == games, "both games")
            pdn = app.cli("export")
            self.assertIn("1. e3-e4 e6-e5 2. e4xe6xe8 a6-a5 0-1", pdn)
            self.assertNotIn(link[-32:], pdn)

        turn_to(host).set_clipboard(link)
        host.key("ctrl+v")
        host.find_text("This is your own invitation")
        guest.quit()
