#include "ui/app/preferences.h"

#include "ui/board/theme.h"
#include "ui/compat/compat.h"

void dama_preferences_show(GtkWidget *parent, const DamaServices *services) {
  /* Each switch is named after its key. */
  static const char *const switches[] = {"show-coordinates", "sounds", "auto-capture",
                                         "show-evaluation"};
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/dama/app/preferences.ui");
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    g_settings_bind(services->settings, switches[i], gtk_builder_get_object(builder, switches[i]),
                    "active", G_SETTINGS_BIND_DEFAULT);
  gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(gtk_builder_get_object(builder, "themes")),
                             dama_theme_chooser_new(services->settings));

  GtkWidget *const page = GTK_WIDGET(gtk_builder_get_object(builder, "page"));
  dama_preferences_present(parent, &page, 1);
}
