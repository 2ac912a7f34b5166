#include "ui/app/tables-group.h"

#include "base/i18n.h"

#include <adwaita.h>

#define DAMA_TYPE_TABLES_GROUP (dama_tables_group_get_type())
G_DECLARE_FINAL_TYPE(DamaTablesGroup, dama_tables_group, DAMA, TABLES_GROUP, AdwPreferencesGroup)

struct _DamaTablesGroup {
  AdwPreferencesGroup parent_instance;
  DamaEndgames *endgames;

  AdwActionRow *use;
  GtkWidget *delete_button, *limit_button;
  GtkAdjustment *limit;
};

G_DEFINE_FINAL_TYPE(DamaTablesGroup, dama_tables_group, ADW_TYPE_PREFERENCES_GROUP)

static void update(DamaTablesGroup *self) {
  uint64_t bytes = 0;
  guint limit_mb = 0;
  g_object_get(self->endgames, "disk-use", &bytes, "limit-mb", &limit_mb, NULL);
  g_autofree char *used = g_format_size(bytes);
  g_autofree char *limit = g_format_size((uint64_t)limit_mb * DAMA_MEGABYTE);
  g_autofree char *text = g_strdup_printf(_("%s of %s used"), used, limit);
  const GError *error = dama_endgames_get_error(self->endgames);
  g_autofree char *markup = error ? g_markup_printf_escaped("%s\n%s", text, error->message)
                                  : g_markup_escape_text(text, -1);
  adw_action_row_set_subtitle(self->use, markup);
  gtk_widget_set_sensitive(self->delete_button, bytes > 0);
}

static void on_delete(DamaTablesGroup *self) {
  /* The button is about to turn insensitive, and without a focus the dialog takes no keys. */
  gtk_widget_grab_focus(self->limit_button);
  dama_endgames_delete(self->endgames);
}

static void dama_tables_group_class_init(DamaTablesGroupClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/app/tables-group.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaTablesGroup, use);
  gtk_widget_class_bind_template_child(widget_class, DamaTablesGroup, delete_button);
  gtk_widget_class_bind_template_child(widget_class, DamaTablesGroup, limit);
  gtk_widget_class_bind_template_child(widget_class, DamaTablesGroup, limit_button);
  gtk_widget_class_bind_template_callback(widget_class, on_delete);
}

static void dama_tables_group_init(DamaTablesGroup *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_tables_group_new(DamaEndgames *endgames) {
  DamaTablesGroup *self = g_object_new(DAMA_TYPE_TABLES_GROUP, NULL);
  self->endgames = endgames;
  g_object_bind_property(endgames, "limit-mb", self->limit, "value",
                         G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  g_signal_connect_object(endgames, "notify", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  dama_endgames_measure(endgames);
  update(self);
  return GTK_WIDGET(self);
}
