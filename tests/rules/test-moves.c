#include "rules/perft.h"
#include "rules/samples.h"

#include <stdlib.h>

static int compare_keys(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *list_moves(const DamaPosition *position) {
  DAMA_LEGAL_MOVES(legal, position);
  g_auto(GStrv) keys = g_new0(char *, legal.count + 1);
  for (size_t i = 0; i < legal.count; i++)
    keys[i] = sample_move_key(legal.moves[i]);
  qsort(keys, legal.count, sizeof *keys, compare_keys);
  return g_strjoinv(" ", keys);
}

static void test_reference_moves(void) {
  g_autoptr(GPtrArray) rows = sample_table("moves.tsv");
  g_assert_cmpuint(rows->len, ==, 726);
  for (size_t i = 0; i < rows->len; i++) {
    GStrv row = rows->pdata[i];
    for (DamaRules rules = 0; rules < DAMA_RULE_SETS; rules++) {
      const DamaPosition position = sample_position(row[0], rules);
      g_autofree char *found = list_moves(&position);
      const bool own_column = rules == DAMA_RULES_CASUAL && !g_str_equal(row[2], "same");
      g_assert_cmpstr(found, ==, row[own_column ? 2 : 1]);
    }
  }
}

/* The two deepest rows take seconds in a sanitized build; `-m slow` includes them. */
static void test_reference_perft(void) {
  g_autoptr(GPtrArray) rows = sample_table("perft.tsv");
  for (size_t i = 0; i < rows->len; i++) {
    GStrv row = rows->pdata[i];
    const uint32_t depth = g_ascii_strtoull(row[1], NULL, 10);
    for (DamaRules rules = 0; rules < DAMA_RULE_SETS && (depth < 8 || g_test_slow()); rules++) {
      const DamaPosition position = sample_position(row[0], rules);
      g_assert_cmpuint(dama_perft(&position, depth), ==,
                       g_ascii_strtoull(row[rules == DAMA_RULES_CASUAL ? 3 : 2], NULL, 10));
    }
  }
}

static uint64_t count_plainly(const DamaPosition *position, uint32_t depth) {
  DAMA_LEGAL_MOVES(legal, position);
  uint64_t total = 0;
  for (size_t i = 0; i < legal.count; i++) {
    const DamaPosition next = dama_play(position, legal.moves[i]);
    total += depth == 1 ? 1 : count_plainly(&next, depth - 1);
  }
  return total;
}

/* The table's first rows include the positions whose captures outgrow perft's own lists. */
static void test_perft_variants(void) {
  g_autoptr(GPtrArray) rows = sample_table("moves.tsv");
  for (size_t i = 0; i < 60; i++)
    for (uint32_t depth = 1; depth <= 2; depth++) {
      const DamaPosition position = sample_position(((GStrv)rows->pdata[i])[0], i % 2);
      const uint64_t expected = count_plainly(&position, depth);
      g_assert_cmpuint(dama_perft(&position, depth), ==, expected);
      g_assert_cmpuint(dama_perft_portable(dama_board_of(&position), position.rules, depth), ==,
                       expected);
    }
}

static void test_perft_short_cuts(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int32_t round = 0; round < 3000; round++) {
    DamaPosition position = sample_random_position(random, DAMA_MAX_PIECES);
    for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK && round % 2; side++) {
      position.pieces[side] &= ~dama_far_rank(side);
      position.kings = 0;
    }
    const uint32_t depth = round % 31 ? 1 + (round % 3 > 0) : 3;
    const uint64_t expected = count_plainly(&position, depth);
    g_assert_cmpuint(dama_perft(&position, depth), ==, expected);
    g_assert_cmpuint(dama_perft_portable(dama_board_of(&position), position.rules, depth), ==,
                     expected);
  }
}

