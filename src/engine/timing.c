#include "engine/timing.h"

enum {
  MOVES_AHEAD = 22,
  RESERVE_MS = 100, /* kept on the clock for pipes and a busy machine */
  LONGEST_MS = INT32_MAX,
};

DamaTiming dama_timing_new(const DamaLimits *limits) {
  DamaTiming self = {.start = g_get_monotonic_time()};
  if (limits->clock_ms) {
    const int64_t clock = 1000 * CLAMP(limits->clock_ms, 1, LONGEST_MS);
    const int64_t increment = 1000 * CLAMP(limits->increment_ms, 0, LONGEST_MS);
    const int64_t spare = MAX(clock - 1000 * RESERVE_MS, clock / 8);
    const int64_t moves = limits->moves_to_go ? MIN(limits->moves_to_go, MOVES_AHEAD) : MOVES_AHEAD;
    const int64_t share = spare / moves + increment * 3 / 4;
    /* What the increment gives back can be spent, however little else is left. */
    const int64_t regained = MIN(increment, spare) * 9 / 10;
    self.most = MIN(4 * share, moves == 1 ? spare * 9 / 10 : MAX(spare / 2, regained));
    self.least = regained * 3 / 4;
    self.usual = MIN(share, self.most);
  }
  if (limits->move_ms) {
    const int64_t fixed = 1000 * CLAMP(limits->move_ms, 1, LONGEST_MS);
    self.most = self.most ? MIN(self.most, fixed) : fixed;
  }
  return self;
}

int64_t dama_timing_elapsed_ms(const DamaTiming *self) {
  return (g_get_monotonic_time() - self->start) / 1000;
}

bool dama_timing_is_over(const DamaTiming *self) {
  return self->most && g_get_monotonic_time() - self->start >= self->most;
}

bool dama_timing_is_enough(const DamaTiming *self, double best_share, int32_t score_drop) {
  if (!self->usual)
    return false;
  /* A move whose rivals were refuted quickly is clear; a falling score means trouble. The next
   * depth would take about as long as all before it, hence factors mostly below 1. */
  const double doubt = 1.2 - 0.85 * best_share;
  const double trouble = 1 + CLAMP(score_drop, 0, 50) / 50.0;
  const int64_t spent = g_get_monotonic_time() - self->start;
  return spent >= self->least && (double)spent >= (double)self->usual * doubt * trouble;
}
