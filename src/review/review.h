/* The verdicts on a game's main line. `ply` is a node's: move 1 leads from position 0 to 1. */
#pragma once

#include "record/record.h"
#include "review/judge.h"

typedef struct DamaReview DamaReview;

/* One search that a review needs. It holds all that it takes, so any thread can run it. */
typedef struct DamaReviewJob DamaReviewJob;

/* The effort of Review Deeper, and the most that any review may have. */
enum { DAMA_DEEPER_EFFORT = 8, DAMA_MAX_EFFORT = 100 };

typedef struct {
  double accuracy; /* from 0 to 100; below 0 if no move was judged */
  uint32_t judgements[DAMA_JUDGEMENTS];
  uint32_t kinds[DAMA_MISTAKE_KINDS]; /* of all the bad moves */
} DamaReviewSummary;

/* With every move pending. It keeps no reference to `record`. */
DamaReview *dama_review_new(const DamaRecord *record);
/* `effort` multiplies every search. */
DamaReview *dama_review_new_with_effort(const DamaRecord *record, uint32_t effort);
void dama_review_free(DamaReview *self);

/* Makes it the review of `record`, a game that went on or was taken back. Searches that still apply
 * are kept, and the result is that of a new review. Jobs may be out meanwhile. */
void dama_review_follow(DamaReview *self, const DamaRecord *record);

uint32_t dama_review_plies(const DamaReview *self);
/* Whether the main line of `record` is the one reviewed. */
bool dama_review_matches(const DamaReview *self, const DamaRecord *record);

/* The positions from 0 to dama_review_plies(); and for a `ply` from 1, its move and verdict. */
const DamaPosition *dama_review_positions(const DamaReview *self);
DamaMove dama_review_move(const DamaReview *self, uint32_t ply);
const DamaVerdict *dama_review_verdict(const DamaReview *self, uint32_t ply);
/* The number under which move `ply` is written. */
uint32_t dama_review_move_number(const DamaReview *self, uint32_t ply);

/* NULL if no job can begin now; there may be more after each one that is returned. */
DamaReviewJob *dama_review_take_job(DamaReview *self);
/* Blocks, until it is done or another thread sets `stop`, which may be NULL. */
void dama_review_job_run(DamaReviewJob *job, DamaJudge *judge, const atomic_bool *stop);
/* Frees a job of this review. One that was stopped or never run is handed out again. */
void dama_review_return_job(DamaReview *self, DamaReviewJob *job);
/* For a job whose review is gone. */
void dama_review_job_free(DamaReviewJob *job);

/* Runs all the jobs on `threads` threads, and blocks meanwhile. None may be out. */
void dama_review_run(DamaReview *self, uint32_t threads);

/* Until then every move is pending, since a later position can overturn an earlier verdict. */
bool dama_review_is_finished(const DamaReview *self);
/* From 0 to 1. */
double dama_review_progress(const DamaReview *self);

/* White's winning chances in position `ply`, from 0 to 1. False while they are not known,
 * and a first idea until the review is finished. A forced move never changes them. */
bool dama_review_chance(const DamaReview *self, uint32_t ply, double *chance);

DamaReviewSummary dama_review_summary(const DamaReview *self, DamaSide side);

/* The nearest marked move after `ply`, or before it; 0 if there is none. */
uint32_t dama_review_key_moment(const DamaReview *self, uint32_t ply, bool forward);

/* A finished review as text to store. It is the same in every language. */
char *dama_review_serialize(const DamaReview *self);
/* NULL if `text` is NULL or damaged, or was made for another main line. */
DamaReview *dama_review_deserialize(const char *text, const DamaRecord *record);
/* Of the engine that made it. */
const char *dama_review_engine_version(const DamaReview *self);
uint32_t dama_review_effort(const DamaReview *self);
/* Whether another engine or an earlier method made it, so that a better one can be had. */
bool dama_review_is_outdated(const DamaReview *self);

/* Adds the marks, the sentences and the better lines to the game that was reviewed. */
void dama_review_annotate(const DamaReview *self, DamaRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaReview, dama_review_free)
