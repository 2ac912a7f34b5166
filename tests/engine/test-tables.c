#include "engine/builtin.h"
#include "engine/consistency.h"
#include "engine/levels.h"
#include "engine/tables/solve.h"
#include "engine/tables/tables.h"
#include "rules/samples.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <unistd.h>

#define FOUR_PIECES "W:WKa1,Kc2:BKh8,Kf7"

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

/* Two pieces to move against one, by the kings among the two and then by the one's kind. */
static void test_counts(void) {
  static const uint32_t expected[3][2][3] = {{{83600, 58816, 37}, {95480, 6932, 1}},
                                             {{191456, 184660, 25}, {218736, 42110, 5}},
                                             {{109368, 107068, 9}, {124992, 38228, 5}}};
  uint32_t found[3][2][3] = {0};
  for (uint32_t index = 0; index < DAMA_THREE_PIECE_ENTRIES; index++) {
    DamaBoard board;
    if (!dama_table_board(3, index, &board) || dama_count(board.us) != 2)
      continue;
    uint32_t *row = found[dama_count(board.us & board.kings)][dama_count(board.them & board.kings)];
    const DamaTableValue value = dama_three_piece_tables[DAMA_RULES_TOURNAMENT][index];
    row[0] += 2; /* with its mirror image */
    if (dama_value_wins(value)) {
      row[1] += 2;
      row[2] = MAX(row[2], value - 1U);
    }
  }
  g_assert_cmpmem(found, sizeof found, expected, sizeof expected);
}

/* The last capture turns two kings against one from a draw into a win. */
static void test_last_capture(void) {
  uint32_t wins = 0;
  for (uint32_t index = 0; index < DAMA_THREE_PIECE_ENTRIES; index++) {
    DamaBoard board;
    if (dama_table_board(3, index, &board) && dama_count(board.us) == 2 &&
        dama_count(board.kings) == 3)
      wins += 2 * dama_value_wins(dama_three_piece_tables[DAMA_RULES_LAST_CAPTURE][index]);
  }
  g_assert_cmpuint(wins, ==, 124784);

  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  const DamaPosition position = sample_position("W:WKa1:Ba5", DAMA_RULES_LAST_CAPTURE);
  DamaSearchResult result;
  dama_engine_search(engine, &(DamaSearchRequest){&position, 1, {.depth = 1}}, NULL, NULL, NULL,
                     &result);
  g_assert_cmpint(result.lines[0].score, ==, DAMA_SCORE_WIN - 1);
}

static void test_consistency(void) {
  for (DamaRules rules = 0; rules < DAMA_RULE_SETS; rules++) {
    int32_t longest = 0;
    g_assert_cmpuint(
        check_table(&(DamaTables){rules, dama_three_piece_tables[rules]}, 3, rules, 1, &longest),
        ==, 823632);
  }
}

static void test_four_piece_index(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int32_t round = 0; round < 100000; round++) {
    const DamaPosition position = sample_random_position(random, 3);
    const DamaPosition mirrored = dama_position_mirror(&position);
    if (dama_count(dama_position_occupied(&position)) != 4)
      continue;
    const uint32_t index = dama_table_index(dama_board_of(&position));
    g_assert_cmpuint(index, <, DAMA_FOUR_PIECE_ENTRIES);
    g_assert_cmpuint(index, ==, dama_table_index(dama_board_of(&mirrored)));
    DamaBoard board;
    g_assert_true(dama_table_board(4, index, &board));
    const DamaPosition back = dama_board_position(board, position.turn, position.rules);
    g_assert_true(dama_position_equal(&back, &position) || dama_position_equal(&back, &mirrored));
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

static bool is_known(const char *dir, DamaRules rules) {
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){.tables_dir = dir});
  const DamaPosition position = sample_position(FOUR_PIECES, rules);
  DamaLine value;
  return dama_engine_probe(engine, &position, &value);
}

