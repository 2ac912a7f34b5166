/* A finished review in a few words: how the game went, what decided it, and what to take from it.
 */
#pragma once

#include "review/review.h"

enum { DAMA_MAX_MOMENTS = 3 };

/* A run of positions, by their plies, in which one side stood better. */
typedef struct {
  DamaSide side;
  uint32_t first;
  uint32_t last;
} DamaLead;

typedef struct {
  DamaLead leads[2]; /* the longest of the earlier ones, and the last */
  uint32_t lead_count;
  uint32_t moments[DAMA_MAX_MOMENTS]; /* the plies of the deciding mistakes, in the game's order */
  uint32_t moment_count;
  uint32_t find; /* the ply of the best move found, or 0 */
  bool has_practice;
  DamaMistakeKind practice; /* the kind that cost most */
  uint32_t practice_ply;    /* and its worst case */
} DamaOverview;

/* The find and the practice are those of `own`, or of both sides if it is NULL. */
DamaOverview dama_overview_of(const DamaReview *review, const DamaSide *own);

/* Translated: who stood better when. */
char *dama_overview_course(const DamaOverview *self, const DamaReview *review);
/* Translated: what is good about the find. NULL if there is none. */
char *dama_overview_find(const DamaOverview *self, const DamaReview *review);
