#include "ui/play/line-button.h"

#include "ui/board/diagram.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/play/score-text.h"

enum { PREVIEW_SIZE = 176 };

#define DAMA_TYPE_LINE_BUTTON (dama_line_button_get_type())
G_DECLARE_FINAL_TYPE(DamaLineButton, dama_line_button, DAMA, LINE_BUTTON, GtkButton)

struct _DamaLineButton {
  GtkButton parent_instance;
  const DamaServices *services;
  DamaDesk *desk;
  DamaLine line;
  DamaPosition end;
  bool pointed_at;

  GtkLabel *score, *moves;
};

G_DEFINE_FINAL_TYPE(DamaLineButton, dama_line_button, GTK_TYPE_BUTTON)

static void preview(DamaLineButton *self) {
  dama_evaluation_preview(dama_desk_get_evaluation(self->desk),
                          self->pointed_at && self->line.length ? &self->line.moves[0] : NULL);
}

static void on_enter(DamaLineButton *self) {
  if (self->pointed_at)
    return;
  self->pointed_at = true;
  preview(self);
}

static void on_leave(DamaLineButton *self) {
  self->pointed_at = false;
  preview(self);
}

static gboolean on_query_tooltip(DamaLineButton *self, int x, int y, gboolean keyboard,
                                 GtkTooltip *tooltip) {
  if (self->line.length == 0)
    return FALSE;
  GtkWidget *diagram = dama_diagram_new(self->services->settings, PREVIEW_SIZE);
  dama_diagram_set_position(diagram, &self->end,
                            dama_board_model_get_bottom(dama_desk_get_board(self->desk)));
  gtk_tooltip_set_custom(tooltip, diagram);
  return TRUE;
}

static void dama_line_button_clicked(GtkButton *button) {
  const DamaLineButton *self = DAMA_LINE_BUTTON(button);
  const DamaLine line = self->line;
  dama_desk_play_line(self->desk, line.moves, line.length);
}

void dama_line_button_set_line(GtkWidget *button, const DamaLine *line) {
  DamaLineButton *self = DAMA_LINE_BUTTON(button);
  const DamaPosition *position = dama_evaluation_get_position(dama_desk_get_evaluation(self->desk));
  self->line = line ? *line : (DamaLine){0};

  g_autofree char *score = line ? dama_score_text(position, line) : g_strdup("");
  g_autofree char *moves =
      dama_line_text(position, self->line.moves, self->line.length, &self->end);
  g_autofree char *name = line ? g_strconcat(score, " ", moves, NULL) : g_strdup("…");
  gtk_label_set_text(self->score, score);
  dama_label_set_sentence(self->moves, moves);
  dama_set_accessible_name(button, name);
  if (self->pointed_at)
    preview(self);
  /* A blank row is insensitive, and does not hear the pointer leave. */
  self->pointed_at &= line != NULL;
}

static void dama_line_button_class_init(DamaLineButtonClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  GTK_BUTTON_CLASS(klass)->clicked = dama_line_button_clicked;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/line-button.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaLineButton, score);
  gtk_widget_class_bind_template_child(widget_class, DamaLineButton, moves);
  gtk_widget_class_bind_template_callback(widget_class, on_enter);
  gtk_widget_class_bind_template_callback(widget_class, on_leave);
  gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
}

static void dama_line_button_init(DamaLineButton *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(GTK_WIDGET(self));
}

GtkWidget *dama_line_button_new(const DamaServices *services, DamaDesk *desk) {
  DamaLineButton *self = g_object_new(DAMA_TYPE_LINE_BUTTON, NULL);
  self->services = services;
  self->desk = desk;
  return GTK_WIDGET(self);
}
