#include "ui/games/collections-dialog.h"

#include "base/i18n.h"
#include "session/library/questions.h"
#include "ui/common/figures.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/games/collection-commands.h"
#include "ui/games/game-commands.h"

#define DAMA_TYPE_COLLECTIONS_FORM (dama_collections_form_get_type())
G_DECLARE_FINAL_TYPE(DamaCollectionsForm, dama_collections_form, DAMA, COLLECTIONS_FORM, AdwBin)

struct _DamaCollectionsForm {
  AdwBin parent;
  GtkWidget *window;
  DamaLibrary *library;
  GArray *ids;
  GArray *collections; /* of DamaCollection, one for each row */
  GCancellable *asking;
  bool showing; /* the ticks are being set, not used */

  GtkLabel *subject;
  GtkListBox *rows;
  GtkEditable *new_name;
  GtkWidget *add;
};

G_DEFINE_FINAL_TYPE(DamaCollectionsForm, dama_collections_form, ADW_TYPE_BIN)

static void change(DamaCollectionsForm *self, const DamaCollection *collection, bool in) {
  /* An answer that is on its way would show the tick as it was. */
  dama_cancellable_clear(&self->asking);
  dama_collection_change_quietly(self->window, self->library,
                                 in ? DAMA_COLLECTION_ADD : DAMA_COLLECTION_REMOVE, collection,
                                 self->ids);
}

static void on_toggled(DamaCollectionsForm *self, GtkCheckButton *check) {
  if (self->showing)
    return;
  GtkWidget *row = gtk_widget_get_ancestor(GTK_WIDGET(check), GTK_TYPE_LIST_BOX_ROW);
  const int index = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
  change(self, &g_array_index(self->collections, DamaCollection, index),
         gtk_check_button_get_active(check));
}

static void on_name_changed(DamaCollectionsForm *self) {
  const DamaCollection collection = dama_collection_make(gtk_editable_get_text(self->new_name));
  gtk_widget_set_sensitive(self->add, dama_collection_check_name(&collection, NULL));
}

/* A name that is taken means that collection. */
static bool add_typed(DamaCollectionsForm *self) {
  const DamaCollection collection = dama_collection_make(gtk_editable_get_text(self->new_name));
  if (!dama_collection_check_name(&collection, NULL))
    return false;
  change(self, &collection, true);
  g_autofree char *text = dama_text_with_name(_("Added to “%s”"), collection.name);
  dama_announce(self->window, text);
  return true;
}

static void on_add(DamaCollectionsForm *self) {
  if (!add_typed(self))
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self->new_name));
  gtk_editable_set_text(self->new_name, "");
}

/* What is still being typed counts too. */
static void on_done(DamaCollectionsForm *self) {
  add_typed(self);
  dama_dialog_close(GTK_WIDGET(self));
}

static GtkWidget *row_new(DamaCollectionsForm *self) {
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title-lines", 2, NULL);
  adw_action_row_add_prefix(ADW_ACTION_ROW(row), check);
  adw_action_row_set_activatable_widget(ADW_ACTION_ROW(row), check);
  g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), self);
  return row;
}

static void show_collection(DamaCollectionsForm *self, AdwActionRow *row,
                            const DamaCollection *collection) {
  GtkWidget *check = adw_action_row_get_activatable_widget(row);
  const bool all = collection->chosen == self->ids->len;
  g_autofree char *title = g_markup_escape_text(collection->name, -1);
  g_autofree char *games = dama_games_text(collection->games);
  g_object_set(row, "title", title, "subtitle", games, NULL);
  g_object_set(check, "active", all, "inconsistent", !all && collection->chosen > 0, NULL);
  dama_set_accessible_name(check, collection->name);
}

