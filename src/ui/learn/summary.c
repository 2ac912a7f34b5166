#include "ui/learn/summary.h"

#include "base/i18n.h"
#include "session/learn/progress.h"
#include "ui/learn/rows.h"

G_DECLARE_FINAL_TYPE(DamaLearnSummary, dama_learn_summary, DAMA, LEARN_SUMMARY, GtkBox)

struct _DamaLearnSummary {
  GtkBox parent;
  DamaProgress *progress;
  GtkLabel *lessons, *endings, *puzzles, *rating, *streak;
  GtkWidget *weak;
  AdwActionRow *weak_rows[DAMA_MOST_WEAK_THEMES];
};

G_DEFINE_FINAL_TYPE(DamaLearnSummary, dama_learn_summary, GTK_TYPE_BOX)

static void show_share(GtkLabel *label, uint32_t part, size_t whole) {
  /* Translators: such as "3 of 11". */
  g_autofree char *text = g_strdup_printf(_("%u of %u"), part, (uint32_t)whole);
  gtk_label_set_text(label, text);
}

static void show_number(GtkLabel *label, uint32_t number) {
  g_autofree char *text = g_strdup_printf("%u", number);
  gtk_label_set_text(label, text);
}

static void update(DamaLearnSummary *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  const DamaPracticeTotals totals =
      dama_practice_totals(dama_progress_get_practice(self->progress));
  size_t count;
  dama_lessons(&count);
  show_share(self->lessons, dama_progress_count_finished(self->progress), count);
  dama_playouts(&count);
  show_share(self->endings, dama_progress_count_endings(self->progress), count);
  show_share(self->puzzles, totals.solved, totals.tried);
  show_number(self->rating, (uint32_t)totals.rating);
  show_number(self->streak, dama_progress_get_best_streak(self->progress));

  const DamaThemeScores scores = dama_progress_score_themes(self->progress);
  DamaPuzzleTheme weak[DAMA_MOST_WEAK_THEMES];
  count = dama_weak_themes(&scores, weak);
  gtk_widget_set_visible(self->weak, count > 0);
  for (size_t i = 0; i < DAMA_MOST_WEAK_THEMES; i++) {
    gtk_widget_set_visible(GTK_WIDGET(self->weak_rows[i]), i < count);
    if (i < count)
      dama_theme_row_show(self->weak_rows[i], weak[i], &scores);
  }
}

static void on_map(DamaLearnSummary *self) {
  update(self);
  dama_progress_load(self->progress, false);
}

static GtkLabel *add_row(AdwPreferencesGroup *group, const char *title) {
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL);
  GtkWidget *value = gtk_label_new(NULL);
  gtk_widget_add_css_class(value, "numeric");
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), value);
  gtk_accessible_update_relation(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, value,
                                 NULL, -1);
  adw_preferences_group_add(group, row);
  return GTK_LABEL(value);
}

static void dama_learn_summary_class_init(DamaLearnSummaryClass *klass) {}

static void dama_learn_summary_init(DamaLearnSummary *self) {
  self->weak = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _("Themes to Practise"),
                            "description", _("The puzzles that you miss most often"), NULL);
  for (size_t i = 0; i < DAMA_MOST_WEAK_THEMES; i++) {
    self->weak_rows[i] = dama_theme_row_new();
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(self->weak), GTK_WIDGET(self->weak_rows[i]));
  }
  AdwPreferencesGroup *group =
      g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _("Lessons and Puzzles"), NULL);
  self->lessons = add_row(group, _("Lessons finished"));
  self->endings = add_row(group, _("Endings finished"));
  self->puzzles = add_row(group, _("Puzzles solved"));
  self->rating = add_row(group, _("Puzzle rating"));
  self->streak = add_row(group, _("Best puzzle streak"));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(group));
  gtk_box_append(GTK_BOX(self), self->weak);
  g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
}

GtkWidget *dama_learn_summary_new(const DamaServices *services) {
  DamaLearnSummary *self = g_object_new(dama_learn_summary_get_type(), "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 24, NULL);
  self->progress = services->progress;
  g_signal_connect_object(self->progress, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
