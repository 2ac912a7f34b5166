/* The search's speed, the combinations that it finds, and how soon it stops. */
#include "base/threads.h"
#include "engine/engine.h"
#include "rules/samples.h"

#include <stdio.h>

enum { SHOT_MS = 20, STOP_ROUNDS = 50 };

typedef struct {
  DamaEngine *engine;
  DamaPosition position;
  atomic_bool stop;
  int64_t times[2]; /* when the search had returned, and when it was told to */
} Race;

static void race(uint32_t index, void *data) {
  Race *self = data;
  DamaSearchResult result;
  if (index == 0)
    dama_engine_search(self->engine, &(DamaSearchRequest){&self->position, 1}, &self->stop, NULL,
                       NULL, &result);
  else
    g_usleep(g_random_int_range(1000, 40000));
  self->times[index] = g_get_monotonic_time();
  atomic_store(&self->stop, true);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){0});
  g_autoptr(GPtrArray) shots = sample_table("shots.tsv");
  uint32_t found = 0;
  double nodes = 0;
  double ms = 0;
  dama_engine_prepare(engine);
  for (size_t i = 0; i < shots->len; i++) {
    GStrv row = shots->pdata[i];
    const DamaPosition position = sample_position(row[0], DAMA_RULES_TOURNAMENT);
    DamaSearchResult result;
    dama_engine_clear(engine);
    dama_engine_search(engine, &(DamaSearchRequest){&position, 1, {.move_ms = SHOT_MS}}, NULL, NULL,
                       NULL, &result);
    g_autofree char *move = sample_move_key(result.lines[0].moves[0]);
    found += g_str_equal(move, row[1]);
    nodes += (double)result.nodes;
    ms += (double)result.elapsed_ms;
  }
  printf("Combinations at %d ms: %u of %u, at %.1f million nodes a second\n", SHOT_MS, found,
         shots->len, nodes / ms / 1000);

  g_autoptr(GPtrArray) long_shots = sample_table("long-shots.tsv");
  found = 0;
  for (size_t i = 0; i < long_shots->len; i++) {
    const DamaPosition position =
        sample_position(((GStrv)long_shots->pdata[i])[2], DAMA_RULES_TOURNAMENT);
    DamaSearchResult result;
    dama_engine_clear(engine);
    dama_engine_search(engine, &(DamaSearchRequest){&position, 1, {.move_ms = SHOT_MS}}, NULL, NULL,
                       NULL, &result);
    found += result.lines[0].score >= 200;
  }
  printf("Long combinations scored two men or more at %d ms: %u of %u\n", SHOT_MS, found,
         long_shots->len);

  int64_t slowest = 0;
  for (int32_t round = 0; round < STOP_ROUNDS; round++) {
    Race state = {engine, dama_position_start(DAMA_RULES_CASUAL)};
    dama_parallel(2, race, &state);
    slowest = MAX(slowest, state.times[0] - state.times[1]);
  }
  printf("Slowest of %d stops: %.2f ms\n", STOP_ROUNDS, (double)slowest / 1000);
  return 0;
}
