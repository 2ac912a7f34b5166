"""The help, which F1 opens."""

import re

from harness import WindowTest


class Help(WindowTest):
    def test_the_rules_have_diagrams_and_each_chapter_opens(self):
        app = self.start(size=(360, 640))
        app.key("F1")
        app.find(re.compile(r"^The Start\nEach side has sixteen men"))
        app.find("The man on d4 can go to c4, d5 or e4.", "image")
        for chapter, topic in [("Playing", "Practice or Rated"), ("Reviewing", "Try It Again"),
                               ("Games", "Every Game Is Kept")]:
            app.click(app.find(chapter, within=app.top()))
            app.find(topic, "label")
        app.key("Escape")
        app.wait(lambda: not app.has_dialog())

    def test_it_is_read_by_keyboard_in_the_players_language(self):
        app = self.start(language="ar")
        app.key("F1")
        app.wait(lambda: app.focused().name.startswith("البداية\n"))
        app.key("Down")
        app.wait(lambda: "يخطو الحجر" in app.focused().name)
