#include "ui/friend/table-bar.h"

#include "base/i18n.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/friend/table.h"

#define DAMA_TYPE_TABLE_BAR (dama_table_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaTableBar, dama_table_bar, DAMA, TABLE_BAR, GtkBox)

struct _DamaTableBar {
  GtkBox parent_instance;
  const DamaServices *services;
  /* NULL until a table is first open */
  GtkWidget *status, *back;
};

G_DEFINE_FINAL_TYPE(DamaTableBar, dama_table_bar, GTK_TYPE_BOX)

static GtkWidget *append(DamaTableBar *self, GtkWidget *child) {
  gtk_box_append(GTK_BOX(self), child);
  return child;
}

static GtkWidget *button_new(const char *label, const char *action) {
  return g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "has-frame", FALSE,
                      "focus-on-click", FALSE, NULL);
}

static void make_children(DamaTableBar *self) {
  GtkWidget *sign = append(self, gtk_image_new_from_icon_name("dama-table-symbolic"));
  gtk_widget_set_tooltip_text(sign, _("Dama is listening on the network"));
  dama_set_accessible_name(sign, _("Dama is listening on the network"));
  self->status = append(self, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap",
                                           TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  self->back = append(self, button_new(_("Show Game"), "win.show-table-game"));
  append(self, button_new(_("Invitation"), "win.show-invitation"));
}

static void update(DamaTableBar *self) {
  DamaHost *host = self->services->host;
  gtk_widget_set_visible(GTK_WIDGET(self), dama_host_is_open(host));
  if (!dama_host_is_open(host))
    return;
  if (!self->status)
    make_children(self);
  g_autofree char *status = dama_table_status(self->services);
  /* Translators: a friend can come to this computer's game; %s is such as "Your friend is here" */
  g_autofree char *open = g_strdup_printf(_("Table open · %s"), status);
  gtk_label_set_text(GTK_LABEL(self->status), dama_host_is_resting(host) ? status : open);
  gtk_widget_set_visible(self->back, dama_host_is_resting(host));
  dama_set_css_class(GTK_WIDGET(self), "blocked", dama_host_is_blocked(host));
}

static void dama_table_bar_class_init(DamaTableBarClass *klass) {}

static void dama_table_bar_init(DamaTableBar *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "table-bar");
}

GtkWidget *dama_table_bar_new(const DamaServices *services) {
  DamaTableBar *self = g_object_new(DAMA_TYPE_TABLE_BAR, "spacing", 8, NULL);
  self->services = services;
  g_signal_connect_object(services->host, "notify", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
