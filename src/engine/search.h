/* The state of one search, and of each thread in it. */
#pragma once

#include "engine/care.h"
#include "engine/claims.h"
#include "engine/evaluate.h"
#include "engine/hash.h"
#include "engine/tables/probe.h"
#include "engine/timing.h"

enum {
  DAMA_MAX_PLY = 120,
  DAMA_PAST_PLIES = 128, /* of the game, that are kept for repetitions */
  DAMA_MOVE_STACK = 16384,
  DAMA_INFINITE = DAMA_SCORE_WIN + 1,
  DAMA_HISTORY_SLOTS = 512,
  DAMA_BARREN_BITS = 16,
};

typedef struct DamaSearcher DamaSearcher;

/* The score of the position after `move`, for the side that plays it at the root. */
typedef int32_t DamaMoveSearchFunc(DamaSearcher *self, DamaMove move, int32_t depth, int32_t alpha,
                                   int32_t beta);

/* The two builds of search.c. */
DamaMoveSearchFunc dama_search_move_portable, dama_search_move_fast;

typedef struct {
  DamaMove move;  /* as the board sees it */
  int32_t bias;   /* a level's liking for it, which counts in the choice but not in the score */
  int32_t rank;   /* score plus bias, from the last search in which it was the best so far */
  uint64_t nodes; /* spent on it */
  DamaLine line;
  bool searched; /* in the window at hand */
  size_t place;  /* among the search's root moves */
} DamaRootMove;

/* That a root move, searched to `depth` and hunted, ranks no higher than `rank`. */
typedef struct {
  int16_t depth;
  int16_t rank;
} DamaCeiling;

/* Only the claims, the ceilings, `finished` and `nodes` change while the threads run. */
typedef struct {
  const DamaSearchRequest *request;
  const DamaPosition *position;
  DamaRules rules;
  DamaLimits limits;
  DamaTiming timing;
  DamaCare care;
  const DamaWeights *weights;
  DamaTables tables;
  DamaHash *hash;
  DamaMoveSearchFunc *search_move;
  const DamaRootMove *root_moves;
  size_t root_count;
  DamaClaims *claims;            /* NULL for one thread */
  _Atomic DamaCeiling *ceilings; /* of each root move; the table does not keep what hunts find */
  const atomic_bool *stop;
  atomic_bool finished;
  _Atomic uint64_t nodes;
} DamaSearch;

typedef struct {
  DamaAccumulator accumulator;
  DamaActivations activations; /* set by each evaluation */
  bool accumulated;
  bool after_capture;
  int32_t idle; /* plies since a capture or a man's step forward */
  uint32_t line_length;
  DamaMove line[DAMA_MAX_LINE_PLIES];
} DamaFrame;

/* Which plain moves have refuted others, for each side to move, and where hunts have found nothing.
 * It outlasts a search. */
typedef struct {
  int16_t moves[2][DAMA_HISTORY_SLOTS];
  uint32_t barren[1 << DAMA_BARREN_BITS];
} DamaHistory;

struct DamaSearcher {
  DamaSearch *search;
  uint64_t nodes;
  uint64_t reported_nodes; /* those of `nodes` that are counted in the search's */
  uint64_t next_poll;
  uint64_t hunted_nodes;   /* those that went to hunts from the root */
  int32_t root_sacrifices; /* that such a hunt may make */
  bool may_stop;           /* false until there is a move to play */
  bool stopped;
  size_t stack_used;
  DamaHistory history;
  uint64_t keys[DAMA_PAST_PLIES + DAMA_MAX_PLY + 1]; /* the root's is at DAMA_PAST_PLIES */
  DamaFrame frames[DAMA_MAX_PLY + 1];
  DamaMove stack[DAMA_MOVE_STACK];
  int32_t priorities[DAMA_MOVE_STACK];
};

/* Counts the thread's nodes into the search's, and sets `stopped` if a limit is reached. */
void dama_searcher_poll(DamaSearcher *self);

/* Searches ever deeper until a limit is reached. One thread, the leader, has a `result`; the others
 * take work off it until it has finished. */
void dama_searcher_run(DamaSearcher *self, DamaSearch *search, DamaProgressFunc progress,
                       void *data, DamaSearchResult *result);

/* Sets the line's score, and the proof that a won or lost one carries. */
void dama_line_set_score(DamaLine *line, int32_t score);
