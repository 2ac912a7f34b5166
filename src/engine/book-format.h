/* The book's file: entries in the order of their keys, as little-endian 16-bit words. A position
 * and its mirror image share entries, which are under either key. */
#pragma once

#include "rules/board.h"
#include "rules/traits.h"

/* No move of the book is worse than the best by more than this. */
enum { DAMA_BOOK_MARGIN = 12 };

typedef struct {
  uint16_t key[3];  /* the highest word first */
  uint16_t squares; /* 64 times the start, plus the end; they fit only one legal move */
  int16_t score;
} DamaBookEntry;

/* 48 bits. Rule sets that crown alike share a book. */
static inline uint64_t dama_book_key(const DamaPosition *position) {
  const bool crowns_at_once = dama_rules_traits(position->rules)->crowns_at_once;
  return dama_mix(dama_position_hash(position) + crowns_at_once) >> 16;
}

static inline uint64_t dama_book_entry_key(const DamaBookEntry *entry) {
  return (uint64_t)entry->key[0] << 32 | (uint64_t)entry->key[1] << 16 | entry->key[2];
}

static inline uint16_t dama_book_squares(DamaMove move) {
  return (uint16_t)(move.from * DAMA_SQUARES + move.to);
}
