/* One mistake of a reviewed game, to be tried again as a drill. A try is shown on the board, but
 * never enters the game.
 *
 * Signals:
 *   "changed" ()  the stage, or whose turn it is
 *   "over" ()     it is solved, and the move has been seen */
#pragma once

#include "session/learn/drill.h"

typedef enum {
  DAMA_RETRY_ASKING,
  DAMA_RETRY_JUDGING,
  DAMA_RETRY_WRONG, /* until the next try */
  DAMA_RETRY_SOLVED,
} DamaRetryStage;

typedef struct {
  DamaRetryStage stage;
  DamaPosition position;
  DamaMove played;        /* in the game */
  DamaMove tried;         /* the latest try */
  DamaVerdict refutation; /* of a wrong one */
} DamaRetryState;

#define DAMA_TYPE_RETRY (dama_retry_get_type())
G_DECLARE_FINAL_TYPE(DamaRetry, dama_retry, DAMA, RETRY, GObject)

DamaRetry *dama_retry_new(DamaEnvironment *environment, DamaReviewer *judge, DamaBoardModel *board);
/* Takes over the board, and asks for a better move than that of `ply`. */
void dama_retry_start(DamaRetry *self, const DamaReview *review, uint32_t ply);

const DamaRetryState *dama_retry_get_state(DamaRetry *self);

bool dama_retry_can_hint(DamaRetry *self);
/* Rings the piece to move. */
void dama_retry_hint(DamaRetry *self);
