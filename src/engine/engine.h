/* The search. An engine serves one thread at a time; any number of engines can run side by side. */
#pragma once

#include "rules/rules.h"

#include <glib.h>
#include <stdatomic.h>

/* Scores are hundredths of a man, for the side to move. A proven win in n plies is
 * DAMA_SCORE_WIN - n, which is above DAMA_SCORE_PROVEN; losses are the negatives. */
enum { DAMA_SCORE_WIN = 10000, DAMA_SCORE_PROVEN = 9000 };
enum { DAMA_MAX_LINES = 5, DAMA_MAX_LINE_PLIES = 48, DAMA_LEVELS = 8 };
enum { DAMA_MAX_DEPTH = 90, DAMA_MAX_THREADS = 64 };

typedef enum { DAMA_PROOF_NONE, DAMA_PROOF_WIN, DAMA_PROOF_DRAW, DAMA_PROOF_LOSS } DamaProof;

typedef struct {
  int32_t score;
  DamaProof proof; /* for the side to move */
  uint32_t plies;  /* to the end of a proven win or loss */
  uint32_t length;
  DamaMove moves[DAMA_MAX_LINE_PLIES];
} DamaLine;

/* Zero means no limit. With none at all the search runs until it is stopped or knows the result. */
typedef struct {
  uint32_t depth;
  uint64_t nodes;
  int64_t move_ms;
  int64_t clock_ms; /* what is left to the side to move */
  int64_t increment_ms;
  uint32_t moves_to_go;
  uint64_t enough_nodes; /* past these the current depth is finished, and no other is begun */
} DamaLimits;

/* All zeros is plain analysis; levels.h makes the others. */
typedef struct {
  bool plays;
  int32_t elo; /* from 0 up, on the levels' scale */
} DamaStrength;

typedef struct {
  /* The game so far, oldest first, for repetitions. The last is the position to search. */
  const DamaPosition *history;
  size_t history_count;
  DamaLimits limits;
  uint32_t lines;        /* how many best lines; 0 means 1 */
  DamaStrength strength; /* it also keeps within `limits` */
  uint64_t seed;         /* for a strength's choices */
  /* If there are any, only these legal moves are searched. */
  const DamaMove *only;
  size_t only_count;
} DamaSearchRequest;

typedef struct {
  uint32_t depth;
  uint64_t nodes;
  int64_t elapsed_ms;
  uint32_t line_count;            /* 0 only where there is no legal move */
  DamaLine lines[DAMA_MAX_LINES]; /* the best, or the level's choice, first */
} DamaSearchResult;

typedef struct {
  uint32_t threads;       /* 0 means 1. One thread with a depth or node limit is repeatable */
  uint32_t hash_mb;       /* 0 means a default */
  const char *tables_dir; /* where endgame tables are or will be built; NULL for none */
} DamaEngineOptions;

typedef struct DamaEngine DamaEngine;

/* Called on the searching thread after each finished depth. */
typedef void (*DamaProgressFunc)(const DamaSearchResult *so_far, void *data);

DamaEngine *dama_engine_new(const DamaEngineOptions *options);
void dama_engine_free(DamaEngine *self);

/* Takes now the memory that searches would otherwise take as they go, on their own time. */
void dama_engine_prepare(DamaEngine *self);

/* Forgets what earlier searches found. */
void dama_engine_clear(DamaEngine *self);

/* Blocks until a limit is reached or another thread sets `stop`; even then there is a legal move in
 * `result`. `stop` and `progress` may be NULL. */
void dama_engine_search(DamaEngine *self, const DamaSearchRequest *request, const atomic_bool *stop,
                        DamaProgressFunc progress, void *data, DamaSearchResult *result);

/* The exact value of a position that is over or is in the endgame tables, as a line with no moves.
 * Returns false for any other. */
bool dama_engine_probe(DamaEngine *self, const DamaPosition *position, DamaLine *value);

/* The exact value of every legal move, as an array of DamaLine, the best first. A win or a loss
 * goes on with the best play to its end. NULL unless all of them are known. */
GArray *dama_engine_solve_moves(DamaEngine *self, const DamaPosition *position);

/* The expected result of a score, from 0 (lost) to 1 (won). */
double dama_winning_chance(int32_t score, DamaRules rules);

/* The measured Elo rating of a level from 1 to DAMA_LEVELS. */
int32_t dama_level_rating(uint32_t level);

/* Changes whenever the search or the evaluation gives other results. */
const char *dama_engine_version(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaEngine, dama_engine_free)
