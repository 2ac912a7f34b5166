#include "base/threads.h"
#include "engine/policy.h"
#include "engine/timing.h"
#include "engine/tuning.h"
#include "rules/samples.h"

static DamaEngine *new_engine(uint32_t threads) {
  return dama_engine_new(&(DamaEngineOptions){.threads = threads, .hash_mb = 1});
}

/* Searches, and checks that each line is legal and each proof fits its score. */
static DamaSearchResult search(DamaEngine *engine, DamaSearchRequest request) {
  DamaSearchResult result;
  dama_engine_search(engine, &request, NULL, NULL, NULL, &result);
  for (uint32_t i = 0; i < result.line_count; i++) {
    const DamaLine *line = &result.lines[i];
    DamaPosition position = request.history[request.history_count - 1];
    g_assert_cmpuint(line->length, >, 0);
    g_assert_cmpint(line->proof == DAMA_PROOF_WIN, ==, line->score > DAMA_SCORE_PROVEN);
    for (uint32_t ply = 0; ply < line->length; ply++) {
      DamaMove move = line->moves[ply];
      g_assert_true(dama_move_complete(&position, &move));
      g_assert_cmpint(move.crowns, ==, line->moves[ply].crowns);
      position = dama_play(&position, move);
    }
  }
  return result;
}

static void assert_same(const DamaSearchResult *a, const DamaSearchResult *b) {
  g_assert_cmpuint(a->nodes, ==, b->nodes);
  g_assert_cmpint(a->lines[0].score, ==, b->lines[0].score);
  g_assert_true(dama_move_equal(a->lines[0].moves[0], b->lines[0].moves[0]));
}

static void test_lines(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (int32_t round = 0; round < 300; round++) {
    const DamaPosition position = sample_random_position(random, 1 + round % DAMA_MAX_PIECES);
    DAMA_LEGAL_MOVES(legal, &position);
    const DamaSearchResult result =
        search(engine, (DamaSearchRequest){&position, 1, {.depth = 3}, .lines = 3});
    g_assert_cmpuint(result.line_count, ==, MIN(legal.count, 3));
    for (uint32_t i = 1; i < result.line_count; i++) {
      g_assert_cmpint(result.lines[i].score, <=, result.lines[i - 1].score);
      g_assert_false(dama_move_equal(result.lines[i].moves[0], result.lines[i - 1].moves[0]));
    }
  }
}

static void test_portable_code_and_colours_agree(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  g_autoptr(DamaEngine) portable = new_engine(1);
  dama_engine_use_portable_code(portable);
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  for (int32_t round = 0; round < 60; round++) {
    const DamaPosition position = sample_random_position(random, DAMA_MAX_PIECES);
    const DamaPosition swapped = dama_position_swap_sides(&position);
    const DamaSearchRequest request = {&position, 1, {.nodes = 3000}};
    dama_engine_clear(engine);
    dama_engine_clear(portable);
    const DamaSearchResult result = search(engine, request);
    DamaSearchResult other = search(portable, request);
    assert_same(&result, &other);
    dama_engine_clear(engine);
    other = search(engine, (DamaSearchRequest){&swapped, 1, request.limits});
    g_assert_cmpint(other.lines[0].score, ==, result.lines[0].score);
  }
}

static void test_combinations(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  g_autoptr(GPtrArray) shots = sample_table("shots.tsv");
  uint32_t found = 0;
  for (size_t i = 0; i < shots->len; i++) {
    GStrv row = shots->pdata[i];
    const DamaPosition position = sample_position(row[0], DAMA_RULES_TOURNAMENT);
    dama_engine_clear(engine);
    const DamaSearchResult result =
        search(engine, (DamaSearchRequest){&position, 1, {.nodes = 60000}});
    g_autofree char *move = sample_move_key(result.lines[0].moves[0]);
    found += g_str_equal(move, row[1]);
  }
  g_test_message("%u found", found);
  g_assert_cmpuint(found, >=, 28);
}

/* Seven to ten sacrifices each. A search that deep is out of reach, so only hunts can find them. */
static void test_long_combinations(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  g_autoptr(GPtrArray) shots = sample_table("long-shots.tsv");
  uint32_t found = 0;
  for (size_t i = 0; i < shots->len; i++) {
    const DamaPosition position =
        sample_position(((GStrv)shots->pdata[i])[2], DAMA_RULES_TOURNAMENT);
    dama_engine_clear(engine);
    found +=
        search(engine, (DamaSearchRequest){&position, 1, {.nodes = 200000}}).lines[0].score >= 200;
  }
  g_test_message("%u found", found);
  g_assert_cmpuint(found, >=, 28);
}

/* However the threads divide the moves, none is left out and none is listed twice. The depth ends
 * these searches, so a busy machine cannot. */
