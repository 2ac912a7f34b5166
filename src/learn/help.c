#include "learn/help.h"

#include "base/i18n.h"

/* Translators: the help. Keep the names of squares, and name buttons as the window does. */
static const DamaHelpChapter chapters[] = {
    {N_("Rules"),
     "dama-learn-page-symbolic",
     {{N_("The Start"),
       N_("Each side has sixteen men, and White moves first. All 64 squares are used, and nothing "
          "ever moves diagonally."),
       "W:Wa2-h3:Ba6-h7", "", N_("White stands on ranks 2 and 3, Black on ranks 6 and 7.")},
      {N_("Moving"), N_("A man steps one square forward, left or right. It never goes backward."),
       "W:Wd4:Ba7,h7", "d4-c4 d4-d5 d4-e4", N_("The man on d4 can go to c4, d5 or e4.")},
      {N_("Capturing"),
       N_("A man captures by jumping over a neighbour, forward or sideways, to the empty square "
          "behind it. It goes on jumping while it can. Each piece leaves the board as it is "
          "jumped."),
       "W:Wc3,h2:Bc4,d5,e6,a7,h7", "c3xc5xe5xe7", N_("The man on c3 takes three, and ends on e7.")},
      {N_("You Must Capture"),
       N_("If you can capture, you must, and you must take as many pieces as you can. A king "
          "counts as one piece. Between equal captures, you choose."),
       "W:Wa3,g3:BKa4,g4,g6,c7", "g3xg5xg7",
       N_("White must take the two men with g3, and not the king with a3.")},
      {N_("The King"),
       N_("A king slides any distance in a straight line, backward too. It captures from afar, and "
          "lands on any empty square behind the piece. Between jumps it may turn left or right, "
          "but not straight back."),
       "W:WKa1,h2:Ba3,d5", "a1xa5xe5",
       N_("The king must land on a5, since from there it takes a second man.")},
      {N_("Crowning"),
       N_("A man that reaches the far rank becomes a king. If it jumps there, the casual rules "
          "crown it at once, and it captures on as a king. In the tournament rules it stays a man "
          "until the move ends."),
       "W:Wa2,d6:Bh5,d7,b8", "d6xd8xa8",
       N_("In the casual rules the man on d6 takes d7 and b8. In the tournament rules it stops on "
          "d8.")},
      {N_("Winning"), N_("You win when the other side has no pieces left or cannot move, and when "
                         "it resigns or runs out of time.")},
      {N_("Draws"),
       N_("A game is drawn when each side has one piece left, when a position comes up for the "
          "third time, or by agreement. The last-capture rules are the tournament rules with one "
          "difference: with one piece each, a capture that is due is made, and wins.")},
      {N_("Sacrifices"),
       N_("Since your opponent must capture too, you can give a man to lure a piece where you want "
          "it. A chain of such moves is a combination, and most games are decided by one."),
       "W:We2,e3,e4:Bd5,f5,e6,g6,a7", "e4-e5",
       N_("White steps to e5, and Black must take. Then the man on e3 takes three.")}}},
    {N_("Playing"),
     "dama-play-page-symbolic",
     {{N_("Making a Move"),
       N_("Click a piece and then where it should go, or drag it. A long capture can be entered "
          "jump by jump. If a move is refused, Dama says why.")},
      {N_("With the Keyboard"),
       N_("Ctrl+B goes to the board. The arrow keys choose a square, and Enter picks a piece up "
          "and puts it down. Ctrl+M lets you type a move, such as e3-e4.")},
      {N_("An Opponent at Your Level"),
       N_("New Game has opponents from a first game to full strength. “Match my strength” follows "
          "your results. You can also add clocks, or let one side start with fewer men.")},
      {N_("Practice or Rated"),
       N_("In a practice game you see who is ahead, hints and take-backs are free, and a coach can "
          "warn you before a blunder. A rated game shows no help until it ends, and changes your "
          "rating. If you ask for help in it, it is no longer rated.")},
      {N_("Two at One Board"),
       N_("Choose “Two players” in New Game. Rematch exchanges the colours and keeps the evening’s "
          "score. The board can turn to whoever is to move, and F9 hides everything but the board "
          "and the clocks.")},
      {N_("A Friend Elsewhere"),
       N_("Invite a Friend, in the main menu, gives you a link that opens in any browser, or in "
          "another Dama. It works on the same network or over a VPN, while Dama is open, and it is "
          "not encrypted. Nobody gets help from the computer until the game ends.")},
      {N_("Getting Better"), N_("The Learn page teaches the rules in short lessons. It also has a "
                                "daily puzzle, puzzles by theme, and a course in endings.")},
      {N_("Puzzles of Your Own"),
       N_("Keep as a Puzzle, in the game menu, has Dama check the position and put it in a set. On "
          "the Learn page a set can be solved, printed as a worksheet, or exported for your "
          "pupils.")}}},
    {N_("Reviewing"),
     "dama-hint-symbolic",
     {{N_("After a Game"), N_("Review Game opens on a summary: who stood better when, and the "
                              "moments that decided the game. Next leads you through them.")},
      {N_("Try It Again"),
       N_("At a mistake of your own, you look for a better move first. A wrong try is answered on "
          "the board. Any good move is accepted, not only the computer’s.")},
      {N_("Marks and Arrows"), N_("?! marks an inaccuracy, ? a mistake and ?? a blunder. ! is the "
                                  "only good move, and !! a combination. A green arrow shows the "
                                  "right move, and a red one the mistake or its punishment.")},
      {N_("The Graph and the Evaluation"),
       N_("The graph shows White’s winning chances, move by move; click it to go there. The "
          "evaluation counts in men: +1 means that White is about a man ahead. Accuracy is 100 for "
          "a game of best moves.")},
      {N_("Your Own Ideas"),
       N_("In a finished game, any move that you play becomes a variation, and the game itself "
          "stays as it was. Drag with the right button to draw an arrow. A line that the computer "
          "shows is saved only if you keep it.")}}},
    {N_("Games"),
     "dama-games-page-symbolic",
     {{N_("Every Game Is Kept"),
       N_("Each move is saved as you play it, so you can close Dama at any time. The Games page "
          "lists all games. Search it by name, event, result or a word of your notes, and star the "
          "games that you like.")},
      {N_("Games From Others"),
       N_("Drop a PDN file on the window, or paste a game’s moves with Ctrl+V. Such a game moves "
          "nobody’s rating, unless you say that it is yours.")},
      {N_("Games From a Score Sheet"),
       N_("Choose Enter a Game in the main menu. Move both sides on the board, or type e3e4 and a "
          "space. Forced captures are filled in, and Backspace takes a move back. Done asks for "
          "the names and the result.")},
      {N_("Correcting a Move"),
       N_("In an entered or imported game, right-click a move in the list to correct it, remove it "
          "or insert one before it. Later moves that no longer fit wait beside the board until "
          "they do. A pasted game with a bad move opens the same way: play the right move, and the "
          "rest is read on.")},
      {N_("Collections"),
       N_("A collection keeps games together, such as a tournament’s or a pupil’s. Make or choose "
          "one at the top of the Games page, and import into it, or use Add to Collection in a "
          "game’s menu. Cross-Table ranks its players, and Rename a Player mends a name in all its "
          "games.")},
      {N_("Sharing a Game"), N_("Share, in the game menu, makes a picture of the position, an "
                                "animation, a web page that replays the game, or pages to print.")},
      {N_("Profiles"), N_("If several people play here, add them under Profiles in the main menu. "
                          "Each has their own rating, statistics, lessons and puzzles.")},
      {N_("Backups"), N_("Dama keeps backups by itself. To move to another computer, back the "
                         "library up from the main menu, and restore that file there.")}}},
};

const DamaHelpChapter *dama_help_chapters(size_t *count) {
  *count = G_N_ELEMENTS(chapters);
  return chapters;
}

GArray *dama_help_diagram(const DamaHelpTopic *topic, DamaPosition *position) {
  const bool readable = dama_fen_parse(topic->fen, DAMA_RULES_CASUAL, position, NULL);
  g_assert(readable);
  GArray *routes = g_array_new(FALSE, FALSE, sizeof(DamaRoute));
  g_auto(GStrv) moves = g_strsplit(topic->moves, " ", -1);
  for (char **text = moves; *text; text++) {
    DamaMove move;
    const size_t meanings = dama_move_find(position, *text, &move);
    g_assert(meanings == 1);
    const DamaRoute route = dama_route(position, move);
    g_array_append_val(routes, route);
  }
  return routes;
}
