/* A program written against the headers of libdama-rules 1.0, linked to today's shared library. It
 * compiles only if every type, value and layout that such a program has built in still holds. */
#include "rules/rules.h"

#include <glib.h>

#define VALUE(expression, released) _Static_assert((expression) == (released), #expression)

VALUE(DAMA_SQUARES, 64);
VALUE(DAMA_NO_SQUARE, 64);
VALUE(DAMA_MAX_PIECES, 16);
VALUE(DAMA_WHITE, 0);
VALUE(DAMA_BLACK, 1);
VALUE(DAMA_RULES_CASUAL, 0);
VALUE(DAMA_RULES_TOURNAMENT, 1);
VALUE(DAMA_INLINE_MOVES, 128);
VALUE(DAMA_FEN_SIZE, 160);
VALUE(DAMA_FEN_MAX_INPUT, 4096);
VALUE(DAMA_FEN_OK, 0);
VALUE(DAMA_FEN_EMPTY, 1);
VALUE(DAMA_FEN_TOO_LONG, 2);
VALUE(DAMA_FEN_BAD_TURN, 3);
VALUE(DAMA_FEN_BAD_SIDE, 4);
VALUE(DAMA_FEN_SIDE_TWICE, 5);
VALUE(DAMA_FEN_SIDE_MISSING, 6);
VALUE(DAMA_FEN_BAD_SQUARE, 7);
VALUE(DAMA_FEN_SQUARE_TWICE, 8);
VALUE(DAMA_FEN_TOO_MANY_PIECES, 9);
VALUE(DAMA_FEN_UNCROWNED_MAN, 10);
VALUE(DAMA_FEN_NO_PIECES, 11);
VALUE(DAMA_SQUARE_TEXT_SIZE, 3);
VALUE(DAMA_MOVE_TEXT_SIZE, 56);
VALUE(DAMA_OUTCOME_NONE, 0);
VALUE(DAMA_OUTCOME_NO_PIECES, 1);
VALUE(DAMA_OUTCOME_ONE_EACH, 2);
VALUE(DAMA_OUTCOME_BLOCKED, 3);
VALUE(DAMA_OUTCOME_REPETITION, 4);

#if UINTPTR_MAX == UINT64_MAX
VALUE(sizeof(DamaSquare), 1);
VALUE(sizeof(DamaBitboard), 8);
VALUE(sizeof(DamaPosition), 32);
VALUE(sizeof(DamaMove), 16);
VALUE(sizeof(DamaMoveList), 2072);
VALUE(sizeof(DamaFenError), 32);
VALUE(sizeof(DamaRoute), 34);
VALUE(offsetof(DamaPosition, pieces), 0);
VALUE(offsetof(DamaPosition, kings), 16);
VALUE(offsetof(DamaPosition, turn), 24);
VALUE(offsetof(DamaPosition, rules), 28);
VALUE(offsetof(DamaMove, captured), 0);
VALUE(offsetof(DamaMove, from), 8);
VALUE(offsetof(DamaMove, to), 9);
VALUE(offsetof(DamaMove, crowns), 10);
VALUE(offsetof(DamaMoveList, moves), 0);
VALUE(offsetof(DamaMoveList, count), 8);
VALUE(offsetof(DamaMoveList, capacity), 16);
VALUE(offsetof(DamaMoveList, storage), 24);
VALUE(offsetof(DamaFenError, fault), 0);
VALUE(offsetof(DamaFenError, offset), 8);
VALUE(offsetof(DamaFenError, length), 16);
VALUE(offsetof(DamaFenError, square), 24);
VALUE(offsetof(DamaFenError, side), 28);
VALUE(offsetof(DamaRoute, from), 0);
VALUE(offsetof(DamaRoute, length), 1);
VALUE(offsetof(DamaRoute, landings), 2);
VALUE(offsetof(DamaRoute, victims), 18);
#endif

typedef void (*Function)(void);

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in brackets */
#define FUNCTION(name, result, ...) _Generic(&(name), result(*)(__VA_ARGS__) : (Function)(name))

