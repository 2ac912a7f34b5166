/* The guided review: a summary, then a few moves one after the other, then what to practise. At a
 * mistake of the player's own, a retry comes before the explanation. While it is open it also
 * follows the cursor, and it opens when that comes to a marked move.
 *
 * Signals:
 *   "changed" ()  anything in the state, the retry or the arrows
 * Properties:
 *   "retry"  or NULL. While there is one, the board is its own */
#pragma once

#include "learn/themes.h"
#include "review/overview.h"
#include "session/learn/retry.h"
#include "session/review/explainer.h"

typedef enum {
  DAMA_WALK_CLOSED,
  DAMA_WALK_WAITING, /* for the review */
  DAMA_WALK_SUMMARY,
  DAMA_WALK_MOVE,
  DAMA_WALK_END,
} DamaWalkPage;

typedef enum { DAMA_ANSWER_NONE, DAMA_ANSWER_FOUND, DAMA_ANSWER_SHOWN } DamaAnswer;

typedef struct {
  DamaWalkPage page;
  DamaOverview overview;
  DamaPuzzleTheme theme; /* of the puzzles for its practice */
  uint32_t stops;
  uint32_t asked; /* retries so far */
  uint32_t found; /* and those that were solved */
  /* Of the page of a move */
  uint32_t ply;
  uint32_t stop;     /* from 1; 0 for a move that is not on the way */
  DamaAnswer answer; /* to the retry that has just ended there */
} DamaWalkState;

#define DAMA_TYPE_WALK (dama_walk_get_type())
G_DECLARE_FINAL_TYPE(DamaWalk, dama_walk, DAMA, WALK, GObject)

DamaWalk *dama_walk_new(DamaEnvironment *environment, DamaReviewer *judge, DamaBoardModel *board,
                        DamaAnalysis *analysis, DamaGuide *guide);

/* All lent. The retry may be NULL. */
const DamaWalkState *dama_walk_get_state(DamaWalk *self);
DamaExplainer *dama_walk_get_explainer(DamaWalk *self);
DamaRetry *dama_walk_get_retry(DamaWalk *self);

/* On the summary, as soon as the review that was asked for is ready. */
void dama_walk_open(DamaWalk *self);
void dama_walk_close(DamaWalk *self);
/* The user takes the board: a retry ends, and so does a line that plays by itself. */
void dama_walk_interrupt(DamaWalk *self);

/* Forward from a closed walk is its summary, and from its end it closes. */
bool dama_walk_can_step(DamaWalk *self, bool forward);
void dama_walk_step(DamaWalk *self, bool forward);
/* The ply of a stop, counted from 0. */
uint32_t dama_walk_get_stop(DamaWalk *self, uint32_t index);
/* Straight to one of the summary's moves. */
void dama_walk_visit(DamaWalk *self, uint32_t ply);

/* Walks through all the player's mistakes instead, and asks at each. */
bool dama_walk_has_mistakes(DamaWalk *self);
void dama_walk_retry_mistakes(DamaWalk *self);

/* Ends a retry with its solution. */
bool dama_walk_can_reveal(DamaWalk *self);
void dama_walk_reveal(DamaWalk *self);
