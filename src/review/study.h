/* Values a game backward. Each position is searched for the best move that was not played; the one
 * that was takes the value of the position after it. Where that would mark a move, the searches
 * that the mark rests on are made again for longer, round by round, until none is called for.
 *
 * The rounds depend on the game alone, and every search is kept, so the outcome is the same in
 * whatever order the searches are made, and however the game grew. */
#pragma once

#include "review/review.h"

typedef struct DamaStudy DamaStudy;

DamaStudy *dama_study_new(uint32_t effort);
void dama_study_free(DamaStudy *self);

/* Sets the game: `plies` moves, and one position more. Searches that still apply are kept. */
void dama_study_follow(DamaStudy *self, const DamaPosition *positions, const DamaMove *moves,
                       uint32_t plies);

/* See review.h. */
DamaReviewJob *dama_study_take_job(DamaStudy *self);
void dama_study_return_job(DamaStudy *self, DamaReviewJob *job);

bool dama_study_is_finished(const DamaStudy *self);
double dama_study_progress(const DamaStudy *self);

/* A first idea of the score for the side to move in position `ply`, if there is one yet. */
bool dama_study_estimate(const DamaStudy *self, uint32_t ply, int32_t *score);

/* Of a finished study: the judgement of move `ply`, and its two lines at full length. */
DamaVerdict dama_study_verdict(const DamaStudy *self, uint32_t ply);
