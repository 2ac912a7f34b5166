/* The choices that a new game starts from. */
#pragma once

#include "record/details.h"

enum { DAMA_MAX_HANDICAP = 8, DAMA_MAX_NAME_LENGTH = 60 };

typedef struct {
  DamaMode mode;        /* any that is played */
  DamaSide own_side;    /* against the computer or a friend */
  uint32_t levels[2];   /* read for the sides that the computer plays */
  DamaElo elos[2];      /* likewise */
  const char *names[2]; /* read for the others; may be NULL or empty */
  int64_t profiles[2];  /* likewise; 0 for a guest */
  int32_t handicap;     /* as in DamaDetails */
  DamaRules rules;
  bool practice; /* against the computer: help is free, and the game is not rated */
  bool touch_move;
  uint32_t draw_limit; /* as in DamaDetails */
  DamaScore score;     /* likewise */
  int64_t base_ms;     /* 0 for no clocks */
  int64_t increment_ms;
  const DamaPosition *start; /* if given, it replaces `rules` and `handicap` */
} DamaSetup;

static inline bool dama_mode_is_played(DamaMode mode) {
  return mode != DAMA_MODE_IMPORTED && mode != DAMA_MODE_ANALYSIS;
}

/* A game with no moves yet. */
DamaRecord *dama_setup_begin(const DamaSetup *setup);

/* The same game again with the colours exchanged. One from a composed position keeps its colours.
 * The result points into `record`. */
DamaSetup dama_setup_rematch(const DamaRecord *record);

/* Takes over the score of a recent game between the same two people, who are known by their names.
 * Returns whether `earlier` is such a game. */
bool dama_setup_continue_score(DamaSetup *self, const DamaRecord *earlier);

/* Whether a game starts from a position that no handicap explains. */
bool dama_setup_is_composed(const DamaRecord *record);
