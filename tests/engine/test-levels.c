#include "engine/book.h"
#include "engine/levels.h"
#include "engine/tuning.h"
#include "rules/samples.h"

enum { MOST_PLIES = 400 };

static DamaEngine *new_engine(void) {
  return dama_engine_new(&(DamaEngineOptions){.hash_mb = 1});
}

static DamaLine choose(DamaEngine *engine, DamaSearchRequest request) {
  DamaSearchResult result;
  dama_engine_search(engine, &request, NULL, NULL, NULL, &result);
  g_assert_cmpuint(result.line_count, >, 0);
  return result.lines[0];
}

static DamaLine choose_at(DamaEngine *engine, const DamaPosition *position, int32_t elo,
                          uint64_t seed) {
  return choose(engine,
                (DamaSearchRequest){position, 1, .strength = dama_elo_strength(elo), .seed = seed});
}

typedef struct {
  int32_t result; /* for White: 1, 0 or -1 */
  size_t plies;
  size_t sideways; /* men's steps, as is `forward` */
  size_t forward;
} Game;

static Game play(DamaEngine *engine, DamaPosition start, const int32_t elos[2], uint64_t seed) {
  DamaPosition history[MOST_PLIES + 1] = {start};
  Game game = {0};
  DamaSide winner = DAMA_WHITE;
  DamaOutcome outcome = DAMA_OUTCOME_NONE;
  while (game.plies < MOST_PLIES && !(outcome = dama_outcome(history, game.plies + 1, &winner))) {
    const DamaPosition *position = &history[game.plies++];
    const DamaSearchRequest request = {
        history, game.plies, .strength = dama_elo_strength(elos[position->turn]), .seed = seed};
    DamaMove move = choose(engine, request).moves[0];
    g_assert_true(dama_move_complete(position, &move));
    if (!move.captured && !(position->kings & dama_bit(move.from)))
      ++*(dama_move_is_progress(position, move) ? &game.forward : &game.sideways);
    history[game.plies] = dama_play(position, move);
  }
  if (outcome == DAMA_OUTCOME_NO_PIECES || outcome == DAMA_OUTCOME_BLOCKED)
    game.result = winner == DAMA_WHITE ? 1 : -1;
  return game;
}

static void test_scale(void) {
  static const int32_t ratings[] = {600, 790, 990, 1190, 1440, 1710, 1920, 2210};
  for (uint32_t level = 1; level <= DAMA_LEVELS; level++) {
    g_assert_cmpint(dama_level_strength(level).elo, ==, ratings[level - 1]);
    g_assert_cmpint(dama_strength_is_full(dama_level_strength(level)), ==, level == DAMA_LEVELS);
  }
  for (int32_t step = 0; step < DAMA_BEGINNER_STEPS; step++)
    g_assert_cmpint(dama_beginner_rating(step), ==, (int32_t)(200 * step));
  g_assert_false(dama_level_strength(0).plays);
  g_assert_true(dama_elo_strength(0).plays);
}

static void test_any_rating_plays_legally(void) {
  g_autoptr(DamaEngine) engine = new_engine();
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int32_t round = 0; round < 600; round++) {
    const DamaPosition position = sample_random_position(random, DAMA_MAX_PIECES);
    const int32_t elo = round ? g_rand_int_range(random, -50, 2300) : INT32_MAX;
    const DamaSearchRequest request = {
        &position, 1, {.nodes = 500}, .strength = dama_elo_strength(elo), .seed = round};
    if (dama_perft(&position, 1) > 0) {
      DamaMove move = choose(engine, request).moves[0];
      g_assert_true(dama_move_complete(&position, &move));
    }
  }
}

static void test_the_same_anywhere(void) {
  g_autoptr(DamaEngine) small = new_engine();
  g_autoptr(DamaEngine) large = dama_engine_new(&(DamaEngineOptions){.threads = 3, .hash_mb = 8});
  dama_engine_use_portable_code(small);
  g_autoptr(GPtrArray) shots = sample_table("shots.tsv");
  for (int32_t i = 0; i < 14; i++) {
    const DamaPosition position = sample_position(((GStrv)shots->pdata[i])[0], i % DAMA_RULE_SETS);
    choose(large, (DamaSearchRequest){&position, 1, {.nodes = 5000}});
    const DamaLine line = choose_at(small, &position, 150 * i, i);
    const DamaLine other = choose_at(large, &position, 150 * i, i);
    g_assert_true(dama_move_equal(line.moves[0], other.moves[0]));
    g_assert_cmpint(line.score, ==, other.score);
  }
}

static void test_openings(void) {
  g_autoptr(DamaEngine) engine = new_engine();
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  DamaBookMove book[DAMA_MAX_BOOK_MOVES];
  DamaBitboard known = 0;
  for (size_t i = dama_book_moves(&start, book); i-- > 0;)
    known |= dama_bit(book[i].move.from);
  for (uint32_t level = 1; level <= DAMA_LEVELS; level++) {
    DamaBitboard chosen = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
      const DamaLine line = choose_at(engine, &start, dama_level_rating(level), seed);
      chosen |= dama_bit(line.moves[0].from);
      g_assert_true(level < 5 || (line.length == 1 && (known & chosen) == chosen));
    }
    g_assert_cmpint(dama_count(chosen), >=, 3);
  }
}

