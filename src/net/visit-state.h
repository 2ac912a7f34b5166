/* The game as a host tells it, once every field is checked and every move replayed by the rules. */
#pragma once

#include "record/details.h"
#include "session/game/player.h"

#include <json-glib/json-glib.h>

enum { DAMA_VISIT_MAX_PLIES = 5000, DAMA_VISIT_MAX_KEY = 128 };

typedef struct {
  char *at;
  char *game;
  char *host_name;
  DamaRecord *record; /* the moves and the result */
  DamaEnding ending;
  DamaSide own_side; /* the guest's */
  DamaScore score;   /* before this game */
  int64_t base_ms;   /* 0 without clocks */
  int64_t increment_ms;
  int64_t left_ms[2];
  bool running;
  bool paused;
  DamaOffer offer;
  DamaSide offered_by;
} DamaToldState;

/* From a "state" message. A failure is DAMA_VISIT_ERROR_BROKEN. */
DamaToldState *dama_told_state_read(JsonObject *message, GError **error);
void dama_told_state_free(DamaToldState *self);

/* A new record of the game so far, for the guest's library. */
DamaRecord *dama_told_state_begin(const DamaToldState *self, const char *name, int64_t profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaToldState, dama_told_state_free)
