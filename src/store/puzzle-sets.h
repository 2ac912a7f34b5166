/* The user's own puzzles, in named sets. All profiles share them. */
#pragma once

#include "store/store.h"

typedef struct {
  int64_t position; /* its hash; a set has each position once */
  int64_t place;    /* they are in this order */
  char *pdn;
} DamaKeptPuzzle;

/* A whole set, or some of its puzzles. */
typedef struct {
  int64_t id; /* grows in the order of making */
  char *name;
  GArray *puzzles; /* of DamaKeptPuzzle */
} DamaPuzzleSet;

/* With no puzzles yet. */
DamaPuzzleSet *dama_puzzle_set_new(int64_t id, const char *name);
DamaPuzzleSet *dama_puzzle_set_copy(const DamaPuzzleSet *self);
void dama_puzzle_set_free(DamaPuzzleSet *self);
/* Adds a copy at the end. */
void dama_puzzle_set_append(DamaPuzzleSet *self, const DamaKeptPuzzle *puzzle);

/* A new array of all the DamaPuzzleSets, the oldest first. */
GPtrArray *dama_store_puzzle_sets(DamaStore *self, GError **error);

/* Adds or renames the set, and adds or replaces these puzzles in it. */
bool dama_store_save_puzzles(DamaStore *self, const DamaPuzzleSet *part, GError **error);
/* Removes these puzzles, and the set with its last. */
bool dama_store_remove_puzzles(DamaStore *self, const DamaPuzzleSet *part, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPuzzleSet, dama_puzzle_set_free)
