/* "Learn from your mistakes": each mistake of a reviewed game in turn, as a drill. A try is shown
 * on the board, but never enters the game.
 *
 * Signals:
 *   "posed" (guint ply)  the position before the move of that ply is on the board
 * Properties:
 *   "stage" */
#pragma once

#include "session/learn/drill.h"

typedef enum {
  DAMA_RETRY_ASKING,
  DAMA_RETRY_JUDGING,
  DAMA_RETRY_WRONG, /* until the next try */
  DAMA_RETRY_SOLVED,
  DAMA_RETRY_REVEALED,
  DAMA_RETRY_DONE, /* there are no more */
} DamaRetryStage;

typedef struct {
  DamaRetryStage stage;
  uint32_t number; /* from 1 */
  uint32_t count;
  uint32_t found;
  DamaPosition position;
  DamaMove played;
  DamaMove best;
} DamaRetryState;

#define DAMA_TYPE_RETRY (dama_retry_get_type())
G_DECLARE_FINAL_TYPE(DamaRetry, dama_retry, DAMA, RETRY, GObject)

/* Takes `mistakes`, from dama_mistakes_to_retry(). Nothing is posed before dama_retry_next(). */
DamaRetry *dama_retry_new(DamaEnvironment *environment, DamaReviewer *judge, DamaBoardModel *board,
                          GArray *mistakes);

const DamaRetryState *dama_retry_get_state(DamaRetry *self);

void dama_retry_next(DamaRetry *self);
bool dama_retry_can_reveal(DamaRetry *self);
void dama_retry_reveal(DamaRetry *self);
