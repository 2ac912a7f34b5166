"""Retakes the pictures of the manual and the metainfo: screenshots.py FOLDER."""

import sys
from pathlib import Path

from harness import App
from harness.desktop import desktop
from tour import Tour

SCENES = ("play", "review", "games", "statistics", "learn", "puzzle")


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    with App(size=(1040, 740), settings={"learn-pointer-seen": True}) as app:
        tour = Tour(app)
        for walk in tour.library, tour.play, tour.learn, tour.review:
            for scene in walk():
                if scene not in SCENES:
                    continue
                app.xdotool("mousemove", 0, 0)
                app.wait_gone("Dismiss", "button")  # toasts
                picture = folder / f"{scene}.png"
                app.screenshot(picture)
                desktop().run("mogrify", "-strip", "-quality", "95", picture)
                print(picture)


if __name__ == "__main__":
    main()
