#include "ui/learn/rows.h"

#include "base/i18n.h"

GtkWidget *dama_row_icon_new(const char *name) {
  return g_object_new(GTK_TYPE_IMAGE, "icon-name", name, "accessible-role",
                      GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

GtkWidget *dama_row_add_chevron(AdwActionRow *row) {
  GtkWidget *chevron = dama_row_icon_new("go-next-symbolic");
  adw_action_row_add_suffix(row, chevron);
  return chevron;
}

AdwActionRow *dama_theme_row_new(void) {
  AdwActionRow *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);
  dama_row_add_chevron(row);
  return row;
}

void dama_theme_row_show(AdwActionRow *row, DamaPuzzleTheme theme, const DamaThemeScores *scores) {
  g_autofree char *score =
      /* Translators: the latest puzzles of one theme that were solved at the first try. */
      g_strdup_printf(_("Solved lately: %u of %u"), scores->solved[theme], scores->tried[theme]);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), dama_theme_title(theme));
  adw_action_row_set_subtitle(row, scores->tried[theme] ? score : dama_theme_description(theme));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", dama_theme_word(theme));
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.train");
}
