#include "learn/lessons.h"

#include "base/i18n.h"

/* Translators: the lessons. Keep the names of squares, such as e3, as they are. */
static const DamaLesson lessons[] = {
    {"moving",
     N_("Moving"),
     {{N_("A man steps one square, and never diagonally. Move the man on e3 forward to e4."),
       "W:Wa2-h3:Ba6-h7", "e3-e4"},
      {N_("A man can also step sideways, but never backward. Move the man on d4 to c4."),
       "W:Wa2,d4:Ba7,h7", "d4-c4"}}},
    {"capturing",
     N_("Capturing"),
     {{N_("A man captures by jumping over a neighbour, forward or sideways, to the empty square "
          "behind it. Capture the man on d5."),
       "W:Wa2,d4:Bd5,a7,h7", "d4xd6"},
      {N_("A piece goes on jumping while it can, and may turn between jumps. Capture three men in "
          "one move."),
       "W:Wc3,h2:Bc4,d5,e6,a7,h7", "c3xc5xe5xe7"}}},
    {"must-capture",
     N_("You Must Capture"),
     {{N_("If you can capture, you must. The piece that has to is marked. Try another man first, "
          "then capture."),
       "W:Wb3,e3,g3:Be4,a7,h7", "e3xe5"},
      {N_("This holds even when it costs you a piece. Capture, and see what Black does."),
       "W:Wa2,b2,d3:Bd4,d6,d7,h7", "d3xd5 d6xd4"}}},
    {"greatest-capture",
     N_("The Greatest Capture"),
     {{N_("You must take as many pieces as you can, and a king counts as one. Find the greatest "
          "capture."),
       "W:Wa3,g3:BKa4,g4,g6,c7", "g3xg5xg7"},
      {N_("Between equal captures, you choose. Take the more valuable piece."),
       "W:Wa3,g3:BKa4,g4,d7", "a3xa5", .wrong = N_("That is allowed, but a king is worth more.")}}},
    {"king",
     N_("The King"),
     {{N_("A king slides any distance in a straight line, backward too. Move the king to d1."),
       "W:WKd7,h2:Ba6,g6", "d7-d1"},
      {N_("A king captures from afar, and lands on any empty square behind the piece. Capture, "
          "and land on a6."),
       "W:WKa1,h2:Ba3,g7,h7", "a1xa6"},
      {N_("If the king can capture again from one of those squares, it must land there. Capture "
          "two men."),
       "W:WKa1,h2:Ba3,g6,d3", "a1xa6xh6"}}},
    {"no-turning-back",
     N_("No Turning Back"),
     {{N_("Between jumps, a piece may not turn straight back. So this king can take only one of "
          "the two men. Take either."),
       "W:WKd4,h1:Bb4,f4", "d4xa4", .any_move = true},
      {N_("Turning left or right is allowed. Capture two men."), "W:WKd4,h1:Bb4,f4,g7",
       "d4xg4xg8"}}},
    {"pieces-leave",
     N_("Pieces Leave at Once"),
     {{N_("Each piece leaves the board as it is jumped, which can open a line. Capture four men, "
          "passing c4 twice."),
       "W:WKa4,h2:Bc4,e5,d6,c2,h7", "a4xe4xe6xc6xc1"},
      {N_("The square that the king left is empty too. Capture four pieces and return to a1."),
       "W:WKa1,h2:Ba3,b4,c3,Kb1,h7", "a1xa4xc4xc1xa1"}}},
    {"crowning",
     N_("Crowning"),
     {{N_("A man that reaches the far rank becomes a king. Move the man on d7 to d8."),
       "W:Wa2,d7:Bh5,h6", "d7-d8"},
      {N_("In casual rules, a man that jumps onto the far rank is a king at once, and captures on "
          "as one. Take two pieces."),
       "W:Wa2,d6:Bh5,d7,Kb8", "d6xd8xa8"},
      {N_("In tournament rules, it stays a man until the move ends, so the black king is out of "
          "reach. Capture again."),
       "W:Wa2,d6:Bh5,d7,Kb8", "d6xd8", .rules = DAMA_RULES_TOURNAMENT}}},
    {"winning",
     N_("Winning"),
     {{N_("You win by capturing all of the other side’s pieces. Finish the game."),
       "W:Wa2,d3:Bd4,e5", "d3xd5xf5"},
      {N_("You also win when the other side cannot move. Leave the black man no move."),
       "W:WKa1,b2,a3,Kc5:Ba2", "c5-c2",
       .wrong = N_("The black man can still jump to c2. Fill that square.")}}},
    {"draws",
     N_("Draws"),
     {{N_("One piece each is a draw at once, even a man against a king. Capture to save the game."),
       "W:Wd4:Bd5,Kh8", "d4xd6"},
      {N_("The same position for the third time is a draw too. Move the king to b1 and back, "
          "twice."),
       "W:WKa1:BKh8,Kf7", "a1-b1 h8-g8 b1-a1 g8-h8 a1-b1 h8-g8 b1-a1 g8-h8"}}},
    {"sacrifice",
     N_("A First Sacrifice"),
     {{N_("Your opponent must capture too, so you can lure a piece where you want it. Give one "
          "man, then take three."),
       "W:We2,e3,e4:Bd5,f5,e6,g6,a7", "e4-e5 e6xe4 e3xe5xg5xg7",
       .wrong = N_("That forces nothing. Step right in front of the man on e6.")}}},
};

const DamaLesson *dama_lessons(size_t *count) {
  *count = G_N_ELEMENTS(lessons);
  return lessons;
}

const DamaLesson *dama_lesson_find(const char *id) {
  for (size_t i = 0; i < G_N_ELEMENTS(lessons); i++)
    if (g_str_equal(lessons[i].id, id))
      return &lessons[i];
  return NULL;
}

const DamaLesson *dama_lesson_after(const DamaLesson *self) {
  return self + 1 < lessons + G_N_ELEMENTS(lessons) ? self + 1 : NULL;
}

uint32_t dama_lesson_step_count(const DamaLesson *self) {
  uint32_t count = 0;
  while (count < DAMA_LESSON_MAX_STEPS && self->steps[count].task)
    count++;
  return count;
}

DamaPuzzle dama_lesson_step_puzzle(const DamaLessonStep *step) {
  DamaPuzzle puzzle = {0};
  const bool readable = dama_fen_parse(step->fen, step->rules, &puzzle.position, NULL);
  g_assert(readable);
  DamaPosition position = puzzle.position;
  g_auto(GStrv) moves = g_strsplit(step->line, " ", -1);
  for (; moves[puzzle.length]; puzzle.length++) {
    DamaMove *move = &puzzle.moves[puzzle.length];
    const size_t meanings = dama_move_find(&position, moves[puzzle.length], move);
    g_assert(meanings == 1);
    position = dama_play(&position, *move);
  }
  return puzzle;
}