static void test_threads_lose_no_move(void) {
  g_autoptr(DamaEngine) engine = new_engine(3);
  g_autoptr(GPtrArray) shots = sample_table("shots.tsv");
  for (size_t i = 0; i < 6; i++) {
    const DamaPosition position =
        sample_position(((GStrv)shots->pdata[i])[0], DAMA_RULES_TOURNAMENT);
    dama_engine_clear(engine);
    const DamaSearchResult result =
        search(engine, (DamaSearchRequest){&position, 1, {.depth = 7}, .lines = 3});
    g_assert_cmpuint(result.line_count, ==, 3);
    g_assert_cmpint(result.lines[0].score, >=, 100);
    for (size_t line = 0; line < 3; line++)
      g_assert_false(
          dama_move_equal(result.lines[line].moves[0], result.lines[(line + 1) % 3].moves[0]));
  }
}

/* Nearly every move forces a capture here, so a hunt has no natural end. */
static void test_kings_do_not_stall_the_search(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  static const char *const fens[] = {"W:WKa2-h3:BKa6-h7",
                                     "W:WKa2,Kb2,Kc2,Kd2,Ke2,Kf2,Ka3,Kb3,Kc3,Kd3,Ke3,Kf3:"
                                     "BKc6,Kd6,Ke6,Kf6,Kg6,Kh6,Kc7,Kd7,Ke7,Kf7,Kg7,Kh7"};
  for (size_t i = 0; i < G_N_ELEMENTS(fens); i++) {
    const DamaPosition position = sample_position(fens[i], DAMA_RULES_CASUAL);
    const DamaSearchRequest request = {&position, 1, {.depth = 4, .nodes = 1000000}};
    g_assert_cmpuint(search(engine, request).depth, ==, 4);
  }
}

static void test_no_forcing_move_is_overlooked(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(9);
  uint32_t forcing = 0;
  for (int32_t round = 0; round < 40000; round++) {
    const DamaPosition position = sample_random_position(random, 1 + round % DAMA_MAX_PIECES);
    const DamaBoard board = dama_board_of(&position);
    DamaMove moves[DAMA_MAX_QUIET_MOVES];
    const size_t count = dama_capturers(board) ? 0 : dama_generate_quiet(board, moves);
    for (size_t i = 0; i < count; i++) {
      const bool forces = dama_capturers(dama_board_play(board, moves[i]));
      g_assert_cmpint(dama_move_forces(board, dama_exposure(board), moves[i]), ==, forces);
      forcing += forces;
    }
  }
  g_assert_cmpuint(forcing, >, 10000);
}

/* Whether the side to move wins within `plies`, by trying everything. */
static bool wins_within(DamaEngine *engine, const DamaPosition *position, int32_t plies,
                        bool winner_moves) {
  DamaLine value;
  if (dama_engine_probe(engine, position, &value))
    return value.proof == (winner_moves ? DAMA_PROOF_WIN : DAMA_PROOF_LOSS) &&
           (int32_t)value.plies <= plies;
  if (plies == 0)
    return false;
  DAMA_LEGAL_MOVES(legal, position);
  for (size_t i = 0; i < legal.count; i++) {
    const DamaPosition next = dama_play(position, legal.moves[i]);
    if (wins_within(engine, &next, plies - 1, !winner_moves) == winner_moves)
      return winner_moves;
  }
  return !winner_moves;
}

static void test_proofs_hold(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  uint32_t proofs = 0;
  for (int32_t round = 0; round < 600; round++) {
    const DamaPosition position = sample_random_position(random, 4);
    const DamaLine line = search(engine, (DamaSearchRequest){&position, 1, {.depth = 4}}).lines[0];
    if (ABS(line.score) > DAMA_SCORE_PROVEN && line.plies <= 5) {
      g_assert_true(wins_within(engine, &position, (int32_t)line.plies, line.score > 0));
      proofs += line.plies > 2;
    }
  }
  g_assert_cmpuint(proofs, >, 20);
}

static void test_only(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  const DamaPosition position = sample_position("W:Wa2,b2,h2,d4:Bd6,d7,g7,h7", DAMA_RULES_CASUAL);
  const DamaMove gift = sample_move(&position, "d4-d5");
  const DamaSearchResult result = search(
      engine, (DamaSearchRequest){&position, 1, {.depth = 5}, 2, .only = &gift, .only_count = 1});
  g_assert_cmpuint(result.line_count, ==, 1);
  g_assert_true(dama_move_equal(result.lines[0].moves[0], gift));
  g_assert_cmpint(result.lines[0].score, <, -50);
}

