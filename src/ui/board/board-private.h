/* Shared by the files that make up the board widget. */
#pragma once

#include "ui/board/board.h"
#include "ui/board/scene.h"
#include "ui/board/sounds.h"

#include <adwaita.h>

struct _DamaBoardWidget {
  GtkWidget parent;
  DamaBoardModel *model;
  const DamaBoardState *view;
  GSettings *settings;

  DamaScene scene;
  DamaMotion motion;
  AdwAnimation *animation;
  uint32_t travel_serial;
  uint8_t legs_heard;
  DamaSound end_sound;
  bool end_sound_due;
  DamaSounds sounds;

  GtkWidget *squares[DAMA_SQUARES];
  GtkWidget *entry; /* for a typed move; NULL until first needed */
  DamaSquare cursor;
  GtkEventController *window_events;
  bool key_was_last;  /* of all input to the window */
  bool by_keyboard;   /* how the focus came */
  DamaSquare pressed; /* the held piece, while the button is down on it */
  bool was_held;      /* before that press */
};

/* board.c */

/* What a click, a key or a screen reader does to a square. */
void dama_board_activate(DamaBoardWidget *self, DamaSquare square);
void dama_board_redraw_marks(DamaBoardWidget *self);

/* board-input.c */

void dama_board_input_class_init(GtkWidgetClass *klass);
void dama_board_input_init(DamaBoardWidget *self);
/* Starts or stops following whether the window is used by keyboard or by pointer. */
void dama_board_watch_window(DamaBoardWidget *self, bool watch);

/* board-squares.c: the board as screen readers meet it. */

void dama_board_squares_init(DamaBoardWidget *self);
void dama_board_squares_update(DamaBoardWidget *self);
void dama_board_announce_travel(DamaBoardWidget *self);

/* Whether the whole move that `travel` shows makes a king. */
static inline bool dama_travel_crowns(const DamaTravel *travel) {
  const DamaRoute *route = &travel->route;
  const DamaBitboard end = dama_bit(dama_route_square(route, route->length));
  const DamaPosition after = dama_route_position(&travel->before, route, route->length);
  return travel->complete && !(travel->before.kings & dama_bit(route->from)) &&
         (end & (after.kings | dama_far_rank(after.turn)));
}
