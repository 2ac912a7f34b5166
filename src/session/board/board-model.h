/* What one board shows, and the move being entered on it. Play, analysis, lessons and puzzles each
 * own one; the board widget draws it and sends it the player's input. It never plays a move itself:
 * it announces a legal one, and its owner shows the next position.
 *
 * Signals:
 *   "changed" ()                         anything that is drawn
 *   "move-entered" (const DamaMove *)    the player completed a legal move
 *   "refused" (const DamaRefusal *)      the player tried something that the rules forbid
 *   "touched" (guint square)             touch-move now binds the player to this piece
 *   "shape-drawn" (const DamaShape *)    the player drew an arrow or a circle */
#pragma once

#include "record/record.h"

#include <glib-object.h>

typedef enum {
  DAMA_REFUSAL_MUST_CAPTURE,
  DAMA_REFUSAL_MUST_CAPTURE_MORE,
  DAMA_REFUSAL_NO_TURNING_BACK,
  DAMA_REFUSAL_BAD_STEP,
  DAMA_REFUSAL_BLOCKED,
  DAMA_REFUSAL_NOT_YOUR_PIECE,
  DAMA_REFUSAL_TOUCH_MOVE,
  DAMA_REFUSAL_AMBIGUOUS,
  DAMA_REFUSAL_NOT_A_MOVE, /* typed text */
} DamaRefusalKind;

typedef struct {
  DamaRefusalKind kind;
  const char *message; /* translated plain text */
} DamaRefusal;

#define DAMA_TYPE_BOARD_MODEL (dama_board_model_get_type())
G_DECLARE_FINAL_TYPE(DamaBoardModel, dama_board_model, DAMA, BOARD_MODEL, GObject)

DamaBoardModel *dama_board_model_new(void);

/* For the owner. */

/* Shows a position, dropping any half-entered move unless the position is the one already shown. */
void dama_board_model_show(DamaBoardModel *self, const DamaPosition *position);
/* Shows the position after `move` and marks it as the last move. With `animate`, the piece travels
 * from `before`, except for the jumps that the player has just entered. */
void dama_board_model_show_move(DamaBoardModel *self, const DamaPosition *before, DamaMove move,
                                bool animate);
/* Whether the player may move for the side to move. */
void dama_board_model_set_movable(DamaBoardModel *self, bool movable);
/* `touched` is the piece that the player is already bound to, or DAMA_NO_SQUARE. */
void dama_board_model_set_touch_move(DamaBoardModel *self, bool enabled, DamaSquare touched);
/* The side whose first rank is at the bottom. */
void dama_board_model_set_bottom(DamaBoardModel *self, DamaSide side);
DamaSide dama_board_model_get_bottom(DamaBoardModel *self);
/* An arrow along the route of a legal move, for a hint or the best line; NULL for none. */
void dama_board_model_set_suggestion(DamaBoardModel *self, const DamaMove *move);
/* An arrow for a move that the other side would make if it were to move; NULL for none. */
void dama_board_model_set_threat(DamaBoardModel *self, const DamaMove *move);
/* Copies the array of DamaShape, which may be NULL. */
void dama_board_model_set_shapes(DamaBoardModel *self, const GArray *shapes);
/* Hides the pieces, as a paused game with clocks does. */
void dama_board_model_set_veiled(DamaBoardModel *self, bool veiled);

/* How long the longest showing of a move takes, so that a reply can wait for it. */
int64_t dama_move_travel_ms(DamaMove move);

/* For the player. */

void dama_board_model_pick(DamaBoardModel *self, DamaSquare square);
void dama_board_model_cancel(DamaBoardModel *self);
void dama_board_model_type(DamaBoardModel *self, const char *move);