/* Black is far behind, and can bring about a position for the third time. */
static void test_repetition(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  static const char *const moves[] = {"a2-b2", "a7-b7", "b2-a2", "b7-a7"};
  DamaPosition history[8] = {sample_position("W:Wa2,d2,e2,f2,g2,h2:Ba7,g7,h7", DAMA_RULES_CASUAL)};
  for (size_t i = 0; i < 7; i++)
    history[i + 1] = dama_play(&history[i], sample_move(&history[i], moves[i % 4]));
  DamaLine line = search(engine, (DamaSearchRequest){history, 8, {.depth = 5}}).lines[0];
  g_assert_cmpint(line.score, ==, 0);
  g_assert_true(dama_move_equal(line.moves[0], sample_move(&history[7], "b7-a7")));
  dama_engine_clear(engine);
  line = search(engine, (DamaSearchRequest){history, 4, {.depth = 5}}).lines[0];
  g_assert_cmpint(line.score, <, -100);
}

static void test_crowded_positions(void) {
  g_autoptr(DamaEngine) engine = new_engine(1);
  g_autoptr(GPtrArray) rows = sample_table("moves.tsv");
  for (size_t i = 0; i < 30; i++) {
    DamaPosition position = sample_position(((GStrv)rows->pdata[i])[0], DAMA_RULES_CASUAL);
    for (position.turn = DAMA_WHITE; position.turn <= DAMA_BLACK; position.turn++) {
      const DamaSearchResult result =
          search(engine, (DamaSearchRequest){&position, 1, {.nodes = 2000}});
      g_assert_cmpuint(result.line_count, ==, dama_perft(&position, 1) > 0);
    }
  }
}

static void test_winning_chance(void) {
  for (DamaRules rules = DAMA_RULES_CASUAL; rules <= DAMA_RULES_TOURNAMENT; rules++) {
    g_assert_cmpfloat(dama_winning_chance(0, rules), ==, 0.5);
    g_assert_cmpfloat(dama_winning_chance(100, rules), >, 0.6);
    g_assert_cmpfloat_with_epsilon(dama_winning_chance(-70, rules),
                                   1 - dama_winning_chance(70, rules), 1e-9);
    g_assert_cmpfloat(dama_winning_chance(DAMA_SCORE_WIN - 30, rules), ==, 1);
    g_assert_cmpfloat(dama_winning_chance(30 - DAMA_SCORE_WIN, rules), ==, 0);
  }
}

static void test_time_is_never_overdrawn(void) {
  for (int64_t clock = 1; clock < 100000000; clock *= 3)
    for (int64_t increment = 0; increment < 100000; increment = 10 * increment + 5)
      for (uint32_t moves = 0; moves < 4; moves++) {
        const DamaTiming timing = dama_timing_new(
            &(DamaLimits){.clock_ms = clock, .increment_ms = increment, .moves_to_go = moves});
        g_assert_cmpint(timing.usual, >, 0);
        g_assert_cmpint(timing.usual, <=, timing.most);
        g_assert_cmpint(timing.most, <, 1000 * clock);
      }
}

static void test_increment_is_spent(void) {
  const DamaTiming timing = dama_timing_new(&(DamaLimits){.clock_ms = 1000, .increment_ms = 1000});
  g_assert_cmpint(timing.least, >, 500000);
  g_assert_cmpint(timing.most, >, 750000);
  g_assert_cmpint(timing.most, <, 900000);
}

static void stop_at_depth_six(const DamaSearchResult *so_far, void *data) {
  if (so_far->depth == 6)
    atomic_store((atomic_bool *)data, true);
}

static void search_until_stopped(uint32_t index, void *data) {
  g_autoptr(DamaEngine) engine = new_engine(1 + 2 * index);
  DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  atomic_bool stop = false;
  /* The second search is stopped before it begins. */
  for (int32_t round = 0; round < 2; round++) {
    DamaSearchResult result;
    dama_engine_search(engine, &(DamaSearchRequest){&start, 1}, &stop, stop_at_depth_six, &stop,
                       &result);
    g_assert_cmpuint(result.depth, ==, round ? 1 : 6);
    g_assert_true(dama_move_complete(&start, &result.lines[0].moves[0]));
  }
}

static void test_engines_side_by_side(void) {
  dama_parallel(2, search_until_stopped, NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/search/lines", test_lines);
  g_test_add_func("/search/portable", test_portable_code_and_colours_agree);
  g_test_add_func("/search/combinations", test_combinations);
  g_test_add_func("/search/long-combinations", test_long_combinations);
  g_test_add_func("/search/kings", test_kings_do_not_stall_the_search);
  g_test_add_func("/search/forcing", test_no_forcing_move_is_overlooked);
  g_test_add_func("/search/proofs", test_proofs_hold);
  g_test_add_func("/search/only", test_only);
  g_test_add_func("/search/repetition", test_repetition);
  g_test_add_func("/search/crowded", test_crowded_positions);
  g_test_add_func("/search/chance", test_winning_chance);
  g_test_add_func("/search/increment", test_increment_is_spent);
  g_test_add_func("/search/time", test_time_is_never_overdrawn);
  g_test_add_func("/threads/no-move-lost", test_threads_lose_no_move);
  g_test_add_func("/threads/stop", test_engines_side_by_side);
  return g_test_run();
}
