#include "ui/board/board-private.h"

#include "base/i18n.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

#include <math.h>

enum { CARRY_THRESHOLD = 4 };

/* The focus */

static gboolean focus_square(DamaBoardWidget *self, DamaSquare square, bool by_keyboard) {
  self->cursor = square;
  self->by_keyboard = by_keyboard;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  return gtk_widget_grab_focus(self->squares[square]);
}

static gboolean grab_focus(GtkWidget *widget) {
  DamaBoardWidget *self = DAMA_BOARD_WIDGET(widget);
  return focus_square(self, self->cursor, self->key_was_last);
}

/* The window's own "focus-visible" would not do: it is set only when the key is released. */
static gboolean on_window_event(DamaBoardWidget *self, GdkEvent *event) {
  const GdkEventType type = gdk_event_get_event_type(event);
  if (type == GDK_KEY_PRESS || type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    self->key_was_last = type == GDK_KEY_PRESS;
  return FALSE;
}

void dama_board_watch_window(DamaBoardWidget *self, bool watch) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
  if (!watch) {
    gtk_widget_remove_controller(window, g_steal_pointer(&self->window_events));
    return;
  }
  self->window_events = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(self->window_events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(self->window_events, "event", G_CALLBACK(on_window_event), self);
  gtk_widget_add_controller(window, self->window_events);
}

/* The board is one stop for Tab. After a click, the first Tab shows the cursor. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction) {
  if (!gtk_widget_get_focus_child(widget))
    return grab_focus(widget);
  DamaBoardWidget *self = DAMA_BOARD_WIDGET(widget);
  return !self->by_keyboard && direction == GTK_DIR_TAB_FORWARD &&
         focus_square(self, self->cursor, true);
}

void dama_board_input_class_init(GtkWidgetClass *klass) {
  klass->focus = focus;
  klass->grab_focus = grab_focus;
}

/* Arrows and circles */

static void begin_sketch(DamaBoardWidget *self, DamaSquare square, DamaShapeColor color) {
  self->motion.sketching = true;
  self->motion.sketch = (DamaShape){square, square, color};
  dama_board_redraw_marks(self);
}

static void extend_sketch(DamaBoardWidget *self, DamaSquare square) {
  if (!self->motion.sketching || square == DAMA_NO_SQUARE || square == self->motion.sketch.to)
    return;
  self->motion.sketch.to = square;
  dama_board_redraw_marks(self);
}

static void end_sketch(DamaBoardWidget *self, bool keep) {
  if (!self->motion.sketching)
    return;
  self->motion.sketching = false;
  dama_board_redraw_marks(self);
  if (keep)
    dama_board_model_draw(self->model, self->motion.sketch);
}

/* Mouse and touch */

static DamaShapeColor color_for(GdkModifierType state) {
  const bool shift = state & GDK_SHIFT_MASK;
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return shift ? DAMA_SHAPE_YELLOW : DAMA_SHAPE_BLUE;
  return shift ? DAMA_SHAPE_RED : DAMA_SHAPE_GREEN;
}

static void on_press(GtkGestureDrag *drag, double x, double y, DamaBoardWidget *self) {
  const DamaSquare square = dama_geometry_hit(&self->scene.geometry, x, y);
  const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));
  const bool on_entry = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) !=
                        (square == DAMA_NO_SQUARE ? NULL : self->squares[square]);
  if (square == DAMA_NO_SQUARE || on_entry ||
      (button != GDK_BUTTON_PRIMARY && button != GDK_BUTTON_SECONDARY)) {
    gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_DENIED);
    return;
  }
  gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
  focus_square(self, square, false);
  end_sketch(self, false);

  if (button == GDK_BUTTON_PRIMARY) {
    /* A press on the held piece may begin a drag, so it counts as a click only on release. */
    self->was_held = self->view->held == square;
    if (!self->was_held)
      dama_board_activate(self, square);
    self->pressed = self->view->held == square ? square : DAMA_NO_SQUARE;
  } else if (self->view->held != DAMA_NO_SQUARE) {
    dama_board_model_cancel(self->model);
  } else {
    begin_sketch(
        self, square,
        color_for(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag))));
  }
}

/* Notes where the pointer is, and returns the square there. */
static DamaSquare follow(DamaBoardWidget *self, GtkGestureDrag *drag, double dx, double dy) {
  double x = 0;
  double y = 0;
  gtk_gesture_drag_get_start_point(drag, &x, &y);
  self->motion.pointer = GRAPHENE_POINT_INIT((float)round(x + dx), (float)round(y + dy));
  return dama_geometry_hit(&self->scene.geometry, x + dx, y + dy);
}

