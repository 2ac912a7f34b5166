"""A tournament, from its file to its cross-table and out again."""

import re

from harness import WindowTest

CUP = """
[White "Işık"] [Black "<b>&Veli"] 1. a3-a4 h6-h5 1-0
[White "<b>&Veli"] [Black "Isik"] 1. b3-b4 1/2-1/2
[White "Νίκος"] [Black "Işık"] 1. c3-c4 *
"""


class Collections(WindowTest):
    def test_a_tournament(self):
        app = self.prepare()
        app.cli("import", "-", stdin='[White "Gül"] [Black "Νίκος"] 1. h3-h4 1-0')
        (app.home / "cup.pdn").write_text(CUP, "utf-8")
        app.start()
        app.action("win.show-page", "'games'")
        app.choose("Collection: All Games", "New Collection…")
        app.fill("Name", "Cup <1>")
        app.key("Return")
        app.find("Empty Collection")
        app.click("Import Games…", "button")
        app.choose_file(app.home / "cup.pdn")
        app.find("3 games put in the collection")
        # One of these rows was used before, for another game.
        app.wait(lambda: ["sensitive" in star.seen_states
                          for star in app.find_all("Add Star")] == [True] * 3, "three stars")

        app.click("Cross-Table")
        app.find("Isik against <b>&Veli: 0 won, 1 drawn, 0 lost")
        app.choose("Collection Options", "Rename a Player…")
        app.click("Isik")
        app.fill("New name for Isik", "Işık")
        app.find_text("the two become one player")
        app.click("Rename", "button")
        app.find("Rank 1: Işık. Points: 1.5. Games: 2. Tie-break: 0.75.")
        app.click("Işık against <b>&Veli: 1 won, 1 drawn, 0 lost")
        app.find(re.compile("^2 games · Işık – "), "label")

        app.choose("Collection Options", "Delete Collection")
        app.find("4 games", "label")
        app.click("Gül – Νίκος", "label", button=3)
        app.find("Add to Collection…")
        app.key("Escape", "ctrl+z")
        app.find("Collection: Cup <1>")

        app.choose("Collection: Cup <1>", "All Games")
        app.click("Gül – Νίκος", "label")
        app.wait_square("h4", "white man")
        app.action("win.add-to-collection")
        app.click("Cup <1>", "check box")
        app.find("4 games", "label")
        app.click("Done")
        app.quit()
        exported = app.cli("export", "--collection", "Cup <1>")
        self.assertEqual(re.findall(r'\[Black "(.*)"\]', exported),
                         ["Νίκος", "<b>&Veli", "Işık", "Işık"])

    def test_the_wheel_scrolls_a_long_cross_table(self):
        app = self.prepare(size=(800, 500))
        app.cli("import", "--collection", "Open", "-", stdin="".join(
            f'[White "P{n}"] [Black "P{n + 1}"] 1. a3-a4 1-0\n' for n in range(16)))
        app.start()
        app.action("win.show-page", "'games'")
        app.choose("Collection: All Games", "Open")
        app.click("Cross-Table")
        cell = app.find(re.compile("^P0 against P1:"))
        app.hover(cell)
        top = cell.box.y
        app.xdotool("click", 5)
        app.wait(lambda: cell.box.y < top, "the table to scroll")
