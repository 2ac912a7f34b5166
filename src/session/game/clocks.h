/* A pair of game clocks. Every function is told the time. */
#pragma once

#include "rules/position.h"

typedef struct {
  int64_t left_ms[2]; /* as of `since_ms` */
  int64_t since_ms;
  DamaSide side; /* whose clock runs */
  bool running;
} DamaClocks;

/* Never below zero. */
int64_t dama_clocks_left(const DamaClocks *self, DamaSide side, int64_t now_ms);
bool dama_clocks_flag_fell(const DamaClocks *self, int64_t now_ms);

void dama_clocks_run(DamaClocks *self, DamaSide side, int64_t now_ms);
void dama_clocks_stop(DamaClocks *self, int64_t now_ms);

/* Below this, a clock shows tenths of a second. */
enum { DAMA_CLOCK_LOW_MS = 10000 };

/* When the running clock next shows another time, or its flag falls. */
int64_t dama_clocks_next_tick(const DamaClocks *self, int64_t now_ms);

/* "1:05:00", "4:59" or "0:09.3", rounded up so that only a fallen flag reads zero. */
char *dama_clock_format(int64_t left_ms);
