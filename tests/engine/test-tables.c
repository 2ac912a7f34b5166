#include "engine/builtin.h"
#include "engine/consistency.h"
#include "engine/levels.h"
#include "rules/samples.h"

static void test_reference(void) {
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  g_autoptr(GPtrArray) rows = sample_table("endgames.tsv");
  for (size_t i = 0; i < rows->len; i++) {
    GStrv row = rows->pdata[i];
    const DamaPosition position = sample_position(row[0], DAMA_RULES_TOURNAMENT);
    static const char *const names[] = {NULL, "win", "draw", "loss"};
    DamaSearchResult result;
    dama_engine_search(engine, &(DamaSearchRequest){&position, 1, {.depth = 1}}, NULL, NULL, NULL,
                       &result);
    DamaLine value;
    g_assert_true(dama_engine_probe(engine, &position, &value));
    g_assert_cmpstr(names[value.proof], ==, row[1]);
    g_assert_cmpuint(value.plies, ==, g_ascii_strtoull(row[2], NULL, 10));
    if (result.line_count) {
      g_assert_cmpint(result.lines[0].score, ==, value.score);
      g_assert_cmpint(result.lines[0].proof, ==, value.proof);
    }
  }
}

/* Positions, wins and the longest win's plies, for two pieces to move against one: by the kings
 * among the two, and then by the one's kind. */
typedef uint32_t Counts[3][2][3];

static void count_board(DamaRules rules, DamaBoard board, Counts counts) {
  if (dama_count(board.us | board.them) < 3 || (board.us & ~board.kings & DAMA_TOP_RANK) ||
      (board.them & ~board.kings & dama_far_rank(DAMA_BLACK)))
    return;
  uint32_t *row = counts[dama_count(board.us & board.kings)][dama_count(board.them & board.kings)];
  const DamaTableValue value = dama_three_piece_tables[rules][dama_table_index(board)];
  row[0]++;
  if (dama_value_wins(value)) {
    row[1]++;
    row[2] = MAX(row[2], value - 1U);
  }
}

static void count_wins(DamaRules rules, Counts counts) {
  DAMA_FOR_EACH_SQUARE (a, ~UINT64_C(0))
    DAMA_FOR_EACH_SQUARE (b, dama_bit(a) - 1)
      DAMA_FOR_EACH_SQUARE (c, ~UINT64_C(0))
        for (uint64_t crowned = 0; crowned < 8; crowned++) {
          const DamaBitboard kings =
              (crowned & 1) << a | (crowned >> 1 & 1) << b | crowned >> 2 << c;
          count_board(rules, (DamaBoard){dama_bit(a) | dama_bit(b), dama_bit(c), kings}, counts);
        }
}

static void test_counts(void) {
  static const Counts expected = {{{83600, 58816, 37}, {95480, 6932, 1}},
                                  {{191456, 184660, 25}, {218736, 42110, 5}},
                                  {{109368, 107068, 9}, {124992, 38228, 5}}};
  Counts found = {0};
  count_wins(DAMA_RULES_TOURNAMENT, found);
  g_assert_cmpmem(found, sizeof found, expected, sizeof expected);
}

/* The last capture turns two kings against one from a draw into a win. */
static void test_last_capture(void) {
  Counts found = {0};
  count_wins(DAMA_RULES_LAST_CAPTURE, found);
  g_assert_cmpuint(found[2][1][1], ==, 124784);

  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  const DamaPosition position = sample_position("W:WKa1:Ba5", DAMA_RULES_LAST_CAPTURE);
  DamaSearchResult result;
  dama_engine_search(engine, &(DamaSearchRequest){&position, 1, {.depth = 1}}, NULL, NULL, NULL,
                     &result);
  g_assert_cmpint(result.lines[0].score, ==, DAMA_SCORE_WIN - 1);
}

static void test_consistency(void) {
  for (DamaRules rules = 0; rules < DAMA_RULE_SETS; rules++) {
    const DamaTables tables = {rules, dama_three_piece_tables[rules]};
    DamaMaterial materials[DAMA_MOST_SLICES];
    uint64_t boards = 0;
    for (size_t i = dama_materials_list(3, materials); i-- > 0;)
      boards += check_slice(&tables, materials[i], 1).boards;
    /* One of each pair of mirror images, and of a few pairs both. */
    g_assert_cmpuint(boards, >=, 823632);
  }
}

static void test_finishes_a_long_win(void) {
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  DamaPosition history[30] = {sample_position("W:Wb1,c2:Bd7", DAMA_RULES_TOURNAMENT)};
  for (size_t ply = 0; ply < 29; ply++) {
    DamaSearchResult result;
    dama_engine_search(engine,
                       &(DamaSearchRequest){history, ply + 1, .strength = dama_level_strength(5)},
                       NULL, NULL, NULL, &result);
    g_assert_cmpuint(result.lines[0].plies, ==, 29 - ply);
    g_assert_cmpuint(result.lines[0].length, ==, 29 - ply);
    history[ply + 1] = dama_play(&history[ply], result.lines[0].moves[0]);
  }
  DamaSide winner = DAMA_BLACK;
  g_assert_cmpint(dama_outcome(history, 30, &winner), !=, DAMA_OUTCOME_NONE);
  g_assert_cmpint(winner, ==, DAMA_WHITE);
}

static void test_every_move(void) {
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  const DamaPosition start = sample_position("W:Wb1,c2:Bd7", DAMA_RULES_TOURNAMENT);
  g_autoptr(GArray) lines = dama_engine_solve_moves(engine, &start);
  g_assert_cmpuint(lines->len, ==, 6);
  g_assert_cmpuint(g_array_index(lines, DamaLine, 0).plies, ==, 29);
  for (guint i = 0; i < lines->len; i++) {
    const DamaLine *line = &g_array_index(lines, DamaLine, i);
    const bool drawn = line->proof == DAMA_PROOF_DRAW;
    g_assert_cmpuint(line->length, ==, drawn ? 1 : line->plies);
    DamaPosition end = start;
    for (uint32_t ply = 0; ply < line->length; ply++)
      end = dama_play(&end, line->moves[ply]);
    g_assert_true(drawn == (dama_outcome(&end, 1, NULL) == DAMA_OUTCOME_NONE));
  }
  const DamaPosition unsolved = sample_position("W:Wa2,b2,c2:Bf7,g7,h7", DAMA_RULES_TOURNAMENT);
  g_assert_null(dama_engine_solve_moves(engine, &unsolved));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/tables/reference", test_reference);
  g_test_add_func("/tables/counts", test_counts);
  g_test_add_func("/tables/last-capture", test_last_capture);
  g_test_add_func("/tables/consistency", test_consistency);
  g_test_add_func("/tables/finish", test_finishes_a_long_win);
  g_test_add_func("/tables/every-move", test_every_move);
  return g_test_run();
}
