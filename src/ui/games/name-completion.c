#include "ui/games/name-completion.h"

#include "base/i18n.h"
#include "session/library/questions.h"
#include "session/library/suggestions.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

typedef struct {
  GtkWidget *row;
  DamaLibrary *library;
  GtkEventController *focus;
  GtkPopover *popover;
  GtkListBox *list;
  GCancellable *asking;
} Completion;

static void put_away(Completion *self) {
  dama_cancellable_clear(&self->asking);
  gtk_popover_popdown(self->popover);
}

static const char *name_of(GtkListBoxRow *offer) {
  return gtk_label_get_text(GTK_LABEL(gtk_list_box_row_get_child(offer)));
}

static void take(Completion *self, GtkListBoxRow *offer) {
  gtk_editable_set_text(GTK_EDITABLE(self->row), name_of(offer));
  gtk_editable_set_position(GTK_EDITABLE(self->row), -1);
  put_away(self);
}

static void add_offer(Completion *self, const char *name) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  gtk_list_box_append(
      self->list, g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, "focusable", FALSE, NULL));
}

static void on_answered(GObject *library, GAsyncResult *result, void *data) {
  g_auto(GStrv) names = dama_library_complete_name_finish(DAMA_LIBRARY(library), result, NULL);
  if (!names)
    return;
  Completion *self = data;
  dama_list_box_truncate(self->list, 0);
  for (size_t i = 0; names[i]; i++)
    if (!g_str_equal(names[i], gtk_editable_get_text(GTK_EDITABLE(self->row))))
      add_offer(self, names[i]);
  gtk_widget_set_size_request(GTK_WIDGET(self->popover), gtk_widget_get_width(self->row), -1);
  gtk_widget_set_visible(GTK_WIDGET(self->popover),
                         gtk_list_box_get_row_at_index(self->list, 0) != NULL);
}

static void on_changed(Completion *self) {
  if (gtk_event_controller_focus_contains_focus(GTK_EVENT_CONTROLLER_FOCUS(self->focus)))
    dama_library_complete_name_async(self->library, gtk_editable_get_text(GTK_EDITABLE(self->row)),
                                     dama_cancellable_renew(&self->asking), on_answered, self);
}

static void choose(Completion *self, int index) {
  GtkListBoxRow *offer = gtk_list_box_get_row_at_index(self->list, index);
  if (offer || index < 0)
    gtk_list_box_select_row(self->list, offer);
  if (offer)
    dama_announce(self->row, name_of(offer));
}

static gboolean on_key(Completion *self, guint key) {
  if (!gtk_widget_get_visible(GTK_WIDGET(self->popover)))
    return FALSE;
  GtkListBoxRow *chosen = gtk_list_box_get_selected_row(self->list);
  const int index = chosen ? gtk_list_box_row_get_index(chosen) : -1;
  const bool enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    choose(self, key == GDK_KEY_Down ? index + 1 : index - 1);
  else if (key == GDK_KEY_Escape)
    put_away(self);
  else if (chosen && (enter || key == GDK_KEY_Tab))
    take(self, chosen);
  return key == GDK_KEY_Down || key == GDK_KEY_Up || key == GDK_KEY_Escape || (chosen && enter);
}

static void on_destroy(Completion *self) {
  dama_cancellable_clear(&self->asking);
  g_signal_handlers_disconnect_by_data(self->row, self);
  g_signal_handlers_disconnect_by_data(self->focus, self);
  gtk_widget_unparent(GTK_WIDGET(self->popover));
}

void dama_complete_names(AdwEntryRow *row, DamaLibrary *library) {
  Completion *self = g_new(Completion, 1);
  *self = (Completion){GTK_WIDGET(row), library, gtk_event_controller_focus_new()};
  g_object_set_data_full(G_OBJECT(row), "dama-completion", self, g_free);

  self->list = GTK_LIST_BOX(gtk_list_box_new());
  dama_set_accessible_name(GTK_WIDGET(self->list), _("Names in the Library"));
  self->popover = g_object_new(GTK_TYPE_POPOVER, "child", self->list, "autohide", FALSE,
                               "has-arrow", FALSE, "can-focus", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->popover), "name-offers");
  gtk_widget_set_parent(GTK_WIDGET(self->popover), self->row);

  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(self->row, keys);
  gtk_widget_add_controller(self->row, self->focus);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  g_signal_connect_swapped(self->focus, "leave", G_CALLBACK(put_away), self);
  g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(take), self);
  g_signal_connect_swapped(row, "changed", G_CALLBACK(on_changed), self);
  g_signal_connect_swapped(row, "unmap", G_CALLBACK(put_away), self);
  g_signal_connect_swapped(row, "destroy", G_CALLBACK(on_destroy), self);
}
