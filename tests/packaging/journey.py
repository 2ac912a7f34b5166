"""What a newcomer does first with an installed copy."""

import re


def play_and_resume(app):
    """Plays a move and gets the reply, restarts, and finds the game as it was."""
    start = app.wait(lambda: app.board(), "the board")
    app.move("a3-a4")
    app.wait_square("a4", "white man")
    app.wait(lambda: any(holds != start[square] for square, holds in app.board().items()
                         if square[1] in "67"), "the computer's reply")
    position = {square: holds.split(",")[0] for square, holds in app.board().items()}
    app.restart()
    for square, holds in position.items():
        app.wait_square(square, holds)
    app.find(re.compile("a3-a4"))