static void test_symbols(void) {
  /* Volatile, so that the linker must find each. */
  static const volatile Function functions[] = {
      FUNCTION(dama_square, DamaSquare, int32_t, int32_t),
      FUNCTION(dama_square_file, int32_t, DamaSquare),
      FUNCTION(dama_square_rank, int32_t, DamaSquare),
      FUNCTION(dama_bit, DamaBitboard, DamaSquare),
      FUNCTION(dama_count, int32_t, DamaBitboard),
      FUNCTION(dama_first_square, DamaSquare, DamaBitboard),
      FUNCTION(dama_opponent, DamaSide, DamaSide),
      FUNCTION(dama_far_rank, DamaBitboard, DamaSide),
      FUNCTION(dama_position_occupied, DamaBitboard, const DamaPosition *),
      FUNCTION(dama_position_start, DamaPosition, DamaRules),
      FUNCTION(dama_position_equal, bool, const DamaPosition *, const DamaPosition *),
      FUNCTION(dama_position_hash, uint64_t, const DamaPosition *),
      FUNCTION(dama_position_mirror, DamaPosition, const DamaPosition *),
      FUNCTION(dama_position_swap_sides, DamaPosition, const DamaPosition *),
      FUNCTION(dama_rules_name, const char *, DamaRules),
      FUNCTION(dama_rules_parse, bool, const char *, DamaRules *),
      FUNCTION(dama_moves, void, const DamaPosition *, DamaMoveList *),
      FUNCTION(dama_move_list_clear, void, DamaMoveList *),
      FUNCTION(dama_move_equal, bool, DamaMove, DamaMove),
      FUNCTION(dama_move_complete, bool, const DamaPosition *, DamaMove *),
      FUNCTION(dama_play, DamaPosition, const DamaPosition *, DamaMove),
      FUNCTION(dama_move_is_progress, bool, const DamaPosition *, DamaMove),
      FUNCTION(dama_perft, uint64_t, const DamaPosition *, uint32_t),
      FUNCTION(dama_fen_parse, bool, const char *, DamaRules, DamaPosition *, DamaFenError *),
      FUNCTION(dama_position_validate, bool, const DamaPosition *, DamaFenError *),
      FUNCTION(dama_fen_format, char *, const DamaPosition *, char *),
      FUNCTION(dama_square_format, char *, DamaSquare, char *),
      FUNCTION(dama_move_format, char *, const DamaPosition *, DamaMove, char *),
      FUNCTION(dama_square_parse, DamaSquare, const char *),
      FUNCTION(dama_move_parse, bool, const DamaPosition *, const char *, DamaMoveList *),
      FUNCTION(dama_move_find, size_t, const DamaPosition *, const char *, DamaMove *),
      FUNCTION(dama_outcome, DamaOutcome, const DamaPosition *, size_t, DamaSide *),
      FUNCTION(dama_route, DamaRoute, const DamaPosition *, DamaMove),
      FUNCTION(dama_routes_foreach, bool, const DamaPosition *, DamaMove, DamaRouteFunc, void *),
      FUNCTION(dama_route_exists, bool, const DamaPosition *, DamaMove, const DamaSquare *, size_t),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
    g_assert_true(functions[i] != NULL);
}

static void test_values(void) {
  DamaPosition position;
  char text[DAMA_FEN_SIZE];
  g_assert_true(dama_fen_parse("W:Wa2,d6:Bh5,d7,Kb8", DAMA_RULES_CASUAL, &position, NULL));
  g_assert_cmphex(dama_position_hash(&position), ==, UINT64_C(0x17661b9e34eb176b));
  DAMA_LEGAL_MOVES(legal, &position);
  g_assert_cmpuint(legal.count, ==, 1);
  g_assert_cmpstr(dama_move_format(&position, legal.moves[0], text), ==, "d6xd8xa8");
  position = dama_play(&position, legal.moves[0]);
  g_assert_cmpstr(dama_fen_format(&position, text), ==, "B:Wa2,Ka8:Bh5");
  g_assert_cmpstr(dama_rules_name(DAMA_RULES_TOURNAMENT), ==, "tournament");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/released/symbols", test_symbols);
  g_test_add_func("/released/values", test_values);
  return g_test_run();
}
