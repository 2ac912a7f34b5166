#include "ui/app/preferences.h"

#include "base/i18n.h"
#include "ui/app/tables-group.h"
#include "ui/board/theme.h"
#include "ui/compat/compat.h"

void dama_preferences_show(GtkWidget *window, const DamaServices *services) {
  /* Each switch and number is named after its key. */
  static const char *const switches[] = {"show-coordinates", "sounds", "auto-capture",
                                         "computer-resigns", "show-evaluation"};
  static const char *const numbers[] = {"engine-threads", "engine-hash"};
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/dama/app/preferences.ui");
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    g_settings_bind(services->settings, switches[i], gtk_builder_get_object(builder, switches[i]),
                    "active", G_SETTINGS_BIND_DEFAULT);
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
    g_settings_bind(services->settings, numbers[i], gtk_builder_get_object(builder, numbers[i]),
                    "value", G_SETTINGS_BIND_DEFAULT);
  gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(gtk_builder_get_object(builder, "themes")),
                             dama_theme_chooser_new(services->settings));

  adw_preferences_page_add(ADW_PREFERENCES_PAGE(gtk_builder_get_object(builder, "page")),
                           ADW_PREFERENCES_GROUP(dama_tables_group_new(services->endgames)));

  /* A plain dialog, because libadwaita 1.2 never frees the pages of its preferences window. */
  dama_dialog_present(window, GTK_WIDGET(gtk_builder_get_object(builder, "page")),
                      &(DamaDialogOptions){.title = _("Preferences"), .width = 600, .height = 640});
}
