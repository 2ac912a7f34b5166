/* The names in the games' White and Black tags. A name is one exact spelling. */
#pragma once

#include "record/edit.h"
#include "store/store.h"

typedef struct {
  char *name;
  char *key; /* as dama_name_key() has it, so that two spellings of one name are neighbours */
  uint32_t games;
} DamaPlayerName;

/* A new array of the DamaPlayerNames in a collection, or with 0 in the library, by key. */
GArray *dama_store_players(DamaStore *self, int64_t collection, GError **error);

/* Where a name stands in a game. */
typedef struct {
  int64_t game;
  bool sides[2];
} DamaAppearance;

/* A new array of the name's DamaAppearances in a collection, or with 0 in the library, by game. */
GArray *dama_store_seats(DamaStore *self, int64_t collection, const char *name, GError **error);

/* The edit that gives `to` those sides of `seat` that `from` still has in `record`. It changes
 * nothing if there are none. */
DamaEdit dama_seat_edit(const DamaAppearance *seat, const DamaRecord *record, const char *from,
                        const char *to);

/* Makes that edit in each of the games, and notes in `done` the sides that it changed. A missing or
 * damaged game is passed over. */
bool dama_store_rename_player(DamaStore *self, const DamaAppearance *seats, DamaAppearance *done,
                              uint32_t count, const char *from, const char *to, GError **error);
