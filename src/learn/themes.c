#include "learn/themes.h"

#include "base/i18n.h"
#include "review/trade.h"
#include "rules/generator.h"

enum { LONG_SACRIFICES = 4 };

/* Translators: the themes of puzzles, each with a title and a description. */
static const struct {
  const char *word;
  const char *title;
  const char *description;
} names[DAMA_PUZZLE_THEMES] = {
    {"one-sacrifice", N_("One Sacrifice"), N_("Give once, and take more")},
    {"combination", N_("Short Combinations"), N_("Two or three sacrifices in a row")},
    {"long-combination", N_("Long Combinations"), N_("Four sacrifices or more")},
    {"open-line", N_("Open a Line"), N_("Clear pieces out of your king’s way")},
    {"greatest-capture", N_("Force the Greatest Capture"),
     N_("Your opponent must take the most pieces")},
    {"crown", N_("Break Through to Crown"), N_("Make a king, and keep it")},
    {"trap-king", N_("Trap a King"), N_("Lure a king to where you can take it")},
    {"king-sacrifice", N_("Sacrifice a King"), N_("Give up your strongest piece")},
    {"quiet-move", N_("A Quiet First Move"), N_("Prepare a threat that cannot be met")},
    {"defence", N_("Find the Defence"), N_("See the threat, and stop it")},
    {"ending", N_("Win the Ending"), N_("Few pieces, and one way to win")},
};

const char *dama_theme_word(DamaPuzzleTheme theme) {
  return names[theme].word;
}

bool dama_theme_parse(const char *word, DamaPuzzleTheme *theme) {
  for (DamaPuzzleTheme each = 0; each < DAMA_PUZZLE_THEMES; each++)
    if (g_str_equal(word, names[each].word)) {
      *theme = each;
      return true;
    }
  return false;
}

const char *dama_theme_title(DamaPuzzleTheme theme) {
  return _(names[theme].title);
}

const char *dama_theme_description(DamaPuzzleTheme theme) {
  return _(names[theme].description);
}

/* The squares strictly between two of one rank or file. */
static DamaBitboard between(DamaSquare a, DamaSquare b) {
  const int32_t step = dama_square_rank(a) == dama_square_rank(b) ? 1 : 8;
  DamaBitboard squares = 0;
  for (int32_t square = MIN(a, b) + step; square < MAX(a, b); square += step)
    squares |= dama_bit(square);
  return squares;
}

/* Whether the capture reaches a piece across one of `cleared`, or across one that it has itself
 * cleared. Only a king can. */
static bool crosses(const DamaPosition *position, DamaMove move, DamaBitboard cleared) {
  const DamaRoute route = dama_route(position, move);
  for (uint8_t leg = 0; leg < route.length; leg++)
    if (between(dama_route_square(&route, leg), route.victims[leg]) &
        (cleared | dama_route_taken(&route, leg)))
      return true;
  return false;
}

static bool forbids_smaller_capture(const DamaPosition *position) {
  DamaBitboard capturers = dama_capturers(dama_board_of(position));
  DAMA_LEGAL_MOVES(legal, position);
  for (size_t i = 0; i < legal.count; i++)
    capturers &= ~dama_bit(dama_move_orient(legal.moves[i], position->turn).from);
  return capturers != 0;
}

static DamaThemes theme_if(DamaPuzzleTheme theme, bool holds) {
  return holds ? dama_theme_bit(theme) : 0;
}

DamaThemes dama_themes_of_line(const DamaPosition *start, const DamaMove *moves, uint32_t length) {
  DamaThemes themes = 0;
  DamaPosition position = *start;
  DamaBitboard cleared = 0; /* by captures, of pieces that stood there at the start */
  DamaBitboard crowned = 0; /* the solver's new kings */
  uint32_t sacrifices = 0;
  for (uint32_t ply = 0; ply < length; ply++) {
    const DamaMove move = moves[ply];
    const bool takes_king = (move.captured & position.kings) != 0;
    if (ply % 2 == 0) {
      themes |= theme_if(DAMA_THEME_TRAP_KING, takes_king) |
                theme_if(DAMA_THEME_OPEN_LINE, move.captured && crosses(&position, move, cleared));
      if (move.crowns || crowned & dama_bit(move.from))
        crowned = (crowned & ~dama_bit(move.from)) | dama_bit(move.to);
    } else if (move.captured) {
      sacrifices++;
      themes |= theme_if(DAMA_THEME_KING_SACRIFICE, takes_king) |
                theme_if(DAMA_THEME_GREATEST_CAPTURE, forbids_smaller_capture(&position));
      crowned &= ~move.captured;
    } else if (ply == 1) {
      themes |= theme_if(DAMA_THEME_QUIET_MOVE, !moves[0].captured && !moves[0].crowns);
    }
    cleared |= move.captured & dama_position_occupied(start);
    position = dama_play(&position, move);
  }
  return themes | theme_if(DAMA_THEME_CROWN, crowned != 0) |
         theme_if(DAMA_THEME_ONE_SACRIFICE, sacrifices == 1) |
         theme_if(DAMA_THEME_COMBINATION, sacrifices > 1 && sacrifices < LONG_SACRIFICES) |
         theme_if(DAMA_THEME_LONG_COMBINATION, sacrifices >= LONG_SACRIFICES);
}

/* The most telling of its themes. */
static DamaPuzzleTheme theme_of_combination(const DamaPosition *start, const DamaMove *moves,
                                            uint32_t count) {
  const uint32_t length = dama_combination_length(start, moves, count);
  const DamaThemes themes = dama_themes_of_line(start, moves, length);
  return themes ? (DamaPuzzleTheme)g_bit_nth_msf(themes, -1) : DAMA_THEME_ONE_SACRIFICE;
}

DamaPuzzleTheme dama_theme_of_mistake(const DamaPosition *before, const DamaVerdict *verdict) {
  const DamaLine *played = &verdict->played;
  const DamaPosition after = dama_play(before, played->moves[0]);
  const bool few = dama_count(dama_position_occupied(before)) <= DAMA_ENDING_PUZZLE_PIECES;
  switch (verdict->kind) {
  case DAMA_MISTAKE_ALLOWS_COMBINATION:
    return theme_of_combination(&after, played->moves + 1, played->length - 1);
  case DAMA_MISTAKE_MISSES_COMBINATION:
  case DAMA_MISTAKE_MISSES_EXCHANGE:
  case DAMA_MISTAKE_MISSES_WIN:
    return few ? DAMA_THEME_ENDING
               : theme_of_combination(before, verdict->best.moves, verdict->best.length);
  case DAMA_MISTAKE_SPOILS_ENDING:
  case DAMA_MISTAKE_REPETITION:
    return DAMA_THEME_ENDING;
  case DAMA_MISTAKE_LETS_THROUGH:
  case DAMA_MISTAKE_OPENS_BACK_RANK:
  case DAMA_MISTAKE_RUNAWAY:
  case DAMA_MISTAKE_MISSES_CROWNING:
    return DAMA_THEME_CROWN;
  case DAMA_MISTAKE_MISSES_ADVANCE:
    return DAMA_THEME_QUIET_MOVE;
  default:
    return few ? DAMA_THEME_ENDING : DAMA_THEME_DEFENCE;
  }
}
