/* Keeps the endgame tables that the position in view needs, off the main thread. Four pieces are
 * solved unasked; five are offered. Work that has begun goes on when the view changes.
 *
 * Properties:
 *   "state"      DamaEndgamesState, as an unsigned number
 *   "progress"   from 0 to 1, while solving
 *   "disk-use"   bytes, of all the tables
 *   "limit-mb"   the most that they may take; writable
 *
 * Signals:
 *   "solved" ()  there are new tables, which engines find at their next search */
#pragma once

#include "engine/tables/tables.h"
#include "session/session.h"

typedef enum {
  DAMA_ENDGAMES_IDLE, /* the position needs no tables, has them, or is being looked into */
  DAMA_ENDGAMES_OFFERED,
  DAMA_ENDGAMES_SOLVING,
  DAMA_ENDGAMES_FAILED,
} DamaEndgamesState;

#define DAMA_TYPE_ENDGAMES (dama_endgames_get_type())
G_DECLARE_FINAL_TYPE(DamaEndgames, dama_endgames, DAMA, ENDGAMES, GObject)

/* NULL is the folder in the user's cache. Dropping the object cancels its work. */
DamaEndgames *dama_endgames_new(const char *dir);

/* Tells it what is in view, or NULL for nothing. It is cheap while the material stays the same. */
void dama_endgames_set_position(DamaEndgames *self, const DamaPosition *position);

/* From now on the position is that of the session's front desk, whose evaluation is renewed when
 * there are new tables. The session must outlive it. */
void dama_endgames_follow(DamaEndgames *self, DamaSession *session);

/* Takes up the offer, or tries again after a failure. */
void dama_endgames_solve(DamaEndgames *self);

/* After either of these, the ending in view is offered but not solved unasked. */
void dama_endgames_cancel(DamaEndgames *self);
void dama_endgames_delete(DamaEndgames *self);

/* Brings "disk-use" up to date, since other programs share the folder. */
void dama_endgames_measure(DamaEndgames *self);

DamaEndgamesState dama_endgames_get_state(DamaEndgames *self);

/* What is offered or being solved. */
const DamaTablesPlan *dama_endgames_get_plan(DamaEndgames *self);

/* Why solving or deleting failed, in that state; else NULL. */
const GError *dama_endgames_get_error(DamaEndgames *self);

/* Whether nothing is being done on the disk. */
bool dama_endgames_is_at_rest(DamaEndgames *self);