static void on_drag(GtkGestureDrag *drag, double dx, double dy, DamaBoardWidget *self) {
  extend_sketch(self, follow(self, drag, dx, dy));
  if (self->pressed == DAMA_NO_SQUARE ||
      (!self->motion.carrying && hypot(dx, dy) < CARRY_THRESHOLD))
    return;
  if (self->motion.travelling)
    adw_animation_skip(self->animation);
  self->motion.carrying = true;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void let_go(DamaBoardWidget *self) {
  self->pressed = DAMA_NO_SQUARE;
  self->motion.carrying = false;
  end_sketch(self, false);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_release(GtkGestureDrag *drag, double dx, double dy, DamaBoardWidget *self) {
  const DamaSquare square = follow(self, drag, dx, dy);
  const DamaSquare pressed = self->pressed;
  const bool carried = self->motion.carrying;
  extend_sketch(self, square);
  end_sketch(self, square != DAMA_NO_SQUARE);
  let_go(self);
  if (pressed == DAMA_NO_SQUARE || square == DAMA_NO_SQUARE)
    return;
  if (square != pressed)
    dama_board_model_drop(self->model, square);
  else if (self->was_held && !carried)
    dama_board_activate(self, square);
}

/* A finger that rests on a square stands for the right button. */
static void on_rest(DamaBoardWidget *self, double x, double y) {
  const DamaSquare square = dama_geometry_hit(&self->scene.geometry, x, y);
  if (square == DAMA_NO_SQUARE || self->view->entered.length > 0)
    return;
  let_go(self);
  if (self->view->held != DAMA_NO_SQUARE)
    dama_board_model_cancel(self->model);
  begin_sketch(self, square, DAMA_SHAPE_GREEN);
}

/* Typed moves */

static void close_entry(DamaBoardWidget *self) {
  focus_square(self, self->cursor, self->by_keyboard);
  gtk_widget_set_visible(self->entry, FALSE);
}

static void on_typed(DamaBoardWidget *self) {
  g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  close_entry(self);
  if (*text)
    dama_board_model_type(self->model, text);
}

static bool is_typing(DamaBoardWidget *self) {
  return self->entry && gtk_widget_get_visible(self->entry);
}

/* The entry goes when another widget takes the focus, but not when another window does. */
static void on_focus_widget(DamaBoardWidget *self, GParamSpec *property, GtkWindow *window) {
  GtkWidget *focused = gtk_window_get_focus(window);
  if (is_typing(self) && focused && !gtk_widget_is_ancestor(focused, self->entry))
    gtk_widget_set_visible(self->entry, FALSE);
}

static bool open_entry(DamaBoardWidget *self, const char *text) {
  if (!self->view->movable || self->view->veiled || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return false;
  if (!self->entry) {
    self->entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "e3-e4", "width-chars", 6,
                               "max-length", 2 * DAMA_MOVE_TEXT_SIZE, "xalign", 0.5, "input-hints",
                               GTK_INPUT_HINT_NO_SPELLCHECK | GTK_INPUT_HINT_NO_EMOJI, NULL);
    /* Translators: the name of the field in which a move is typed. */
    dama_set_accessible_name(self->entry, _("Move to play"));
    dama_keep_left_to_right(self->entry);
    gtk_widget_set_parent(self->entry, GTK_WIDGET(self));
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_typed), self);
    g_signal_connect_object(gtk_widget_get_root(GTK_WIDGET(self)), "notify::focus-widget",
                            G_CALLBACK(on_focus_widget), self, G_CONNECT_SWAPPED);
  }
  gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
  gtk_widget_set_visible(self->entry, TRUE);
  gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry));
  gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
  return true;
}

void dama_board_begin_typing(GtkWidget *board) {
  open_entry(DAMA_BOARD_WIDGET(board), "");
}

/* Keys */

static bool escape(DamaBoardWidget *self) {
  if (is_typing(self))
    close_entry(self);
  else if (self->motion.sketching)
    end_sketch(self, false);
  else if (self->view->held != DAMA_NO_SQUARE || self->view->required.length > 0)
    dama_board_model_cancel(self->model);
  else
    return false;
  return true;
}

static bool step_cursor(DamaBoardWidget *self, int columns, int rows) {
  const DamaGeometry *geometry = &self->scene.geometry;
  const int column = CLAMP(dama_geometry_column(geometry, self->cursor) + columns, 0, 7);
  const int row = CLAMP(dama_geometry_row(geometry, self->cursor) + rows, 0, 7);
  focus_square(self, dama_geometry_square(geometry, column, row), true);
  extend_sketch(self, self->cursor);
  return true;
}

static bool use_cursor(DamaBoardWidget *self, guint key, GdkModifierType state) {
  switch (key) {
  case GDK_KEY_Left:
  case GDK_KEY_KP_Left:
    return step_cursor(self, -1, 0);
  case GDK_KEY_Right:
  case GDK_KEY_KP_Right:
    return step_cursor(self, 1, 0);
  case GDK_KEY_Up:
  case GDK_KEY_KP_Up:
    return step_cursor(self, 0, -1);
  case GDK_KEY_Down:
  case GDK_KEY_KP_Down:
    return step_cursor(self, 0, 1);
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
  case GDK_KEY_space:
    if (self->motion.sketching)
      end_sketch(self, true);
    else if (state & GDK_SHIFT_MASK)
      begin_sketch(self, self->cursor, DAMA_SHAPE_GREEN);
    else
      dama_board_activate(self, self->cursor);
    return true;
  default:
    return false;
  }
}

static gboolean on_key(DamaBoardWidget *self, guint key, guint code, GdkModifierType state) {
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
    return FALSE;
  if (key == GDK_KEY_Escape)
    return escape(self);
  if (is_typing(self))
    return FALSE;
  const guint letter = gdk_keyval_to_lower(key);
  if (letter >= GDK_KEY_a && letter <= GDK_KEY_h)
    return open_entry(self, (char[]){(char)letter, '\0'});
  return self->by_keyboard && use_cursor(self, key, state);
}

void dama_board_input_init(DamaBoardWidget *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_press), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), self);
  g_signal_connect(drag, "drag-end", G_CALLBACK(on_release), self);
  g_signal_connect_swapped(drag, "cancel", G_CALLBACK(let_go), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

  /* Twice the usual wait, since a player may well hesitate with a finger on a piece. */
  GtkGesture *rest =
      g_object_new(GTK_TYPE_GESTURE_LONG_PRESS, "touch-only", TRUE, "delay-factor", 2.0, NULL);
  g_signal_connect_swapped(rest, "pressed", G_CALLBACK(on_rest), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(rest));
  gtk_gesture_group(rest, drag);

  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(widget, keys);

  GtkEventController *focus_changes = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus_changes, "notify::contains-focus",
                           G_CALLBACK(gtk_widget_queue_draw), self);
  gtk_widget_add_controller(widget, focus_changes);
}
