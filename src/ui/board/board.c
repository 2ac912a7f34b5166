#include "ui/board/board-private.h"

#include "base/i18n.h"
#include "ui/board/theme.h"
#include "ui/compat/compat.h"

enum { MINIMUM_SIZE = 160, NATURAL_SIZE = 560 };

G_DEFINE_FINAL_TYPE(DamaBoardWidget, dama_board_widget, GTK_TYPE_WIDGET)

static guint square_activated_signal;

static void play(DamaBoardWidget *self, DamaSound sound) {
  if (g_settings_get_boolean(self->settings, "sounds"))
    dama_sounds_play(&self->sounds, sound);
}

/* Where several legs end in one frame, only the last is heard. */
static void sound_landing(DamaBoardWidget *self, uint8_t legs) {
  const DamaTravel *travel = &self->view->travel;
  if (legs <= self->legs_heard || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  self->legs_heard = legs;
  if (legs == travel->route.length && dama_travel_crowns(travel))
    play(self, DAMA_SOUND_CROWN);
  else
    play(self, travel->route.victims[0] == DAMA_NO_SQUARE ? DAMA_SOUND_MOVE : DAMA_SOUND_CAPTURE);
}

static void on_progress(double progress, gpointer data) {
  DamaBoardWidget *self = data;
  if (!self->motion.travelling)
    return;
  self->motion.progress = progress;
  sound_landing(self, (uint8_t)progress);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void end_travel(DamaBoardWidget *self) {
  self->motion.travelling = false;
  if (self->end_sound_due)
    play(self, self->end_sound);
  self->end_sound_due = false;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void begin_travel(DamaBoardWidget *self) {
  const DamaTravel *travel = &self->view->travel;
  self->travel_serial = travel->serial;
  end_travel(self);
  adw_animation_reset(self->animation);
  if (travel->route.length == 0)
    return;
  if (travel->complete && gtk_widget_get_mapped(GTK_WIDGET(self)))
    dama_board_announce_travel(self);

  const uint8_t legs = travel->route.length - travel->shown;
  self->legs_heard = legs > 0 ? travel->shown : 0;
  if (legs == 0) {
    sound_landing(self, travel->shown);
    return;
  }
  g_object_set(self->animation, "value-from", (double)travel->shown, "value-to",
               (double)travel->route.length, "duration", (guint)(legs * DAMA_LEG_MS), NULL);
  self->motion.travelling = true;
  self->motion.progress = travel->shown;
  adw_animation_play(self->animation);
}

void dama_board_play_end_sound(GtkWidget *board, DamaSound sound) {
  DamaBoardWidget *self = DAMA_BOARD_WIDGET(board);
  self->end_sound = sound;
  self->end_sound_due = true;
  if (!self->motion.travelling)
    end_travel(self);
}

void dama_board_redraw_marks(DamaBoardWidget *self) {
  dama_scene_forget_marks(&self->scene);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_changed(DamaBoardWidget *self) {
  if (self->view->held != self->pressed) {
    self->pressed = DAMA_NO_SQUARE;
    self->motion.carrying = false;
  }
  if (self->view->bottom != self->scene.geometry.bottom)
    gtk_widget_queue_allocate(GTK_WIDGET(self));
  if (self->view->held != DAMA_NO_SQUARE && g_settings_get_boolean(self->settings, "sounds"))
    dama_sounds_prepare(&self->sounds);
  dama_board_squares_update(self);
  if (self->view->travel.serial != self->travel_serial)
    begin_travel(self);
  dama_board_redraw_marks(self);
}

void dama_board_activate(DamaBoardWidget *self, DamaSquare square) {
  if (self->motion.travelling && self->view->movable)
    adw_animation_skip(self->animation);
  g_signal_emit(self, square_activated_signal, 0, (guint)square);
  dama_board_model_pick(self->model, square);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  *minimum = MINIMUM_SIZE;
  *natural = orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0 ? MAX(for_size, MINIMUM_SIZE)
                                                                      : NATURAL_SIZE;
}

static void place(GtkWidget *child, int x, int y, int width, int height) {
  gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate(child, &(GtkAllocation){x, y, width, height}, -1);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  DamaBoardWidget *self = DAMA_BOARD_WIDGET(widget);
  DamaLook look = dama_look_chosen(self->settings);
  look.coordinates = g_settings_get_boolean(self->settings, "show-coordinates");
  const DamaGeometry geometry = dama_geometry(width, height, look.coordinates, self->view->bottom);
  dama_scene_configure(&self->scene, geometry, look, gtk_widget_get_scale_factor(widget));

  for (size_t square = 0; square < DAMA_SQUARES; square++) {
    const DamaPoint at = dama_geometry_corner(&geometry, (DamaSquare)square);
    place(self->squares[square], (int)at.x, (int)at.y, geometry.cell, geometry.cell);
  }
  if (self->entry && gtk_widget_get_visible(self->entry)) {
    GtkRequisition least;
    gtk_widget_get_preferred_size(self->entry, &least, NULL);
    const int entry_width = MAX(least.width, MIN(220, geometry.size));
    /* At the top, since toasts cover the bottom. */
    place(self->entry, (width - entry_width) / 2, geometry.y + 4, entry_width, least.height);
  }
}

static void restyle(DamaBoardWidget *self) {
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void snapshot_board(GtkWidget *widget, GtkSnapshot *snapshot) {
  DamaBoardWidget *self = DAMA_BOARD_WIDGET(widget);
  DamaMotion *motion = &self->motion;
  if (motion->carrying)
    motion->outlined =
        dama_geometry_hit(&self->scene.geometry, motion->pointer.x, motion->pointer.y);
  else if (self->by_keyboard && gtk_widget_is_focus(self->squares[self->cursor]))
    motion->outlined = self->cursor;
  else
    motion->outlined = DAMA_NO_SQUARE;
  self->scene.software =
      GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)));
  dama_scene_snapshot(&self->scene, snapshot, self->view, motion);
  if (self->entry)
    gtk_widget_snapshot_child(widget, self->entry, snapshot);
}

static void root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(dama_board_widget_parent_class)->root(widget);
  dama_board_watch_window(DAMA_BOARD_WIDGET(widget), true);
}

static void unroot(GtkWidget *widget) {
  dama_board_watch_window(DAMA_BOARD_WIDGET(widget), false);
  GTK_WIDGET_CLASS(dama_board_widget_parent_class)->unroot(widget);
}

static void dispose(GObject *object) {
  DamaBoardWidget *self = DAMA_BOARD_WIDGET(object);
  self->motion.travelling = self->end_sound_due = false;
  if (self->animation)
    adw_animation_reset(self->animation);
  g_clear_object(&self->animation);
  g_signal_handlers_disconnect_by_data(self->model, self);
  self->entry = NULL;
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(dama_board_widget_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  DamaBoardWidget *self = DAMA_BOARD_WIDGET(object);
  dama_scene_clear(&self->scene);
  dama_sounds_clear(&self->sounds);
  g_object_unref(self->model);
  g_object_unref(self->settings);
  G_OBJECT_CLASS(dama_board_widget_parent_class)->finalize(object);
}

static void dama_board_widget_class_init(DamaBoardWidgetClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  G_OBJECT_CLASS(klass)->finalize = finalize;
  widget_class->get_request_mode = get_request_mode;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->snapshot = snapshot_board;
  widget_class->root = root;
  widget_class->unroot = unroot;
  dama_board_input_class_init(widget_class);
  gtk_widget_class_set_css_name(widget_class, "board");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  square_activated_signal =
      g_signal_new("square-activated", DAMA_TYPE_BOARD_WIDGET, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                   NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void dama_board_widget_init(DamaBoardWidget *self) {
  self->pressed = DAMA_NO_SQUARE;
  self->cursor = dama_square(4, 2);
  self->scene.geometry = dama_geometry(MINIMUM_SIZE, MINIMUM_SIZE, false, DAMA_WHITE);
  self->animation = adw_timed_animation_new(
      GTK_WIDGET(self), 0, 1, 0, adw_callback_animation_target_new(on_progress, self, NULL));
  adw_timed_animation_set_easing(ADW_TIMED_ANIMATION(self->animation), ADW_LINEAR);
  g_signal_connect_swapped(self->animation, "done", G_CALLBACK(end_travel), self);

  dama_set_accessible_name(GTK_WIDGET(self), _("Board"));
  dama_board_squares_init(self);
  dama_board_input_init(self);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(restyle), NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::high-contrast",
                          G_CALLBACK(restyle), self, G_CONNECT_SWAPPED);
}

GtkWidget *dama_board_new(DamaBoardModel *model, GSettings *settings) {
  DamaBoardWidget *self = g_object_new(DAMA_TYPE_BOARD_WIDGET, NULL);
  self->model = g_object_ref(model);
  self->view = dama_board_model_get_state(model);
  self->settings = g_object_ref(settings);
  self->travel_serial = self->view->travel.serial;
  g_signal_connect_swapped(model, "changed", G_CALLBACK(on_changed), self);
  g_signal_connect_object(settings, "changed", G_CALLBACK(restyle), self, G_CONNECT_SWAPPED);
  on_changed(self);
  return GTK_WIDGET(self);
}
