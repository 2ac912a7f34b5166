#include "ui/review/review-panel.h"

#include "base/i18n.h"
#include "ui/board/diagram.h"
#include "ui/common/figures.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/review/graph.h"

enum { ICON_SIZE = 16, ACCURACY_COLUMN = 1 };

static const DamaJudgement counted[] = {DAMA_JUDGEMENT_INACCURACY, DAMA_JUDGEMENT_MISTAKE,
                                        DAMA_JUDGEMENT_BLUNDER};

#define DAMA_TYPE_REVIEW_PANEL (dama_review_panel_get_type())
G_DECLARE_FINAL_TYPE(DamaReviewPanel, dama_review_panel, DAMA, REVIEW_PANEL, GtkBox)

struct _DamaReviewPanel {
  GtkBox parent_instance;
  const DamaServices *services;
  bool was_running;

  GtkWidget *offer, *running, *resume, *retry, *moments;
  GtkBox *card;
  GtkGrid *figures;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(DamaReviewPanel, dama_review_panel, GTK_TYPE_BOX)

static void set_figure(DamaReviewPanel *self, DamaSide side, int column, const char *meaning,
                       const char *text) {
  GtkWidget *label = gtk_grid_get_child_at(self->figures, column, (int)side + 1);
  g_autofree char *name =
      g_strdup_printf("%s, %s: %s", side == DAMA_WHITE ? _("White") : _("Black"), meaning, text);
  gtk_label_set_text(GTK_LABEL(label), text);
  dama_set_accessible_name(label, name);
}

static void show_figures(DamaReviewPanel *self, const DamaReview *review, DamaSide side) {
  const DamaReviewSummary summary = dama_review_summary(review, side);
  g_autofree char *accuracy =
      summary.accuracy < 0 ? g_strdup("–") : dama_percent_text(summary.accuracy);
  set_figure(self, side, ACCURACY_COLUMN, _("Accuracy"), accuracy);
  for (size_t i = 0; i < G_N_ELEMENTS(counted); i++) {
    g_autofree char *count = g_strdup_printf("%u", summary.judgements[counted[i]]);
    set_figure(self, side, ACCURACY_COLUMN + 1 + (int)i, dama_judgement_name(counted[i]), count);
  }
}

static void update(DamaReviewPanel *self) {
  DamaSession *session = self->services->session;
  const DamaSessionState *state = dama_session_get_state(session);
  const DamaReview *review = dama_session_get_review(session);
  const bool offered = !state->live && dama_record_root(dama_session_get_record(session))->next;
  const bool running = dama_session_can(session, DAMA_COMMAND_CANCEL_REVIEW);
  const bool whole = review && dama_review_done(review) == dama_review_plies(review);
  gtk_widget_set_visible(GTK_WIDGET(self), review || offered);
  gtk_widget_set_visible(self->offer, !review);
  gtk_widget_set_visible(GTK_WIDGET(self->card), review != NULL);
  if (self->was_running && !running && whole)
    dama_announce(GTK_WIDGET(self), _("The review is ready"));
  self->was_running = running;
  if (!review)
    return;

  gtk_widget_set_visible(self->running, running);
  gtk_widget_set_visible(self->resume, !running && !whole);
  gtk_widget_set_visible(self->retry, !running && whole);
  gtk_progress_bar_set_fraction(self->progress,
                                dama_reviewer_get_progress(self->services->reviewer));
  show_figures(self, review, DAMA_WHITE);
  show_figures(self, review, DAMA_BLACK);
}

static void add_column(DamaReviewPanel *self, int column, const char *title, const char *style) {
  for (int row = 0; row <= 2; row++) {
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "label", row ? "" : title, "ellipsize",
                     row ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
    const char *figure[] = {"numeric", style ? "mark" : "heading", style, NULL};
    const char *heading[] = {"caption", "dim-label", NULL};
    gtk_widget_set_css_classes(label, row ? figure : heading);
    gtk_grid_attach(self->figures, label, column, row, 1, 1);
  }
}

static void dama_review_panel_class_init(DamaReviewPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/review/review-panel.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaReviewPanel, child)
  BIND(offer);
  BIND(card);
  BIND(figures);
  BIND(running);
  BIND(progress);
  BIND(resume);
  BIND(retry);
  BIND(moments);
#undef BIND
}

static void dama_review_panel_init(DamaReviewPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(self->moments);
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    gtk_grid_attach(self->figures, dama_piece_icon_new(side, false, ICON_SIZE), 0, (int)side + 1, 1,
                    1);
  add_column(self, ACCURACY_COLUMN, _("Accuracy"), NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(counted); i++)
    add_column(self, ACCURACY_COLUMN + 1 + (int)i, dama_judgement_name(counted[i]),
               dama_judgement_id(counted[i]));
}

GtkWidget *dama_review_panel_new(const DamaServices *services) {
  DamaReviewPanel *self = g_object_new(DAMA_TYPE_REVIEW_PANEL, NULL);
  self->services = services;
  gtk_box_prepend(self->card, dama_review_graph_new(services->session));
  g_signal_connect_object(services->session, "changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
