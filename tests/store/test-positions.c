#include "store/fixture.h"
#include "store/positions.h"
#include "tools/library/sample.h"

enum { GAMES = 600, LATEST = 5 };

static void index_all(DamaStore *store) {
  for (bool more = true; more;)
    g_assert_true(dama_store_index(store, &more, NULL));
}

static const DamaNode *first_visit(const DamaRecord *game, const DamaPosition *position) {
  const DamaNode *node = game ? dama_record_root(game) : NULL;
  while (node && !dama_position_equal(&node->position, position))
    node = node->next;
  return node;
}

/* Compares the index with a plain walk through `games`, where the game with id n is at n - 1. */
static void assert_agrees(DamaStore *store, DamaRecord *const *games,
                          const DamaPosition *position) {
  g_auto(DamaExploration) found = {0};
  g_assert_true(dama_store_explore(store, position, 0, LATEST, &found, NULL));
  g_assert_true(found.complete);

  uint32_t reached = 0;
  for (int64_t id = GAMES; id > 0; id--) {
    const DamaNode *node = first_visit(games[id - 1], position);
    if (!node)
      continue;
    if (reached < LATEST)
      g_assert_cmpint(g_array_index(found.latest, int64_t, reached), ==, id);
    reached++;
    bool listed = false;
    for (uint32_t i = 0; node->next && i < found.moves->len; i++) {
      DamaContinuation *move = &g_array_index(found.moves, DamaContinuation, i);
      if (dama_move_equal(move->move, node->next->move)) {
        move->games--;
        move->results[dama_record_result(games[id - 1])]--;
        listed = true;
      }
    }
    g_assert_true(listed || !node->next);
  }
  g_assert_cmpuint(found.games, ==, reached);
  for (uint32_t i = 0; i < found.moves->len; i++) {
    const DamaContinuation *move = &g_array_index(found.moves, DamaContinuation, i);
    g_assert_cmpuint(move->games, ==, 0);
    for (size_t result = 0; result < G_N_ELEMENTS(move->results); result++)
      g_assert_cmpuint(move->results[result], ==, 0);
  }
}

static void assert_agrees_along(DamaStore *store, DamaRecord *const *games, uint32_t number) {
  g_autoptr(DamaRecord) game = dama_sample_game(number);
  for (const DamaNode *node = dama_record_root(game); node; node = node->next)
    if (node->ply < 4 || node->ply % 16 == 0 || !node->next)
      assert_agrees(store, games, &node->position);
}

static void replace(DamaStore *store, DamaRecord **games, int64_t id, uint32_t number) {
  dama_record_free(games[id - 1]);
  games[id - 1] = dama_sample_game(number);
  g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(games[id - 1]);
  g_assert_true(dama_store_save(store, &id, row, NULL));
}

static void test_against_a_walk(void) {
  g_autoptr(DamaStore) store = fixture_open();
  DamaRecord *games[GAMES];
  for (uint32_t i = 0; i < GAMES; i++)
    games[i] = dama_sample_game(i);
  fixture_add_samples(store, 0, GAMES);

  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  g_auto(DamaExploration) early = {0};
  g_assert_true(dama_store_explore(store, &start, 0, LATEST, &early, NULL));
  g_assert_false(early.complete);
  index_all(store);
  assert_agrees_along(store, games, 255);

  /* A few changes are read directly. */
  replace(store, games, 256, 1000);
  fixture_set_deleted(store, GAMES, true);
  g_clear_pointer(&games[GAMES - 1], dama_record_free);
  const uint32_t probes[] = {255, 1000, GAMES - 1, 1};
  for (size_t i = 0; i < G_N_ELEMENTS(probes); i++)
    assert_agrees_along(store, games, probes[i]);

  /* Many are merged into their batches. */
  for (int64_t id = 10; id < GAMES; id += 7)
    replace(store, games, id, 2000 + id);
  index_all(store);
  for (size_t i = 0; i < G_N_ELEMENTS(probes); i++)
    assert_agrees_along(store, games, probes[i]);
  assert_agrees_along(store, games, 2010);

  for (uint32_t i = 0; i < GAMES; i++)
    g_clear_pointer(&games[i], dama_record_free);
}

static void test_repetition_counts_once(void) {
  g_autoptr(DamaStore) store = fixture_open();
  const char *pdn = "[FEN \"W:Wa2,h2:Ba7,h7\"] 1. a2-b2 a7-b7 2. b2-a2 b7-a7 3. h2-h3 1-0";
  for (uint32_t i = 0; i < 20; i++)
    fixture_save_pdn(store, pdn);
  g_autoptr(DamaRecord) game = fixture_parse(pdn);
  const DamaNode *root = dama_record_root(game);
  for (uint32_t indexed = 0; indexed < 2; indexed++) {
    g_auto(DamaExploration) found = {0};
    g_assert_true(dama_store_explore(store, &root->position, 20, LATEST, &found, NULL));
    g_assert_cmpuint(found.games, ==, 19);
    g_assert_cmpuint(found.moves->len, ==, 1);
    g_assert_true(
        dama_move_equal(g_array_index(found.moves, DamaContinuation, 0).move, root->next->move));
    index_all(store);
  }
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/positions/against-a-walk", test_against_a_walk);
  g_test_add_func("/positions/repetition-counts-once", test_repetition_counts_once);
  return g_test_run();
}
