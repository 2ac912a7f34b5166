/* The transposition table, which the threads of a search share without locks: an entry holds its
 * key mixed with its data, so a torn one matches no position. */
#pragma once

#include "rules/board.h"

#include <stdatomic.h>
#include <string.h>

typedef enum { DAMA_BOUND_NONE, DAMA_BOUND_LOWER, DAMA_BOUND_UPPER, DAMA_BOUND_EXACT } DamaBound;

enum { DAMA_HASH_WAYS = 4, DAMA_NO_MOVE = 255 };

typedef struct {
  int16_t score;
  uint8_t move; /* its place in the generator's order, or DAMA_NO_MOVE */
  uint8_t depth;
  uint8_t bound;
  uint8_t age;
  uint16_t unused;
} DamaHashData;

typedef struct {
  _Atomic uint64_t check;
  _Atomic uint64_t data;
} DamaHashEntry;

typedef struct {
  DamaHashEntry *entries; /* NULL until dama_hash_begin() */
  size_t buckets;
  uint8_t age;
} DamaHash;

/* Takes no memory yet. */
DamaHash dama_hash_new(size_t bytes);
void dama_hash_free(DamaHash *self);
void dama_hash_clear(DamaHash *self);

/* Takes all of its memory now, and clears it. */
void dama_hash_prepare(DamaHash *self);

/* Call it before each search. */
void dama_hash_begin(DamaHash *self);

/* A position and its twin with the colours exchanged have one key, as they have one value. */
DAMA_INLINE uint64_t dama_board_key(DamaBoard board, DamaRules rules) {
  return dama_mix(board.us + UINT64_C(0x9e3779b97f4a7c15)) ^
         dama_mix(board.them + UINT64_C(0x3c6ef372fe94f82a)) ^
         dama_mix(board.kings + UINT64_C(0xdaa66d2c7ddf743f)) ^ rules;
}

DAMA_INLINE DamaHashEntry *dama_hash_bucket(const DamaHash *self, uint64_t key) {
  return self->entries + ((key >> 32) * self->buckets >> 32) * DAMA_HASH_WAYS;
}

DAMA_INLINE bool dama_hash_read(DamaHashEntry *entry, uint64_t key, DamaHashData *data) {
  const uint64_t word = atomic_load_explicit(&entry->data, memory_order_relaxed);
  memcpy(data, &word, sizeof word);
  return (atomic_load_explicit(&entry->check, memory_order_relaxed) ^ word) == key;
}

/* Without an entry, `data` has no bound and no move. */
DAMA_INLINE void dama_hash_find(const DamaHash *self, uint64_t key, DamaHashData *data) {
  DamaHashEntry *bucket = dama_hash_bucket(self, key);
  for (size_t way = 0; way < DAMA_HASH_WAYS; way++)
    if (dama_hash_read(&bucket[way], key, data))
      return;
  *data = (DamaHashData){.move = DAMA_NO_MOVE};
}

/* Replaces the position's own entry, or else the shallowest and oldest of its bucket. */
DAMA_INLINE void dama_hash_store(const DamaHash *self, uint64_t key, DamaHashData data) {
  DamaHashEntry *bucket = dama_hash_bucket(self, key);
  DamaHashEntry *victim = bucket;
  int32_t least = INT32_MAX;
  for (size_t way = 0; way < DAMA_HASH_WAYS; way++) {
    DamaHashData old;
    if (dama_hash_read(&bucket[way], key, &old)) {
      if (data.bound != DAMA_BOUND_EXACT && old.age == self->age && old.depth > data.depth + 3)
        return;
      if (data.move == DAMA_NO_MOVE)
        data.move = old.move;
      victim = &bucket[way];
      break;
    }
    const int32_t worth = old.bound ? old.depth - 4 * (uint8_t)(self->age - old.age) : INT32_MIN;
    if (worth < least) {
      least = worth;
      victim = &bucket[way];
    }
  }
  data.age = self->age;
  uint64_t word;
  memcpy(&word, &data, sizeof word);
  atomic_store_explicit(&victim->check, key ^ word, memory_order_relaxed);
  atomic_store_explicit(&victim->data, word, memory_order_relaxed);
}
