/* "Find the move", for lessons, puzzles, endings and retried mistakes alike. It plays a line on a
 * board with the player: it judges their moves, makes the replies, refutes wrong moves and shows
 * the solution, each at a pace that can be followed.
 *
 * Signals:
 *   "right" ()                     a right move, after which the line goes on
 *   "wrong" (const DamaVerdict *)  a wrong one; the verdict is NULL unless the engine judged it
 *   "tried" (const DamaMove *)     a move that the owner has to judge
 *   "finished" ()                  the line was solved or shown to its end
 * Properties:
 *   "phase" */
#pragma once

#include "learn/puzzles.h"
#include "session/board/board-model.h"
#include "session/environment.h"
#include "session/review/reviewer.h"

typedef enum {
  DAMA_DRILL_OVER,
  DAMA_DRILL_TURN, /* the player is to move */
  DAMA_DRILL_JUDGING,
  DAMA_DRILL_REPLYING,
  DAMA_DRILL_TAKING_BACK, /* a wrong move, after its refutation has been played */
  DAMA_DRILL_REVEALING,
} DamaDrillPhase;

/* What a move is worth that the task does not list. */
typedef enum {
  DAMA_OTHER_MOVES_WRONG,
  DAMA_OTHER_MOVES_RIGHT,  /* and ends the drill */
  DAMA_OTHER_MOVES_JUDGED, /* as a review would, with the game that led there */
  DAMA_ALL_MOVES_ASKED,    /* of the owner, the task's own too */
} DamaOtherMoves;

#define DAMA_TYPE_DRILL (dama_drill_get_type())
G_DECLARE_FINAL_TYPE(DamaDrill, dama_drill, DAMA, DRILL, GObject)

DamaDrill *dama_drill_new(DamaEnvironment *environment, DamaReviewer *judge, DamaBoardModel *board);

/* Copies the task. */
void dama_drill_start(DamaDrill *self, const DamaPuzzle *task, DamaOtherMoves others);
void dama_drill_stop(DamaDrill *self);

DamaDrillPhase dama_drill_get_phase(DamaDrill *self);
const DamaPuzzle *dama_drill_get_task(DamaDrill *self);
/* On the player's turn: the position, and the solution's move in it. */
const DamaPosition *dama_drill_get_position(DamaDrill *self);
DamaMove dama_drill_get_solution(DamaDrill *self);

/* Lent: an array of DamaPosition that ends with that one. */
GArray *dama_drill_get_history(DamaDrill *self);

/* The answers to "tried". Each line begins with that move. An accepted one replaces the rest of the
 * task's, and a refutation is played and taken back. */
void dama_drill_accept(DamaDrill *self, const DamaLine *line);
void dama_drill_refute(DamaDrill *self, const DamaLine *line);

/* On the player's turn: rings the piece to move, or else draws the whole move. */
void dama_drill_point(DamaDrill *self, bool whole_move);
/* On the player's turn: plays the rest of the line. */
void dama_drill_reveal(DamaDrill *self);
