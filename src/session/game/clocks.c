#include "session/game/clocks.h"

#include <glib.h>

int64_t dama_clocks_left(const DamaClocks *self, DamaSide side, int64_t now_ms) {
  const int64_t spent = self->running && self->side == side ? now_ms - self->since_ms : 0;
  return MAX(self->left_ms[side] - spent, 0);
}

bool dama_clocks_flag_fell(const DamaClocks *self, int64_t now_ms) {
  return self->running && dama_clocks_left(self, self->side, now_ms) == 0;
}

void dama_clocks_stop(DamaClocks *self, int64_t now_ms) {
  self->left_ms[self->side] = dama_clocks_left(self, self->side, now_ms);
  self->running = false;
}

void dama_clocks_run(DamaClocks *self, DamaSide side, int64_t now_ms) {
  dama_clocks_stop(self, now_ms);
  self->side = side;
  self->since_ms = now_ms;
  self->running = true;
}

int64_t dama_clocks_next_tick(const DamaClocks *self, int64_t now_ms) {
  const int64_t left = dama_clocks_left(self, self->side, now_ms);
  const int64_t step = left <= DAMA_CLOCK_LOW_MS ? 100 : 1000;
  return left > 0 ? now_ms + (left - 1) % step + 1 : now_ms;
}

char *dama_clock_format(int64_t left_ms) {
  if (left_ms <= DAMA_CLOCK_LOW_MS - 100) {
    const int32_t tenths = (int32_t)((left_ms + 99) / 100);
    return g_strdup_printf("0:%02d.%d", tenths / 10, tenths % 10);
  }
  const int32_t seconds = (int32_t)MIN((left_ms + 999) / 1000, G_MAXINT32);
  if (seconds >= 3600)
    return g_strdup_printf("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
  return g_strdup_printf("%d:%02d", seconds / 60, seconds % 60);
}
