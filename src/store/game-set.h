/* A set of games' ids, a bit for each, so that a million are counted or intersected in well under a
 * millisecond. It needs no store. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Bit n stands for the game 64 × `number` + n. */
typedef struct {
  int64_t number;
  uint64_t bits;
} DamaGameBlock;

/* Of DamaGameBlock, by rising number. */
typedef GArray DamaGameSet;

DamaGameSet *dama_game_set_new(void);
/* From an array of int64_t, in any order. */
DamaGameSet *dama_game_set_of(const GArray *ids);

/* Both are quickest in rising order. */
void dama_game_set_add(DamaGameSet *self, int64_t id);
void dama_game_set_add_block(DamaGameSet *self, DamaGameBlock block);

void dama_game_set_intersect(DamaGameSet *self, const DamaGameSet *other);
void dama_game_set_subtract(DamaGameSet *self, const DamaGameSet *other);

/* Puts empty blocks in the gaps, unless those are most of it. A look-up then takes one step. */
void dama_game_set_fill_gaps(DamaGameSet *self);

/* For the `count` blocks of a set. */
bool dama_game_blocks_have(const DamaGameBlock *blocks, uint32_t count, int64_t id);

uint32_t dama_game_set_count(const DamaGameSet *self);
/* A new array of int64_t, rising. */
GArray *dama_game_set_ids(const DamaGameSet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaGameSet, g_array_unref)