/* Rows are used again, so that the focus stays where it is. Takes `collections`. */
static void fill(DamaCollectionsForm *self, GArray *collections) {
  g_clear_pointer(&self->collections, g_array_unref);
  self->collections = collections;
  self->showing = true;
  for (int i = 0; i < (int)collections->len; i++) {
    if (!gtk_list_box_get_row_at_index(self->rows, i))
      gtk_list_box_append(self->rows, row_new(self));
    show_collection(self, ADW_ACTION_ROW(gtk_list_box_get_row_at_index(self->rows, i)),
                    &g_array_index(collections, DamaCollection, i));
  }
  self->showing = false;
  dama_list_box_truncate(self->rows, (int)collections->len);
  gtk_widget_set_visible(GTK_WIDGET(self->rows), collections->len > 0);
}

static void on_read(GObject *library, GAsyncResult *result, void *self) {
  GArray *collections = dama_library_array_finish(DAMA_LIBRARY(library), result, NULL);
  if (collections)
    fill(self, collections);
}

static void read_again(DamaCollectionsForm *self) {
  dama_library_collections_async(self->library, self->ids, dama_cancellable_renew(&self->asking),
                                 on_read, self);
}

static void dama_collections_form_unmap(GtkWidget *widget) {
  DamaCollectionsForm *self = DAMA_COLLECTIONS_FORM(widget);
  g_signal_handlers_disconnect_by_data(self->library, self);
  dama_cancellable_clear(&self->asking);
  GTK_WIDGET_CLASS(dama_collections_form_parent_class)->unmap(widget);
}

static void dama_collections_form_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(dama_collections_form_parent_class)->map(widget);
  g_signal_connect_swapped(DAMA_COLLECTIONS_FORM(widget)->library, "changed",
                           G_CALLBACK(read_again), widget);
}

static void dama_collections_form_finalize(GObject *object) {
  DamaCollectionsForm *self = DAMA_COLLECTIONS_FORM(object);
  g_array_unref(self->ids);
  g_clear_pointer(&self->collections, g_array_unref);
  G_OBJECT_CLASS(dama_collections_form_parent_class)->finalize(object);
}

static void dama_collections_form_class_init(DamaCollectionsFormClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = dama_collections_form_finalize;
  widget_class->map = dama_collections_form_map;
  widget_class->unmap = dama_collections_form_unmap;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/collections-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionsForm, subject);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionsForm, rows);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionsForm, new_name);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionsForm, add);
  gtk_widget_class_bind_template_callback(widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_add);
}

static void dama_collections_form_init(DamaCollectionsForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(self->new_name)),
                          DAMA_MAX_NAME_LENGTH);
}

static void on_first_read(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(DamaCollectionsForm) self = data;
  g_autoptr(GtkWidget) window = self->window;
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) collections = dama_library_array_finish(DAMA_LIBRARY(library), result, &error);
  if (dama_report_failure(window, _("Could Not Read the Library"), error) ||
      !gtk_widget_get_realized(window))
    return;
  fill(self, g_array_ref(collections));
  GtkWidget *done = gtk_button_new_with_mnemonic(_("_Done"));
  gtk_widget_add_css_class(done, "suggested-action");
  g_signal_connect_swapped(done, "clicked", G_CALLBACK(on_done), self);
  const DamaDialogOptions options = {
      .title = _("Collections"),
      .width = 440,
      .height = 460,
      .start = adw_bin_new(), /* in place of a second way to close */
      .end = done,
      .focus = collections->len > 0 ? gtk_widget_get_first_child(GTK_WIDGET(self->rows))
                                    : GTK_WIDGET(self->new_name)};
  dama_dialog_present(window, GTK_WIDGET(self), &options);
}

void dama_collections_dialog_present(GtkWidget *widget, DamaLibrary *library, const GArray *ids) {
  DamaCollectionsForm *self = g_object_ref_sink(g_object_new(DAMA_TYPE_COLLECTIONS_FORM, NULL));
  self->window = g_object_ref(GTK_WIDGET(gtk_widget_get_root(widget))); /* until it is read */
  self->library = library;
  self->ids = g_array_copy((GArray *)ids);
  g_autofree char *subject =
      g_strdup_printf(ngettext("Choose the collections for %u game",
                               "Choose the collections for %u games", ids->len),
                      ids->len);
  gtk_label_set_text(self->subject, subject);
  dama_library_collections_async(library, ids, NULL, on_first_read, self);
}
