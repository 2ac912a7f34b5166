#include "ui/review/review-panel.h"

#include "base/i18n.h"
#include "ui/board/diagram.h"
#include "ui/common/desk-box.h"
#include "ui/common/figures.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/review/graph.h"
#include "ui/review/highlights.h"

enum { ICON_SIZE = 16, ACCURACY_COLUMN = 1 };

static const DamaJudgement counted[] = {DAMA_JUDGEMENT_INACCURACY, DAMA_JUDGEMENT_MISTAKE,
                                        DAMA_JUDGEMENT_BLUNDER};

#define DAMA_TYPE_REVIEW_PANEL (dama_review_panel_get_type())
G_DECLARE_FINAL_TYPE(DamaReviewPanel, dama_review_panel, DAMA, REVIEW_PANEL, DamaDeskBox)

struct _DamaReviewPanel {
  DamaDeskBox parent_instance;

  GtkWidget *moments, *outdated, *resume, *retry;
  GtkGrid *figures;
};

G_DEFINE_FINAL_TYPE(DamaReviewPanel, dama_review_panel, DAMA_TYPE_DESK_BOX)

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
  DamaDesk *desk = dama_desk_of(self);
  DamaGuide *guide = dama_desk_get_guide(desk);
  const DamaReview *review = dama_guide_get_review(guide);
  const bool running = dama_guide_is_running(guide);
  const bool whole = dama_guide_is_whole(guide);
  const DamaWalkPage page = dama_walk_get_state(dama_desk_get_walk(desk))->page;
  gtk_widget_set_visible(GTK_WIDGET(self), review && (whole || page != DAMA_WALK_WAITING));
  gtk_widget_set_visible(self->resume, !running && !whole);
  gtk_widget_set_visible(self->retry, !running && whole);
  gtk_widget_set_visible(self->outdated,
                         !running && dama_guide_is_outdated(guide) && page != DAMA_WALK_SUMMARY);
  for (DamaSide side = DAMA_WHITE; review && side <= DAMA_BLACK; side++)
    show_figures(self, review, side);
}

static void on_running(DamaReviewPanel *self, GParamSpec *spec, DamaGuide *guide) {
  const DamaWalkState *walk = dama_walk_get_state(dama_desk_get_walk(dama_desk_of(self)));
  if (!dama_guide_is_running(guide) && dama_guide_is_whole(guide) && walk->page == DAMA_WALK_CLOSED)
    dama_announce(GTK_WIDGET(self), _("The review is ready"));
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
  BIND(resume);
  BIND(retry);
  BIND(figures);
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

GtkWidget *dama_review_panel_new(DamaDesk *desk) {
  DamaReviewPanel *self = g_object_new(DAMA_TYPE_REVIEW_PANEL, "desk", desk, NULL);
  self->outdated = dama_outdated_note_new();
  gtk_box_prepend(GTK_BOX(self), dama_review_graph_new(desk));
  gtk_box_insert_child_after(GTK_BOX(self), self->outdated, GTK_WIDGET(self->figures));
  dama_desk_box_follow(self, dama_desk_get_guide(desk), "review-changed", G_CALLBACK(update));
  dama_desk_box_follow(self, dama_desk_get_guide(desk), "notify::running", G_CALLBACK(on_running));
  dama_desk_box_follow(self, dama_desk_get_walk(desk), "changed", G_CALLBACK(update));
  update(self);
  return GTK_WIDGET(self);
}
