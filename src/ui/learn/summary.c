#include "ui/learn/summary.h"

#include "base/i18n.h"
#include "session/learn/progress.h"

#include <adwaita.h>

static void show_share(GtkLabel *label, uint32_t part, uint32_t whole) {
  /* Translators: such as "3 of 11". */
  g_autofree char *text = g_strdup_printf(_("%u of %u"), part, whole);
  gtk_label_set_text(label, text);
}

static void show_lessons(DamaProgress *progress, GtkLabel *label) {
  size_t count;
  dama_lessons(&count);
  show_share(label, dama_progress_count_finished(progress), (uint32_t)count);
}

static void show_puzzles(DamaProgress *progress, GtkLabel *label) {
  const DamaPracticeTotals totals = dama_practice_totals(dama_progress_get_practice(progress));
  show_share(label, totals.solved, totals.tried);
}

static void show_rating(DamaProgress *progress, GtkLabel *label) {
  g_autofree char *text =
      g_strdup_printf("%d", dama_practice_totals(dama_progress_get_practice(progress)).rating);
  gtk_label_set_text(label, text);
}

static void add_row(AdwPreferencesGroup *group, const char *title, DamaProgress *progress,
                    GCallback show) {
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL);
  GtkWidget *value = gtk_label_new(NULL);
  gtk_widget_add_css_class(value, "numeric");
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), value);
  gtk_accessible_update_relation(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, value,
                                 NULL, -1);
  adw_preferences_group_add(group, row);
  g_signal_connect_object(progress, "changed", show, value, 0);
}

static void on_map(GtkWidget *group, DamaProgress *progress) {
  dama_progress_load(progress, false);
}

GtkWidget *dama_learn_summary_new(const DamaServices *services) {
  AdwPreferencesGroup *group =
      g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _("Lessons and Puzzles"), NULL);
  DamaProgress *progress = services->progress;
  add_row(group, _("Lessons finished"), progress, G_CALLBACK(show_lessons));
  add_row(group, _("Puzzles solved"), progress, G_CALLBACK(show_puzzles));
  add_row(group, _("Puzzle rating"), progress, G_CALLBACK(show_rating));
  g_signal_connect(group, "map", G_CALLBACK(on_map), progress);
  return GTK_WIDGET(group);
}