static void test_symmetry(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int32_t round = 0; round < 3000; round++) {
    const DamaPosition position = sample_random_position(random, DAMA_MAX_PIECES);
    const DamaPosition mirrored = dama_position_mirror(&position);
    const DamaPosition swapped = dama_position_swap_sides(&position);
    g_assert_cmpuint(dama_perft(&mirrored, 2), ==, dama_perft(&position, 2));
    g_assert_cmpuint(dama_perft(&swapped, 2), ==, dama_perft(&position, 2));

    DAMA_LEGAL_MOVES(legal, &position);
    if (legal.count == 0)
      continue;
    const DamaMove move = legal.moves[g_rand_int_range(random, 0, (int32_t)legal.count)];
    const DamaPosition next = dama_play(&position, move);
    g_assert_true(dama_position_validate(&next, NULL));

    DamaMove twin = {dama_flip_files(move.captured), move.from ^ 7, move.to ^ 7};
    g_assert_true(dama_move_complete(&mirrored, &twin));
    DamaPosition back = dama_play(&mirrored, twin);
    back = dama_position_mirror(&back);
    g_assert_true(dama_position_equal(&back, &next));

    twin = (DamaMove){dama_flip_ranks(move.captured), move.from ^ 56, move.to ^ 56};
    g_assert_true(dama_move_complete(&swapped, &twin));
    back = dama_play(&swapped, twin);
    back = dama_position_swap_sides(&back);
    g_assert_true(dama_position_equal(&back, &next));
  }
}

static void assert_after(const char *fen, DamaRules rules, const char *move, const char *expected) {
  const DamaPosition position = sample_position(fen, rules);
  const DamaPosition next = dama_play(&position, sample_move(&position, move));
  char text[DAMA_FEN_SIZE];
  g_assert_cmpstr(dama_fen_format(&next, text), ==, expected);
}

static void test_play(void) {
  assert_after("W:Wa2,d7:Bh5,Kc8", DAMA_RULES_CASUAL, "d7-d8", "B:Wa2,Kd8:Bh5,Kc8");
  assert_after("W:Wa2,d6:Bh5,d7,Kc8", DAMA_RULES_TOURNAMENT, "d6xb8", "B:Wa2,Kb8:Bh5");
  assert_after("W:Wa3,d6:Ba4,g4,b5,d7,Kf8", DAMA_RULES_CASUAL, "d6xg1", "B:WKg1,a3:Ba4,b5");
  assert_after("W:WKa1:BKc1,a3,e3,c5", DAMA_RULES_CASUAL, "a1xa1", "B:WKa1:B");
  assert_after("B:Wa2,h2:Bc2", DAMA_RULES_CASUAL, "c2-c1", "W:Wa2,h2:BKc1");
}

static bool count_route(const DamaRoute *route, void *data) {
  ++*(size_t *)data;
  return true;
}

static void test_route_count(void) {
  const DamaPosition position = sample_position(
      "W:WKa6:BKc1,Kc2,Kb3,Ke3,Kf3,Kg3,Ka4,Kd4,Kd5,Kc6,Ka7,Ke7,Kf7,Kh7,Kd8,Kg8", DAMA_RULES_CASUAL);
  DAMA_LEGAL_MOVES(legal, &position);
  size_t routes = 0;
  for (size_t i = 0; i < legal.count; i++)
    g_assert_true(dama_routes_foreach(&position, legal.moves[i], count_route, &routes));
  g_assert_cmpuint(legal.count, ==, 61);
  g_assert_cmpuint(routes, ==, 15574);

  const DamaMove any_end = {legal.moves[0].captured, legal.moves[0].from, DAMA_NO_SQUARE};
  routes = 0;
  dama_routes_foreach(&position, any_end, count_route, &routes);
  g_assert_cmpuint(routes, ==, 15574);
}

static void test_outcomes(void) {
  static const struct {
    const char *fen;
    DamaOutcome outcome;
    DamaSide winner;
  } cases[] = {
      {"B:WKa1:B", DAMA_OUTCOME_NO_PIECES, DAMA_WHITE},
      {"B:W:Ba5", DAMA_OUTCOME_NO_PIECES, DAMA_BLACK},
      {"W:WKa1:Ba5", DAMA_OUTCOME_ONE_EACH, DAMA_WHITE},
      {"B:WKa1,Kb2,Kc2:Ba2", DAMA_OUTCOME_BLOCKED, DAMA_WHITE},
      {"B:WKa1,Kb2:Ba2", DAMA_OUTCOME_NONE, DAMA_WHITE},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const DamaPosition position = sample_position(cases[i].fen, DAMA_RULES_CASUAL);
    DamaSide winner = DAMA_WHITE;
    g_assert_cmpint(dama_outcome(&position, 1, &winner), ==, cases[i].outcome);
    g_assert_cmpint(winner, ==, cases[i].winner);
  }
}

