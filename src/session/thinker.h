/* An engine on a thread of its own. It answers only the latest question: a reply to an earlier one
 * is dropped, however far it had come. */
#pragma once

#include "engine/engine.h"

typedef struct {
  DamaSearchResult result;
  bool final;
  /* In a final analysis of a solved position, a one-move DamaLine for each legal move, best first.
   * Otherwise NULL. */
  GArray *solved;
} DamaThought;

/* Called on the main thread. The thought is lent. */
typedef void (*DamaThoughtFunc)(const DamaThought *thought, void *data);

/* Stands in for dama_engine_search(), on the thinker's thread. */
typedef void (*DamaSearchFunc)(const DamaSearchRequest *request, const atomic_bool *stop,
                               DamaSearchResult *result, void *data);

/* Zeroed, it is one thread and a small table. */
typedef struct {
  uint32_t threads;
  uint32_t hash_mb;
} DamaPower;

static inline bool dama_power_equal(DamaPower a, DamaPower b) {
  return a.threads == b.threads && a.hash_mb == b.hash_mb;
}

/* `func` gets each finished depth of an analysis, and last a final thought. */
typedef struct {
  DamaSearchRequest request;
  DamaPower power;
  DamaThoughtFunc func;
  void *data;
} DamaQuestion;

typedef struct DamaThinker DamaThinker;

/* A NULL `search` is the real engine, which like the thread is made on first use. */
DamaThinker *dama_thinker_new(DamaSearchFunc search, void *search_data);
void dama_thinker_free(DamaThinker *self);

/* Copies the question. */
void dama_thinker_ask(DamaThinker *self, const DamaQuestion *asked);
void dama_thinker_cancel(DamaThinker *self);

/* Whether a final thought is still to come. */
bool dama_thinker_is_busy(const DamaThinker *self);
