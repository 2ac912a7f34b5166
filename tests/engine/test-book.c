#include "engine/book-format.h"
#include "engine/book.h"
#include "engine/engine.h"
#include "rules/samples.h"

enum { PLIES = 8, LEVEL_SCORE = 30, WALKS = 30 };

/* Follows every move of the book. `seen` holds the ply at which each position was reached. */
static void check_lines(const DamaPosition *position, uint32_t ply, GHashTable *seen) {
  const uint64_t hash = dama_position_hash(position);
  const uint32_t *earlier = g_hash_table_lookup(seen, &hash);
  if (earlier) {
    g_assert_cmpuint(*earlier, ==, ply);
    return;
  }
  g_hash_table_insert(seen, g_memdup2(&hash, sizeof hash), g_memdup2(&ply, sizeof ply));
  DamaBookMove moves[DAMA_MAX_BOOK_MOVES];
  const DamaPosition mirrored = dama_position_mirror(position);
  const size_t count = dama_book_moves(&mirrored, moves);
  g_assert_cmpuint(dama_book_moves(position, moves), ==, count);
  g_assert_true(count > 0 || ply >= PLIES);
  for (size_t i = 0; i < count; i++) {
    g_assert_cmpint(ABS(moves[i].score), <=, LEVEL_SCORE);
    g_assert_cmpint(moves[i].score, <=, moves[i ? i - 1 : 0].score);
    g_assert_cmpint(moves[i].score, >=, moves[0].score - DAMA_BOOK_MARGIN);
    const DamaPosition next = dama_play(position, moves[i].move);
    check_lines(&next, ply + 1, seen);
  }
}

static void test_every_line_is_long_and_level(void) {
  for (DamaRules rules = 0; rules < DAMA_RULE_SETS; rules++) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    const DamaPosition start = dama_position_start(rules);
    check_lines(&start, 0, seen);
    g_assert_cmpuint(g_hash_table_size(seen), >, 1000);
  }
}

static void test_walks_end_apart_and_level(void) {
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){.hash_mb = 1});
  for (DamaRules rules = DAMA_RULES_CASUAL; rules <= DAMA_RULES_TOURNAMENT; rules++) {
    uint64_t ends[WALKS];
    g_autoptr(GHashTable) different = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint64_t seed = 0; seed < WALKS; seed++) {
      DamaPosition position = dama_position_start(rules);
      for (DamaBookMove choice; dama_book_pick(&position, seed, &choice);)
        position = dama_play(&position, choice.move);
      DamaSearchResult result;
      dama_engine_search(engine, &(DamaSearchRequest){&position, 1, {.nodes = 30000}}, NULL, NULL,
                         NULL, &result);
      g_assert_cmpint(ABS(result.lines[0].score), <=, 50);
      ends[seed] = dama_position_hash(&position);
      g_hash_table_add(different, &ends[seed]);
    }
    g_assert_cmpuint(g_hash_table_size(different), >=, 24);
  }
}

static void test_each_move_is_picked(void) {
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  DamaBookMove moves[DAMA_MAX_BOOK_MOVES];
  const size_t count = dama_book_moves(&start, moves);
  uint32_t picks[DAMA_SQUARES] = {0};
  for (uint64_t seed = 0; seed < 4000; seed++) {
    DamaBookMove choice;
    g_assert_true(dama_book_pick(&start, seed, &choice));
    picks[choice.move.from]++;
  }
  g_assert_cmpuint(count, >=, 6);
  for (size_t i = 0; i < count; i++)
    g_assert_cmpuint(picks[moves[i].move.from], >, 4000 / count / 4);
}

static void test_other_positions_have_no_moves(void) {
  static const char *const fens[] = {"B:Wa2-h3:Ba6-h7", "W:Wb2-h2,a3-h3:Ba6-h7", "B:WKa1:B"};
  for (size_t i = 0; i < G_N_ELEMENTS(fens); i++) {
    const DamaPosition position = sample_position(fens[i], DAMA_RULES_CASUAL);
    DamaBookMove choice;
    g_assert_false(dama_book_pick(&position, i, &choice));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/book/lines", test_every_line_is_long_and_level);
  g_test_add_func("/book/walks", test_walks_end_apart_and_level);
  g_test_add_func("/book/picks", test_each_move_is_picked);
  g_test_add_func("/book/elsewhere", test_other_positions_have_no_moves);
  return g_test_run();
}
