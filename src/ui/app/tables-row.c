#include "ui/app/tables-row.h"

#include "base/i18n.h"

#include <adwaita.h>

#define DAMA_TYPE_TABLES_ROW (dama_tables_row_get_type())
G_DECLARE_FINAL_TYPE(DamaTablesRow, dama_tables_row, DAMA, TABLES_ROW, AdwActionRow)

struct _DamaTablesRow {
  AdwActionRow parent_instance;
  DamaTableBuilder *builder;

  GtkWidget *progress, *button;
};

G_DEFINE_FINAL_TYPE(DamaTablesRow, dama_tables_row, ADW_TYPE_ACTION_ROW)

static char *stage_text(DamaTableBuilder *builder) {
  g_autofree char *size = g_format_size(dama_table_builder_get_size(builder));
  switch (dama_table_builder_get_stage(builder)) {
  case DAMA_TABLE_STAGE_CHECKING:
    return g_strdup(_("Checking…"));
  case DAMA_TABLE_STAGE_MISSING:
    /* Translators: %s is a size on disk, such as 55 MB */
    return g_strdup_printf(_("Not built; needs %s"), size);
  case DAMA_TABLE_STAGE_DAMAGED:
    return g_strdup(_("The file is damaged and is not used"));
  case DAMA_TABLE_STAGE_BUILDING:
    return g_strdup(_("Building…"));
  case DAMA_TABLE_STAGE_FAILED:
    return g_strdup(dama_table_builder_get_error(builder));
  case DAMA_TABLE_STAGE_READY:
    break;
  }
  return g_strdup(_("Ready"));
}

static void update(DamaTablesRow *self) {
  const DamaTableStage stage = dama_table_builder_get_stage(self->builder);
  const bool building = stage == DAMA_TABLE_STAGE_BUILDING;
  g_autofree char *text = stage_text(self->builder);
  g_autofree char *markup = g_markup_escape_text(text, -1);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self), markup);
  gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress),
                                dama_table_builder_get_progress(self->builder));
  gtk_widget_set_visible(self->progress, building);
  gtk_widget_set_visible(self->button,
                         stage != DAMA_TABLE_STAGE_CHECKING && stage != DAMA_TABLE_STAGE_READY);
  gtk_button_set_label(GTK_BUTTON(self->button), building ? _("Cancel") : _("Build"));
}

static void on_clicked(DamaTablesRow *self) {
  if (dama_table_builder_get_stage(self->builder) == DAMA_TABLE_STAGE_BUILDING)
    dama_table_builder_cancel(self->builder);
  else
    dama_table_builder_start(self->builder);
}

static void dama_tables_row_class_init(DamaTablesRowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/app/tables-row.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaTablesRow, progress);
  gtk_widget_class_bind_template_child(widget_class, DamaTablesRow, button);
  gtk_widget_class_bind_template_callback(widget_class, on_clicked);
}

static void dama_tables_row_init(DamaTablesRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_tables_row_new(DamaTableBuilder *builder, const char *title) {
  DamaTablesRow *self = g_object_new(DAMA_TYPE_TABLES_ROW, "title", title, NULL);
  self->builder = builder;
  g_signal_connect_object(builder, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
