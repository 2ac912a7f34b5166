#include "ui/play/evaluation-panel.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"
#include "ui/common/widgets.h"
#include "ui/play/endgame-bar.h"
#include "ui/play/line-button.h"
#include "ui/play/score-text.h"

enum { LINE_HEIGHT = 48, MOST_HEIGHT = 3 * LINE_HEIGHT };

#define DAMA_TYPE_EVALUATION_PANEL (dama_evaluation_panel_get_type())
G_DECLARE_FINAL_TYPE(DamaEvaluationPanel, dama_evaluation_panel, DAMA, EVALUATION_PANEL,
                     DamaDeskBox)

struct _DamaEvaluationPanel {
  DamaDeskBox parent_instance;
  const DamaServices *services;

  GtkLabel *score, *verdict, *depth;
  GtkWidget *lines_window;
  GtkBox *lines;
  GtkWidget *options_button;
  GMenuModel *options;
};

G_DEFINE_FINAL_TYPE(DamaEvaluationPanel, dama_evaluation_panel, DAMA_TYPE_DESK_BOX)

static char *depth_text(const DamaThought *thought) {
  if (thought->result.lines[0].length == 0)
    return g_strdup(_("The game is over"));
  if (thought->solved)
    return g_strdup(_("Solved ending"));
  /* Translators: how many half-moves ahead the engine has looked */
  return g_strdup_printf(_("Depth %u"), thought->result.depth);
}

static void show_summary(DamaEvaluationPanel *self, const DamaPosition *position,
                         const DamaThought *thought) {
  const DamaLine *best = &thought->result.lines[0];
  g_autofree char *score = dama_score_text(position, best);
  g_autofree char *verdict = dama_chances_text(position, best);
  g_autofree char *depth = depth_text(thought);
  gtk_label_set_text(self->score, score);
  gtk_label_set_text(self->verdict, verdict);
  gtk_label_set_text(self->depth, depth);
}

/* The lines have the same room however long they grow, so that nothing below them jumps. */
static void show_lines(DamaEvaluationPanel *self, const DamaThought *thought) {
  const bool solved = thought && thought->solved;
  const uint32_t wanted = (uint32_t)g_settings_get_int(self->services->settings, "analysis-lines");
  const DamaLine *lines = NULL;
  uint32_t count = 0;
  if (solved) {
    lines = &g_array_index(thought->solved, DamaLine, 0);
    count = thought->solved->len;
  } else if (thought && thought->result.lines[0].length > 0) {
    lines = thought->result.lines;
    count = thought->result.line_count;
  }

  const uint32_t rows = solved ? MAX(count, wanted) : wanted;
  gtk_scrolled_window_set_min_content_height(GTK_SCROLLED_WINDOW(self->lines_window),
                                             MIN((int)rows * LINE_HEIGHT, MOST_HEIGHT));
  GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->lines));
  for (uint32_t i = 0; i < rows || row; i++, row = gtk_widget_get_next_sibling(row)) {
    if (!row) {
      row = dama_line_button_new(self->services, dama_desk_of(self));
      gtk_box_append(self->lines, row);
    }
    dama_line_button_set_line(row, i < count ? &lines[i] : NULL);
    gtk_widget_set_visible(row, i < rows);
    gtk_widget_set_sensitive(row, i < count);
  }
}

static void update(DamaEvaluationPanel *self) {
  DamaEvaluation *evaluation = dama_desk_get_evaluation(dama_desk_of(self));
  const DamaThought *thought = dama_evaluation_get_thought(evaluation);
  const bool over = thought && thought->result.lines[0].length == 0;
  const bool unfolded = dama_evaluation_is_unfolded(evaluation) && !over;
  if (thought)
    show_summary(self, dama_evaluation_get_position(evaluation), thought);
  gtk_widget_set_visible(self->lines_window, unfolded);
  if (unfolded)
    show_lines(self, thought);
}

static void dama_evaluation_panel_class_init(DamaEvaluationPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/evaluation-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, score);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, options_button);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, options);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, verdict);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, depth);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, lines_window);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, lines);
}

static void dama_evaluation_panel_init(DamaEvaluationPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_menu_button_set_later(self->options_button, self->options);
  gtk_widget_set_direction(GTK_WIDGET(self->score), GTK_TEXT_DIR_LTR);
}

GtkWidget *dama_evaluation_panel_new(const DamaServices *services, DamaDesk *desk) {
  DamaEvaluationPanel *self = g_object_new(DAMA_TYPE_EVALUATION_PANEL, "desk", desk, NULL);
  self->services = services;
  gtk_widget_insert_before(dama_endgame_bar_new(services->endgames),
                           gtk_widget_get_parent(self->lines_window), self->lines_window);
  dama_desk_box_follow(self, dama_desk_get_evaluation(desk), "changed", G_CALLBACK(update));
  update(self);
  return GTK_WIDGET(self);
}
