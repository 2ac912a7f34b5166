#include "ui/review/highlights.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"
#include "ui/review/guide-text.h"

#define PLY_KEY "dama-ply"

static void on_clicked(GObject *button, DamaWalk *walk) {
  dama_walk_visit(walk, GPOINTER_TO_UINT(g_object_get_data(button, PLY_KEY)));
}

static void add_line(GtkWidget *box, const char *text, const char **classes) {
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize",
                                            PANGO_ELLIPSIZE_END, "css-classes", classes, NULL));
}

static GtkWidget *highlight_new(DamaDesk *desk, uint32_t ply) {
  const DamaReview *review = dama_guide_get_review(dama_desk_get_guide(desk));
  const DamaJudgement judgement = dama_review_verdict(review, ply)->judgement;
  const bool bad = dama_judgement_is_bad(judgement);
  /* Translators: the best move that was found in a game; on a very small button */
  const char *title = bad ? dama_judgement_name(judgement) : _("Best find");
  g_autofree char *move = dama_numbered_move_text(desk, ply);
  g_autofree char *name = g_strconcat(title, ": ", move, NULL);

  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  const char *tone = dama_judgement_id(bad ? judgement : DAMA_JUDGEMENT_GOOD);
  add_line(lines, title, (const char *[]){"caption-heading", "mark", tone, NULL});
  add_line(lines, move, (const char *[]){"caption", NULL});
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", lines, "tooltip-text", name,
                                   "focus-on-click", FALSE, "hexpand", TRUE, NULL);
  dama_set_accessible_name(button, name);
  g_object_set_data(G_OBJECT(button), PLY_KEY, GUINT_TO_POINTER(ply));
  g_signal_connect_object(button, "clicked", G_CALLBACK(on_clicked), dama_desk_get_walk(desk), 0);
  return button;
}

GtkWidget *dama_highlights_new(DamaDesk *desk) {
  DamaWalk *walk = dama_desk_get_walk(desk);
  const uint32_t stops = dama_walk_get_state(walk)->stops;
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  gtk_widget_add_css_class(box, "highlights");
  gtk_widget_set_visible(box, stops > 0);
  for (uint32_t i = 0; i < stops; i++)
    gtk_box_append(GTK_BOX(box), highlight_new(desk, dama_walk_get_stop(walk, i)));
  return box;
}

GtkWidget *dama_outdated_note_new(void) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Review Again"), "action-name",
                                   "win.review", "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(box, "outdated");
  gtk_widget_add_css_class(button, "flat");
  gtk_box_append(GTK_BOX(box),
                 g_object_new(GTK_TYPE_LABEL, "label",
                              _("An older engine made this review. A better one can be had."),
                              "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                              "hexpand", TRUE, NULL));
  gtk_box_append(GTK_BOX(box), button);
  return box;
}
