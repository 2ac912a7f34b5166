#include "ui/app/preferences.h"

#include "base/i18n.h"
#include "ui/app/tables-row.h"
#include "ui/board/theme.h"
#include "ui/compat/compat.h"

/* The window keeps the builders, so that a build goes on after the dialog is closed. */
static void add_tables_row(AdwPreferencesGroup *group, GtkWidget *window, DamaRules rules,
                           const char *title) {
  g_autofree char *key = g_strconcat("dama-tables-", dama_rules_name(rules), NULL);
  DamaTableBuilder *builder = g_object_get_data(G_OBJECT(window), key);
  if (!builder) {
    builder = dama_table_builder_new(rules);
    g_object_set_data_full(G_OBJECT(window), key, builder, g_object_unref);
  }
  adw_preferences_group_add(group, dama_tables_row_new(builder, title));
}

void dama_preferences_show(GtkWidget *window, const DamaServices *services) {
  /* Each switch is named after its key. */
  static const char *const switches[] = {"show-coordinates", "sounds", "auto-capture",
                                         "show-evaluation"};
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/dama/app/preferences.ui");
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    g_settings_bind(services->settings, switches[i], gtk_builder_get_object(builder, switches[i]),
                    "active", G_SETTINGS_BIND_DEFAULT);
  gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(gtk_builder_get_object(builder, "themes")),
                             dama_theme_chooser_new(services->settings));

  AdwPreferencesGroup *tables = ADW_PREFERENCES_GROUP(gtk_builder_get_object(builder, "tables"));
  add_tables_row(tables, window, DAMA_RULES_CASUAL, _("Casual rules"));
  add_tables_row(tables, window, DAMA_RULES_TOURNAMENT, _("Tournament rules"));

  /* A plain dialog, because libadwaita 1.2 never frees the pages of its preferences window. */
  dama_dialog_present(window, GTK_WIDGET(gtk_builder_get_object(builder, "page")),
                      &(DamaDialogOptions){.title = _("Preferences"), .width = 600, .height = 640});
}
