/* What one board shows, and the move being entered on it. Each desk, the coach and the editor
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
#include "session/board/refusal.h"

#include <glib-object.h>

/* A piece on its way. The view has already moved on: showing the way is up to the widget. */
typedef struct {
  uint32_t serial; /* changes when a travel begins or is called off */
  DamaPosition before;
  DamaRoute route; /* of length 0 where there is nothing to show */
  uint8_t shown;   /* legs that the player has already seen */
  bool complete;   /* it is a whole move, not the first jumps of one */
} DamaTravel;

/* All that is drawn. A route of length 0 is absent. */
typedef struct {
  DamaPosition position; /* with the jumps entered so far */
  DamaSide bottom;
  char *names[2]; /* of the players, to speak of them by; or NULL */
  bool movable;
  bool veiled;
  DamaSquare held;        /* where the picked piece stands now, or DAMA_NO_SQUARE */
  DamaBitboard pickable;  /* pieces that may be moved */
  DamaBitboard must_take; /* those of them that have to capture */
  DamaBitboard landings;  /* where the held piece can go next */
  DamaBitboard ends;      /* further squares on which exactly one of its captures ends */
  DamaRoute entered;      /* the jumps entered so far */
  DamaRoute last;         /* the last move */
  DamaRoute required;     /* a capture that a refusal asks for */
  DamaRoute suggestion;
  DamaRoute threat;
  const GArray *shapes; /* of DamaShape; never NULL */
  DamaTravel travel;
} DamaBoardState;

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
/* Copies the name, which may be NULL. */
void dama_board_model_set_name(DamaBoardModel *self, DamaSide side, const char *name);
/* An arrow along the route of a legal move, for a hint or the best line; NULL for none. Like the
 * threat and the touched piece, it lasts until another position is shown. */
void dama_board_model_set_suggestion(DamaBoardModel *self, const DamaMove *move);
/* An arrow for a move that the other side would make if it were to move; NULL for none. */
void dama_board_model_set_threat(DamaBoardModel *self, const DamaMove *move);
/* Copies the array of DamaShape, which may be NULL. */
void dama_board_model_set_shapes(DamaBoardModel *self, const GArray *shapes);
/* Hides the pieces, as a paused game with clocks does. */
void dama_board_model_set_veiled(DamaBoardModel *self, bool veiled);

/* For the player. */

/* Lent, and kept up to date. */
const DamaBoardState *dama_board_model_get_state(DamaBoardModel *self);

/* A click: picks a piece, puts it back, or sends it to a landing or an end square. A square that is
 * both is taken as the landing, since that commits the player to nothing. */
void dama_board_model_pick(DamaBoardModel *self, DamaSquare square);
/* The held piece was dragged to a square. */
void dama_board_model_drop(DamaBoardModel *self, DamaSquare square);
/* Takes back the jumps entered so far, and lets go of the piece unless touch-move forbids it. */
void dama_board_model_cancel(DamaBoardModel *self);
/* Any text that dama_move_parse() reads. */
void dama_board_model_type(DamaBoardModel *self, const char *move);
/* Passes the shape on to the owner, who decides whether it stays. */
void dama_board_model_draw(DamaBoardModel *self, DamaShape shape);