static void test_last_capture(void) {
  DamaPosition history[2] = {sample_position("W:WKa1:Ba5", DAMA_RULES_LAST_CAPTURE)};
  g_assert_cmpint(dama_outcome(history, 1, NULL), ==, DAMA_OUTCOME_NONE);
  history[1] = dama_play(history, sample_move(history, "a1xa6"));
  DamaSide winner = DAMA_BLACK;
  g_assert_cmpint(dama_outcome(history, 2, &winner), ==, DAMA_OUTCOME_NO_PIECES);
  g_assert_cmpint(winner, ==, DAMA_WHITE);

  history[0].turn = DAMA_BLACK;
  g_assert_cmpint(dama_outcome(history, 1, NULL), ==, DAMA_OUTCOME_ONE_EACH);
}

static void test_crowning_on_the_way(void) {
  for (DamaRules rules = 0; rules < DAMA_RULE_SETS; rules++) {
    const DamaPosition before = sample_position("W:Wa2,d6:Bh5,d7,Kc8", rules);
    const DamaRoute route = dama_route(&before, sample_move(&before, "d6xd8xb8"));
    const DamaPosition midway = dama_route_position(&before, &route, 1);
    char fen[DAMA_FEN_SIZE];
    g_assert_cmpstr(dama_fen_format(&midway, fen), ==,
                    rules == DAMA_RULES_CASUAL ? "W:Wa2,Kd8:Bh5,Kc8" : "W:Wa2,d8:Bh5,Kc8");
  }
}

static void test_repetition(void) {
  static const char *const moves[] = {"a3-b3", "a6-b6", "b3-a3", "b6-a6"};
  DamaPosition history[9] = {sample_position("W:Wa3,h3:Ba6,h6", DAMA_RULES_CASUAL)};
  for (size_t i = 0; i < 8; i++) {
    g_assert_cmpint(dama_outcome(history, i + 1, NULL), ==, DAMA_OUTCOME_NONE);
    history[i + 1] = dama_play(&history[i], sample_move(&history[i], moves[i % 4]));
  }
  g_assert_cmpint(dama_outcome(history, 9, NULL), ==, DAMA_OUTCOME_REPETITION);
}

static void test_progress(void) {
  static const struct {
    const char *fen, *move;
    bool progress;
  } cases[] = {
      {"W:Wd4,Ka1:Bg6,Kh8", "d4-d5", true},  {"W:Wd4,Ka1:Bg6,Kh8", "d4-e4", false},
      {"W:Wd4,Ka1:Bg6,Kh8", "a1-a2", false}, {"B:Wd4,Ka1:Bg6,Kh8", "g6-g5", true},
      {"B:Wd4,Ka1:Bg6,Kh8", "h8-h7", false}, {"W:Wd4,Ka1:Be4,Kh8", "d4xf4", true},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const DamaPosition position = sample_position(cases[i].fen, DAMA_RULES_CASUAL);
    const DamaMove move = sample_move(&position, cases[i].move);
    g_assert_cmpint(dama_move_is_progress(&position, move), ==, cases[i].progress);
  }
}

/* Libraries on users' disks hold these numbers. */
static void test_hash_is_fixed(void) {
  const uint64_t start_hash = UINT64_C(0xe17329cedecf0e35);
  DamaPosition position = dama_position_start(DAMA_RULES_CASUAL);
  g_assert_cmphex(dama_position_hash(&position), ==, start_hash);
  position.rules = DAMA_RULES_TOURNAMENT;
  g_assert_cmphex(dama_position_hash(&position), ==, start_hash);
  position.turn = DAMA_BLACK;
  g_assert_cmphex(dama_position_hash(&position), !=, start_hash);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/moves/reference", test_reference_moves);
  g_test_add_func("/moves/symmetry", test_symmetry);
  g_test_add_func("/moves/play", test_play);
  g_test_add_func("/moves/progress", test_progress);
  g_test_add_func("/moves/route-count", test_route_count);
  g_test_add_func("/perft/reference", test_reference_perft);
  g_test_add_func("/perft/variants", test_perft_variants);
  g_test_add_func("/outcome/board", test_outcomes);
  g_test_add_func("/outcome/repetition", test_repetition);
  g_test_add_func("/position/hash", test_hash_is_fixed);
  g_test_add_func("/perft/short-cuts", test_perft_short_cuts);
  g_test_add_func("/outcome/last-capture", test_last_capture);
  g_test_add_func("/routes/crowning", test_crowning_on_the_way);
  return g_test_run();
}
