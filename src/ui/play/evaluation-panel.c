#include "ui/play/evaluation-panel.h"

#include "base/i18n.h"
#include "ui/play/line-button.h"
#include "ui/play/score-text.h"

#include <adwaita.h>

#define DAMA_TYPE_EVALUATION_PANEL (dama_evaluation_panel_get_type())
G_DECLARE_FINAL_TYPE(DamaEvaluationPanel, dama_evaluation_panel, DAMA, EVALUATION_PANEL, AdwBin)

struct _DamaEvaluationPanel {
  AdwBin parent_instance;
  const DamaServices *services;

  GtkLabel *score, *verdict, *depth;
  GtkWidget *lines_window;
  GtkBox *lines;
};

G_DEFINE_FINAL_TYPE(DamaEvaluationPanel, dama_evaluation_panel, ADW_TYPE_BIN)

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

/* Rows stay in place while the engine thinks, so that nothing below them jumps. */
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
  GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->lines));
  for (uint32_t i = 0; i < rows || row; i++, row = gtk_widget_get_next_sibling(row)) {
    if (!row) {
      row = dama_line_button_new(self->services);
      gtk_box_append(self->lines, row);
    }
    dama_line_button_set_line(row, i < count ? &lines[i] : NULL);
    gtk_widget_set_visible(row, i < rows);
    gtk_widget_set_sensitive(row, i < count);
  }
}

static void update(DamaEvaluationPanel *self) {
  DamaSession *session = self->services->session;
  DamaEvaluation *evaluation = dama_session_get_evaluation(session);
  const DamaThought *thought = dama_evaluation_get_thought(evaluation);
  const bool over = thought && thought->result.lines[0].length == 0;
  const bool unfolded = dama_session_get_state(session)->lines_shown && !over;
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
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, verdict);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, depth);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, lines_window);
  gtk_widget_class_bind_template_child(widget_class, DamaEvaluationPanel, lines);
}

static void dama_evaluation_panel_init(DamaEvaluationPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_direction(GTK_WIDGET(self->score), GTK_TEXT_DIR_LTR);
}

GtkWidget *dama_evaluation_panel_new(const DamaServices *services) {
  DamaEvaluationPanel *self = g_object_new(DAMA_TYPE_EVALUATION_PANEL, NULL);
  self->services = services;
  g_signal_connect_object(dama_session_get_evaluation(services->session), "changed",
                          G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(services->session, "changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