/* Of 200 seeds, how often a strength leaves a capture to the opponent. */
static int32_t count_losses(const char *fen, int32_t elo) {
  g_autoptr(DamaEngine) engine = new_engine();
  const DamaPosition position = sample_position(fen, DAMA_RULES_CASUAL);
  int32_t losses = 0;
  for (uint64_t seed = 0; seed < 200; seed++) {
    const DamaPosition next =
        dama_play(&position, choose_at(engine, &position, elo, seed).moves[0]);
    DAMA_LEGAL_MOVES(replies, &next);
    losses += replies.moves[0].captured != 0;
  }
  return losses;
}

/* The same step forward is taken by a man in front, or by a king from afar. */
static void test_what_is_overlooked(void) {
  static const char near[] = "W:Wa2,b2,d4:Bd6,g7,h7";
  static const char far[] = "W:Wa2,b2,d4:BKh5,g7,h7";
  g_assert_cmpint(count_losses(near, 0), >, 40);
  g_assert_cmpint(count_losses(near, 600), <, 10);
  g_assert_cmpint(count_losses(far, 600), >, 40);
}

static void test_weak_ladder(void) {
  g_autoptr(DamaEngine) engine = new_engine();
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  for (int32_t elo = 0; elo < 600; elo += 200) {
    int32_t lead = 0;
    size_t sideways = 0;
    size_t forward = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
      const Game game = play(engine, start, (int32_t[]){elo + 200, elo}, seed);
      lead += game.result;
      sideways += game.sideways;
      forward += game.forward;
      g_assert_cmpuint(game.plies, <, MOST_PLIES);
    }
    g_assert_cmpint(lead, >, 0);
    g_assert_cmpuint(forward, >, 2 * sideways);
  }
}

static void test_finishes(void) {
  g_autoptr(DamaEngine) engine = new_engine();
  const DamaPosition won = sample_position("W:WKa1,Kc1,e2,f3,g2:Bd7,g6", DAMA_RULES_CASUAL);
  for (uint64_t seed = 0; seed < 5; seed++) {
    const Game game = play(engine, won, (int32_t[]){0, 600}, seed);
    g_assert_cmpint(game.result, ==, 1);
    g_assert_cmpuint(game.plies, <, 30);
  }
}

static void test_resigning(void) {
  static const int32_t sinking[] = {0, -100, -900, -900, -900, -1000, -1100};
  static const int32_t fright[] = {-900, -900, -900, -900, -50, -900};
  static const int32_t all_but_over[] = {-900, -900, -900, -900, -900, 2 - DAMA_SCORE_WIN};
  g_assert_true(dama_should_resign(dama_level_strength(2), sinking, 7));
  g_assert_false(dama_should_resign(dama_level_strength(2), sinking, 5));
  g_assert_true(dama_should_resign(dama_level_strength(8), sinking, 5));
  g_assert_false(dama_should_resign(dama_level_strength(8), NULL, 0));
  g_assert_false(dama_should_resign(dama_level_strength(8), fright, 6));
  g_assert_false(dama_should_resign(dama_level_strength(8), all_but_over, 6));
  for (int32_t elo = 0; elo <= 600; elo += 100)
    g_assert_false(dama_should_resign(dama_elo_strength(elo), sinking, 7));
}

static void test_thinking(void) {
  g_autoptr(DamaEngine) engine = new_engine();
  const DamaPosition forced = sample_position("W:Wa2,b2,d4:Bd5,g7,h7", DAMA_RULES_CASUAL);
  const DamaPosition open = sample_position("W:Wa2,b2,d4:Bd7,g7,h7", DAMA_RULES_CASUAL);
  DamaSearchRequest request = {&forced, 1, .strength = dama_level_strength(1)};
  const DamaLine capture = choose(engine, request);
  const int64_t least = dama_thinking_ms(&request, &capture);
  request.history = &open;
  const DamaLine step = choose(engine, request);
  g_assert_cmpint(dama_thinking_ms(&request, &step), >, least);
  g_assert_cmpint(dama_thinking_ms(&request, &step), <=, 2100);

  /* No game is long enough for it to lose on time, and a long clock is not used up. */
  for (int64_t base_ms = 15000; base_ms < 10000000; base_ms *= 4) {
    request.limits.clock_ms = base_ms;
    for (request.seed = 0; request.seed < 100; request.seed++) {
      const int64_t ms = dama_thinking_ms(&request, &step);
      g_assert_cmpint(ms, <, 12000);
      request.limits.clock_ms -= ms;
    }
    g_assert_cmpint(request.limits.clock_ms, >, 200);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/levels/scale", test_scale);
  g_test_add_func("/levels/legal", test_any_rating_plays_legally);
  g_test_add_func("/levels/same-anywhere", test_the_same_anywhere);
  g_test_add_func("/levels/openings", test_openings);
  g_test_add_func("/levels/overlooked", test_what_is_overlooked);
  g_test_add_func("/levels/ladder", test_weak_ladder);
  g_test_add_func("/levels/finish", test_finishes);
  g_test_add_func("/levels/resign", test_resigning);
  g_test_add_func("/levels/thinking", test_thinking);
  return g_test_run();
}
