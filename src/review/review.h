/* The verdicts on a game's main line. `ply` is a node's: move 1 leads from position 0 to 1. */
#pragma once

#include "record/record.h"
#include "review/verdict.h"

typedef struct DamaReview DamaReview;

typedef struct {
  double accuracy; /* from 0 to 100; below 0 if no move was judged */
  uint32_t judgements[DAMA_JUDGEMENTS];
  uint32_t kinds[DAMA_MISTAKE_KINDS]; /* of all the bad moves */
} DamaReviewSummary;

/* With every move pending. It keeps no reference to `record`. */
DamaReview *dama_review_new(const DamaRecord *record);
void dama_review_free(DamaReview *self);

uint32_t dama_review_plies(const DamaReview *self);
/* Whether the main line of `record` is the one reviewed. */
bool dama_review_matches(const DamaReview *self, const DamaRecord *record);

/* The positions from 0 to dama_review_plies(); and for a `ply` from 1, its move and verdict. */
const DamaPosition *dama_review_positions(const DamaReview *self);
DamaMove dama_review_move(const DamaReview *self, uint32_t ply);
const DamaVerdict *dama_review_verdict(const DamaReview *self, uint32_t ply);
void dama_review_set_verdict(DamaReview *self, uint32_t ply, const DamaVerdict *verdict);

/* How many moves are no longer pending. */
uint32_t dama_review_done(const DamaReview *self);

/* Judges all that is pending, on `threads` threads, and blocks meanwhile. */
void dama_review_run(DamaReview *self, uint32_t threads, uint32_t effort);

/* White's winning chances in position `ply`, from 0 to 1. False while they are not known. */
bool dama_review_chance(const DamaReview *self, uint32_t ply, double *chance);

/* Of the moves judged so far. */
DamaReviewSummary dama_review_summary(const DamaReview *self, DamaSide side);

/* The nearest marked move after `ply`, or before it; 0 if there is none. */
uint32_t dama_review_key_moment(const DamaReview *self, uint32_t ply, bool forward);

/* A finished review as text to store. It is the same in every language. */
char *dama_review_serialize(const DamaReview *self);
/* NULL if `text` is NULL or damaged, or was made for another main line. */
DamaReview *dama_review_deserialize(const char *text, const DamaRecord *record);
/* Of the engine that made it. */
const char *dama_review_engine_version(const DamaReview *self);

/* Adds the marks, the sentences and the better lines to the game that was reviewed. */
void dama_review_annotate(const DamaReview *self, DamaRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaReview, dama_review_free)
