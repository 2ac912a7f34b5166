/* What the game flow takes from outside: the time, the engines, chance, and the user's options.
 *
 * Properties, each named after its settings key:
 *   "auto-capture", "computer-resigns", "show-evaluation", "analysis-lines", "engine-threads",
 *   "engine-hash", "coach", "turn-board" */
#pragma once

#include "base/alarm.h"
#include "session/thinker.h"

#include <glib-object.h>

/* Zeroed, it means the real time and the real engine. */
typedef struct {
  DamaTimeSource time;
  DamaTimeSource calendar; /* in milliseconds of Unix time */
  DamaSearchFunc opponent;
  DamaSearchFunc analyst;
  void *search_data;
  uint32_t seed;
} DamaSources;

typedef struct {
  gboolean auto_capture; /* play a sole forced capture for a person */
  gboolean computer_resigns;
  gboolean show_evaluation;
  gboolean coach;
  gboolean turn_board; /* to the side to move, between two people */
  int analysis_lines;
  int engine_threads; /* 0 for all the machine's cores */
  int engine_hash;    /* in megabytes */
} DamaOptions;

#define DAMA_TYPE_ENVIRONMENT (dama_environment_get_type())
G_DECLARE_FINAL_TYPE(DamaEnvironment, dama_environment, DAMA, ENVIRONMENT, GObject)

DamaEnvironment *dama_environment_new(const DamaSources *sources);

/* Both are lent for the environment's life. */
const DamaSources *dama_environment_get_sources(DamaEnvironment *self);
const DamaOptions *dama_environment_get_options(DamaEnvironment *self);

int64_t dama_environment_now(DamaEnvironment *self);
/* In Unix seconds. */
int64_t dama_environment_today(DamaEnvironment *self);
GRand *dama_environment_get_random(DamaEnvironment *self);
DamaAlarm *dama_environment_new_alarm(DamaEnvironment *self, DamaAlarmFunc ring, void *data);

/* The threads and memory that the user allows a search at full strength. */
DamaPower dama_environment_full_power(DamaEnvironment *self);
