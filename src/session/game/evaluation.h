/* The engine's running opinion of the position on the board. It searches for a moment after each
 * change and then rests, unless it is told to go on.
 *
 * Signals:
 *   "changed" ()   there is a new opinion, or a new position */
#pragma once

#include "record/record.h"
#include "session/game/thinker.h"

#include <glib-object.h>

typedef struct {
  uint32_t lines; /* 0 asks for no search at all */
  bool infinite;
  bool threat;
} DamaEvaluationOptions;

#define DAMA_TYPE_EVALUATION (dama_evaluation_get_type())
G_DECLARE_FINAL_TYPE(DamaEvaluation, dama_evaluation, DAMA, EVALUATION, GObject)

/* The arguments are dama_thinker_new()'s. */
DamaEvaluation *dama_evaluation_new(DamaSearchFunc search, void *search_data);

/* Starts afresh if the position or the options differ from the last. The node is not kept. */
void dama_evaluation_follow(DamaEvaluation *self, const DamaNode *node,
                            DamaEvaluationOptions options);

const DamaPosition *dama_evaluation_get_position(DamaEvaluation *self);

/* NULL until something is known. Where the game is over, there is one line, with no moves. */
const DamaThought *dama_evaluation_get_thought(DamaEvaluation *self);

/* What the other side would play if it were to move, or NULL. */
const DamaMove *dama_evaluation_get_threat(DamaEvaluation *self);
