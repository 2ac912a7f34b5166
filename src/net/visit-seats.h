/* The seats that this user holds at friends' tables. They are secrets, so they are kept apart from
 * the library, in a file that only the user can read. No call waits for the disk, but for _free().
 */
#pragma once

#include "net/secret.h"
#include "net/visit-audit.h"
#include "session/library/library.h"

typedef struct {
  char *link;
  DamaSecret key;
  bool open;        /* as far as is known, the link still leads to the seat */
  char *game;       /* the host's name for the latest game there, or NULL */
  char *game_id;    /* the id tag of the guest's copy, or NULL */
  DamaGameRef *ref; /* of that copy, once it has been on Play in this run */
  int64_t row;      /* otherwise, where the library last had it */
  DamaAccord accord;
} DamaSeat;

void dama_seat_set_game(DamaSeat *self, const char *game, const char *game_id);

typedef struct DamaSeats DamaSeats;

typedef struct {
  void (*loaded)(void *data); /* only then may the seats be used */
  void (*secured)(void *data);
  void (*failed)(void *data, const char *cause); /* whenever saving stops working */
} DamaSeatsFuncs;

DamaSeats *dama_seats_new(const char *path, const DamaSeatsFuncs *funcs, void *data);
/* Finishes saving, and calls nobody. */
void dama_seats_free(DamaSeats *self);
bool dama_seats_are_loaded(const DamaSeats *self);

/* All seats are lent for the life of `self`. This one is added, with a new key, if no link with the
 * same token has one. */
DamaSeat *dama_seats_take(DamaSeats *self, const char *link);
/* NULL if there is none. */
DamaSeat *dama_seats_with_game(DamaSeats *self, const char *game);
DamaSeat *dama_seats_with_game_id(DamaSeats *self, const char *game_id);

/* Writes only if a seat has changed. */
void dama_seats_save(DamaSeats *self);
/* The same, and `secured` follows, even after a failure. */
void dama_seats_secure(DamaSeats *self);
