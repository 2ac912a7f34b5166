/* Judges single moves. A verdict depends only on the game so far, the move and the engine's
 * version: not on the machine, its load or what was judged before. */
#pragma once

#include "review/verdict.h"

/* It has an engine of its own, and serves one thread at a time. */
typedef struct DamaJudge DamaJudge;

/* `effort` multiplies every search; reviews use 1. */
DamaJudge *dama_judge_new(uint32_t effort);
void dama_judge_free(DamaJudge *self);

/* Judges a legal move in the last of `count` positions, which are a game's in the order played. A
 * move is about as good as the best unless its judgement is bad. Returns false, with no verdict, if
 * another thread set `stop`, which may be NULL. */
bool dama_judge_move(DamaJudge *self, const DamaPosition *history, size_t count, DamaMove move,
                     const atomic_bool *stop, DamaVerdict *verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaJudge, dama_judge_free)
