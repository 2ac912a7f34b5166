/* Who played whom in a collection, and how they rank. Scores are in halves of a point: 2 for a win
 * and 1 for a draw. */
#pragma once

#include "record/record.h"
#include "store/store.h"

enum { DAMA_MAX_TABLE_PLAYERS = 100, DAMA_MAX_TABLE_GAMES = 2000, DAMA_UNFINISHED_SCORE = -1 };

/* A game, as one of its players saw it. */
typedef struct {
  int64_t game;
  uint32_t opponent; /* an index into the table's rows */
  int32_t score;
} DamaEncounter;

typedef struct {
  char *name;
  uint32_t rank; /* from 1; those whom nothing tells apart share one */
  uint32_t score;
  /* Sonneborn–Berger, in quarters of a point: the sum of each game's score times the opponent's. */
  uint32_t tie_break;
  uint32_t wins;
  uint32_t finished;
  GArray *encounters; /* of DamaEncounter, by opponent and then in the order they were added */
} DamaTableRow;

typedef struct {
  GArray *rows; /* of DamaTableRow: by score, tie-break and wins, and then by name */
  uint32_t unfinished;
  uint32_t left_out; /* games that do not name two players */
  bool too_large;    /* then there are no rows */
} DamaCrossTable;

DamaCrossTable *dama_store_cross_table(DamaStore *self, int64_t collection, GError **error);
void dama_cross_table_free(DamaCrossTable *self);

bool dama_cross_table_equal(const DamaCrossTable *a, const DamaCrossTable *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaCrossTable, dama_cross_table_free)