/* Solving takes too long for a test, so the file gets one invented value. */
static void test_file(void) {
  const char *dir = scratch_path("tables");
  g_autofree char *path = dama_table_file_path(dir, DAMA_RULES_CASUAL);
  g_autofree char *other_path = dama_table_file_path(dir, DAMA_RULES_TOURNAMENT);
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){.tables_dir = dir});
  const DamaPosition position = sample_position(FOUR_PIECES, DAMA_RULES_CASUAL);
  DamaLine value;
  g_assert_false(dama_engine_probe(engine, &position, &value));
  g_assert_cmpint(dama_tables_check(dir, DAMA_RULES_CASUAL), ==, DAMA_TABLES_MISSING);

  g_autofree DamaTableValue *values = g_malloc0(DAMA_FOUR_PIECE_ENTRIES);
  const uint32_t index = dama_table_index(dama_board_of(&position));
  values[index] = 42;
  g_assert_cmpint(g_mkdir_with_parents(dir, 0700), ==, 0);
  g_assert_true(dama_table_file_write(path, DAMA_RULES_CASUAL, values, NULL));
  g_assert_cmpint(dama_tables_check(dir, DAMA_RULES_CASUAL), ==, DAMA_TABLES_READY);
  g_assert_true(dama_engine_probe(engine, &position, &value));
  g_assert_cmpint(value.score, ==, DAMA_SCORE_WIN - 41);

  g_assert_cmpint(link(path, other_path), ==, 0);
  g_assert_cmpint(dama_tables_check(dir, DAMA_RULES_TOURNAMENT), ==, DAMA_TABLES_DAMAGED);
  g_assert_false(is_known(dir, DAMA_RULES_TOURNAMENT));

  const int file = open(path, O_WRONLY);
  const off_t place = index + index / 4088 * 8;
  g_assert_cmpint(pwrite(file, "+", 1, place), ==, 1);
  g_assert_cmpint(dama_tables_check(dir, DAMA_RULES_CASUAL), ==, DAMA_TABLES_DAMAGED);
  g_assert_false(is_known(dir, DAMA_RULES_CASUAL));
  g_assert_cmpint(pwrite(file, &values[index], 1, place), ==, 1);
  g_assert_true(is_known(dir, DAMA_RULES_CASUAL));

  g_assert_cmpint(ftruncate(file, (off_t)dama_tables_file_size() - 1), ==, 0);
  close(file);
  g_assert_cmpint(dama_tables_check(dir, DAMA_RULES_CASUAL), ==, DAMA_TABLES_DAMAGED);
  g_assert_false(dama_engine_probe(engine, &position, &value));
}

static void cancel_soon(double fraction, void *data) {
  g_assert_cmpfloat(fraction, >, 0);
  g_assert_cmpfloat(fraction, <, 0.01);
  atomic_store((atomic_bool *)data, true);
}

static void test_cancel_and_failure(void) {
  const char *dir = scratch_path("tables");
  g_autoptr(GError) error = NULL;
  atomic_bool cancel = false;
  g_assert_false(dama_tables_build(dir, DAMA_RULES_CASUAL, &cancel, cancel_soon, &cancel, &error));
  g_assert_no_error(error);
  g_assert_cmpint(dama_tables_check(dir, DAMA_RULES_CASUAL), ==, DAMA_TABLES_MISSING);

  g_autofree char *file = g_build_filename(dir, "file", NULL);
  g_assert_true(g_file_set_contents(file, "", 0, NULL));
  g_assert_false(dama_tables_build(file, DAMA_RULES_CASUAL, NULL, NULL, NULL, &error));
  g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOTDIR);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/tables/reference", test_reference);
  g_test_add_func("/tables/counts", test_counts);
  g_test_add_func("/tables/last-capture", test_last_capture);
  g_test_add_func("/tables/consistency", test_consistency);
  g_test_add_func("/tables/four-piece-index", test_four_piece_index);
  g_test_add_func("/tables/finish", test_finishes_a_long_win);
  g_test_add_func("/tables/file", test_file);
  g_test_add_func("/tables/cancel", test_cancel_and_failure);
  return g_test_run();
}
