/* The one judge of moves: it does a review's searches, and judges the tries of retried mistakes and
 * of puzzles. Its answers depend on the question and the engine's version alone: not on the
 * machine, its load or what was asked before. */
#pragma once

#include "review/verdict.h"

/* It has an engine of its own, and serves one thread at a time. */
typedef struct DamaJudge DamaJudge;

/* `effort` multiplies the searches for a try, and is usually 1. A review's jobs have their own. */
DamaJudge *dama_judge_new(uint32_t effort);
void dama_judge_free(DamaJudge *self);

/* Judges a legal move in the last of `count` positions, which are a game's in the order played.
 * It is compared with `solution`, a line of both sides' legal moves, or with the best move if that
 * is empty. It is as good unless its judgement is bad. The played line goes on with its refutation,
 * or else with the best play, and never stops amid captures. Returns false, with no verdict, if
 * another thread set `stop`, which may be NULL. */
bool dama_judge_try(DamaJudge *self, const DamaPosition *history, size_t count, DamaMove move,
                    const DamaMove *solution, size_t solution_length, const atomic_bool *stop,
                    DamaVerdict *verdict);

static inline bool dama_judge_move(DamaJudge *self, const DamaPosition *history, size_t count,
                                   DamaMove move, const atomic_bool *stop, DamaVerdict *verdict) {
  return dama_judge_try(self, history, count, move, NULL, 0, stop, verdict);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaJudge, dama_judge_free)
