/* The wait for the review of one's own game. A stand-in for a person plays the computer, and thinks
 * for a given time over each move; the review is asked for the moment the game ends. Time in which
 * nothing runs is skipped. Usage: bench-wait [GAMES [PACE_MS]] */
#include "fixture.h"

#include "engine/levels.h"

#include <stdio.h>
#include <time.h>

enum { GAMES = 12, PACE_MS = 2000, MAX_PLIES = 120, RESIGNING_SCORE = -400 };

typedef struct {
  uint32_t games;
  int64_t pace_ms;
} Plan;

static void think(Fixture *f, int64_t ms) {
  const int64_t until = g_get_monotonic_time() + ms * 1000;
  SCRIPT_AWAIT(dama_reviewer_is_resting(f->reviewer) || g_get_monotonic_time() >= until);
}

/* Every other game is played out; the rest are resigned when they are lost. */
static void play_game(Fixture *f, DamaEngine *person, uint32_t number, int64_t pace_ms) {
  const uint32_t level = 2 + number % 4;
  fixture_start(f, (DamaSetup){.mode = DAMA_MODE_COMPUTER, .levels = {level, level}}, NULL);
  while (dama_desk_is_live(fixture_desk(f))) {
    if (!dama_desk_is_movable(fixture_desk(f))) {
      fixture_reply(f);
      continue;
    }
    think(f, pace_ms);
    g_autoptr(GArray) history = dama_node_history(fixture_shown(f));
    const DamaSearchRequest request = {&g_array_index(history, DamaPosition, 0), history->len,
                                       .strength = dama_level_strength(3),
                                       .seed = number * MAX_PLIES + history->len};
    DamaSearchResult result;
    dama_engine_search(person, &request, NULL, NULL, NULL, &result);
    if (history->len > MAX_PLIES || (number % 2 && result.lines[0].score < RESIGNING_SCORE))
      dama_referee_resign(dama_desk_get_referee(fixture_desk(f)), fixture_shown(f)->position.turn);
    else
      dama_desk_play_move(fixture_desk(f), result.lines[0].moves[0]);
  }
}

static void measure(Fixture *f, const Plan *plan) {
  g_autoptr(DamaEngine) person = dama_engine_new(&(DamaEngineOptions){0});
  double sum = 0;
  double longest = 0;
  double most_work = 0;
  for (uint32_t number = 0; number < plan->games; number++) {
    play_game(f, person, number, plan->pace_ms);
    const int64_t begun = g_get_monotonic_time();
    const clock_t processor = clock();
    fixture_do(f, DAMA_COMMAND_REVIEW);
    while (dama_walk_get_state(dama_desk_get_walk(fixture_desk(f)))->page != DAMA_WALK_SUMMARY)
      g_main_context_iteration(NULL, TRUE);
    const double wait = (double)(g_get_monotonic_time() - begun) / 1000;
    const double work = (double)(clock() - processor) * 1000 / CLOCKS_PER_SEC;
    printf("%3u plies: a wait of %.0f ms, with %.0f ms of processor time\n", fixture_plies(f), wait,
           work);
    sum += wait;
    longest = MAX(longest, wait);
    most_work = MAX(most_work, work);
  }
  printf("The wait: %.0f ms on average, %.0f ms at most; at most %.0f ms of processor time\n",
         sum / plan->games, longest, most_work);
}

static void run(const void *plan) {
  g_autofree char *path = g_strdup(scratch_path("games.db"));
  Fixture f = {.script.real_engine = true, .path = path};
  fixture_open(&f);
  fixture_settle(&f);
  measure(&f, plan);
  dama_session_close(f.session);
  fixture_close(&f);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  const Plan plan = {argc > 1 ? (uint32_t)MAX(g_ascii_strtoull(argv[1], NULL, 10), 1) : GAMES,
                     argc > 2 ? g_ascii_strtoll(argv[2], NULL, 10) : PACE_MS};
  g_test_add_data_func("/wait", &plan, run);
  return g_test_run();
}
