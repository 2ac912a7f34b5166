#include "ui/play/evaluation-bar.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"
#include "ui/play/score-text.h"

#include <math.h>

enum { WIDTH = 10, GLIDE_MS = 350 };

#define DAMA_TYPE_EVALUATION_BAR (dama_evaluation_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaEvaluationBar, dama_evaluation_bar, DAMA, EVALUATION_BAR, GtkWidget)

struct _DamaEvaluationBar {
  GtkWidget parent_instance;
  DamaDesk *desk;
  AdwTimedAnimation *glide;
  double fill;
};

G_DEFINE_FINAL_TYPE(DamaEvaluationBar, dama_evaluation_bar, GTK_TYPE_WIDGET)

/* CSS gives Black's colour as the background and White's as the foreground. */
static void dama_evaluation_bar_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  const DamaEvaluationBar *self = DAMA_EVALUATION_BAR(widget);
  const bool white_below =
      dama_board_model_get_bottom(dama_desk_get_board(self->desk)) == DAMA_WHITE;
  const float width = (float)gtk_widget_get_width(widget);
  const float height = (float)gtk_widget_get_height(widget);
  const float white = roundf(height * (float)self->fill);
  const GdkRGBA color = dama_widget_color(widget);
  gtk_snapshot_append_color(snapshot, &color,
                            &GRAPHENE_RECT_INIT(0, white_below ? height - white : 0, width, white));
  gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.55F, 0.55F, 0.55F, 1},
                            &GRAPHENE_RECT_INIT(0, roundf(height / 2) - 1, width, 2));
}

static void set_fill(double fill, void *data) {
  DAMA_EVALUATION_BAR(data)->fill = fill;
  gtk_widget_queue_draw(data);
}

static void update(DamaEvaluationBar *self) {
  DamaEvaluation *evaluation = dama_desk_get_evaluation(self->desk);
  const DamaThought *thought = dama_evaluation_get_thought(evaluation);
  if (!thought)
    return;
  const double chance =
      dama_white_chance(dama_evaluation_get_position(evaluation), &thought->result.lines[0]);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                 round(chance * 100), -1);
  if (fabs(chance - adw_timed_animation_get_value_to(self->glide)) < 0.005)
    return;
  adw_timed_animation_set_value_from(self->glide, self->fill);
  adw_timed_animation_set_value_to(self->glide, chance);
  adw_animation_play(ADW_ANIMATION(self->glide));
}

static void dama_evaluation_bar_dispose(GObject *object) {
  g_clear_object(&DAMA_EVALUATION_BAR(object)->glide);
  G_OBJECT_CLASS(dama_evaluation_bar_parent_class)->dispose(object);
}

static void dama_evaluation_bar_class_init(DamaEvaluationBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dama_evaluation_bar_dispose;
  widget_class->snapshot = dama_evaluation_bar_snapshot;
  gtk_widget_class_set_css_name(widget_class, "evaluationbar");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_METER);
}

static void dama_evaluation_bar_init(DamaEvaluationBar *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  self->fill = 0.5;
  self->glide = ADW_TIMED_ANIMATION(adw_timed_animation_new(
      widget, 0.5, 0.5, GLIDE_MS, adw_callback_animation_target_new(set_fill, self, NULL)));
  gtk_widget_set_size_request(widget, WIDTH, -1);
  gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
  dama_set_accessible_name(widget, _("White’s winning chances"));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                 GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, 100.0, -1);
}

GtkWidget *dama_evaluation_bar_new(DamaDesk *desk) {
  DamaEvaluationBar *self = g_object_new(DAMA_TYPE_EVALUATION_BAR, NULL);
  self->desk = desk;
  g_signal_connect_object(dama_desk_get_evaluation(desk), "changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(desk, "notify::bottom", G_CALLBACK(gtk_widget_queue_draw), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
