/* Shows on a board what a review says of one move: its arrows, and its two lines, which are stepped
 * through but not stored. The move is the one under the cursor, or the one whose line is shown.
 *
 * Signals:
 *   "changed" ()   another move, or other arrows
 *   "wandered" ()  the user went to a move, or asked for one of its lines */
#pragma once

#include "session/board/analysis.h"
#include "session/review/guide.h"

typedef enum {
  DAMA_SHOW_SEQUEL, /* the move and what follows it */
  DAMA_SHOW_BETTER,
} DamaShownLine;

#define DAMA_TYPE_EXPLAINER (dama_explainer_get_type())
G_DECLARE_FINAL_TYPE(DamaExplainer, dama_explainer, DAMA, EXPLAINER, GObject)

DamaExplainer *dama_explainer_new(DamaEnvironment *environment, DamaAnalysis *analysis,
                                  DamaGuide *guide);

/* 0 away from the reviewed moves. */
uint32_t dama_explainer_get_ply(DamaExplainer *self);
/* NULL unless that move is marked or posed. */
const DamaVerdict *dama_explainer_get_verdict(DamaExplainer *self);
/* Whether it draws arrows; at first it does not. */
void dama_explainer_set_pointing(DamaExplainer *self, bool pointing);
/* A new array of DamaShape for the shown position: the user's own, and the verdict's arrows. */
GArray *dama_explainer_dup_shapes(DamaExplainer *self);

/* The nearest marked move, or NULL. */
const DamaNode *dama_explainer_find_moment(DamaExplainer *self, bool forward);

bool dama_explainer_has_line(DamaExplainer *self, DamaShownLine line);
/* Steps through the line, and stays at its end. */
void dama_explainer_show_line(DamaExplainer *self, DamaShownLine line);

/* Goes to the position after the move of `ply`. */
void dama_explainer_rest(DamaExplainer *self, uint32_t ply);
/* Goes to the position before the move of `ply`. */
void dama_explainer_pose(DamaExplainer *self, uint32_t ply);
/* Poses a move, steps through the line after a pause, and comes back to the arrows. */
void dama_explainer_present(DamaExplainer *self, uint32_t ply, DamaShownLine line);
bool dama_explainer_is_presenting(DamaExplainer *self);
/* Leaves the board as it is. */
void dama_explainer_stop(DamaExplainer *self);

/* Appends an arrow for each leg of a legal move to an array of DamaShape. */
void dama_add_move_arrows(GArray *shapes, const DamaPosition *before, DamaMove move,
                          DamaShapeColor color);
