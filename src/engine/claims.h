/* How the threads of a search divide its work. All walk the same tree. A thread claims each later
 * move while it searches it; another that comes to a claimed move puts it off until the node's
 * last, and then mostly finds its score in the table. A lost or stale claim costs only time. */
#pragma once

#include "rules/board.h"

#include <stdatomic.h>

/* Below this depth a search is over sooner than the news of it would travel. */
enum { DAMA_CLAIM_DEPTH = 3, DAMA_CLAIM_BITS = 10 };

typedef struct {
  _Atomic uint32_t slots[1 << DAMA_CLAIM_BITS];
} DamaClaims;

DAMA_INLINE _Atomic uint32_t *dama_claim_slot(DamaClaims *self, uint64_t key) {
  return &self->slots[key >> (64 - DAMA_CLAIM_BITS)];
}

/* Returns false if another thread holds the position with this key. */
DAMA_INLINE bool dama_claim(DamaClaims *self, uint64_t key) {
  const uint32_t stamp = (uint32_t)key | 1;
  return atomic_exchange_explicit(dama_claim_slot(self, key), stamp, memory_order_relaxed) != stamp;
}

DAMA_INLINE void dama_claim_release(DamaClaims *self, uint64_t key) {
  atomic_store_explicit(dama_claim_slot(self, key), 0, memory_order_relaxed);
}
