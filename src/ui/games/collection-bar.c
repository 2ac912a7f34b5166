#include "ui/games/collection-bar.h"

#include "base/i18n.h"
#include "session/library/questions.h"
#include "session/signals.h"
#include "ui/common/figures.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/games/collection-commands.h"
#include "ui/games/game-commands.h"
#include "ui/games/name-dialog.h"
#include "ui/games/players-dialog.h"

#define COLLECTION_KEY "dama-collection"

enum { CHOSEN, SIGNALS };

static guint signals[SIGNALS];

struct _DamaCollectionBar {
  GtkBox parent;
  const DamaServices *services;
  GCancellable *asking;
  GArray *collections;  /* of DamaCollection */
  DamaCollection shown; /* with the id 0 for all games */
  int64_t missed;       /* one that went while it was shown, and is shown again if it comes back */
  bool selecting;

  GMenuModel *commands;
  GtkWidget *chooser;
  GtkImage *icon;
  GtkLabel *name;
  GtkPopover *popover;
  GtkListBox *rows;
  GtkToggleButton *table;
  GtkWidget *menu;
  GtkWidget *collect;
  GtkWidget *uncollect;
};

G_DEFINE_FINAL_TYPE(DamaCollectionBar, dama_collection_bar, GTK_TYPE_BOX)

const DamaCollection *dama_collection_bar_get(DamaCollectionBar *self) {
  return self->shown.id ? &self->shown : NULL;
}

GtkToggleButton *dama_collection_bar_get_table_button(DamaCollectionBar *self) {
  return self->table;
}

static const char *name_of(const DamaCollection *collection) {
  return collection->id ? collection->name : _("All Games");
}

static const char *icon_of(const DamaCollection *collection) {
  return collection->id ? "folder-symbolic" : "dama-games-page-symbolic";
}

static void update(DamaCollectionBar *self) {
  static const char *const on_games[] = {"collection.review", "collection.export",
                                         "collection.print"};
  static const char *const on_itself[] = {"collection.rename", "collection.delete"};
  GtkWidget *widget = GTK_WIDGET(self);
  const bool one = self->shown.id != 0;
  gtk_label_set_text(self->name, name_of(&self->shown));
  gtk_image_set_from_icon_name(self->icon, icon_of(&self->shown));
  g_autofree char *spoken = dama_text_with_name(_("Collection: %s"), name_of(&self->shown));
  dama_set_accessible_name(self->chooser, spoken);
  gtk_widget_set_visible(GTK_WIDGET(self->table), self->shown.games > 0 && !self->selecting);
  if (self->shown.games == 0)
    gtk_toggle_button_set_active(self->table, FALSE);
  gtk_widget_set_visible(self->menu, !self->selecting);
  gtk_widget_set_visible(self->collect, self->selecting);
  gtk_widget_set_visible(self->uncollect, self->selecting && one);
  for (size_t i = 0; i < G_N_ELEMENTS(on_games); i++)
    gtk_widget_action_set_enabled(widget, on_games[i], self->shown.games > 0);
  for (size_t i = 0; i < G_N_ELEMENTS(on_itself); i++)
    gtk_widget_action_set_enabled(widget, on_itself[i], one);
  if (gtk_widget_get_mapped(widget))
    dama_collection_set_in_view(widget, dama_collection_bar_get(self));
}

void dama_collection_bar_set_selecting(DamaCollectionBar *self, bool selecting) {
  self->selecting = selecting;
  update(self);
}

static void show(DamaCollectionBar *self, const DamaCollection *collection) {
  const int64_t before = self->shown.id;
  self->shown = *collection;
  if (before != collection->id)
    gtk_toggle_button_set_active(self->table, FALSE);
  update(self);
  if (before != collection->id)
    g_signal_emit(self, signals[CHOSEN], 0);
}

static void on_read(GObject *library, GAsyncResult *result, void *data) {
  GArray *collections = dama_library_array_finish(DAMA_LIBRARY(library), result, NULL);
  if (!collections)
    return;
  DamaCollectionBar *self = data;
  g_array_unref(self->collections);
  self->collections = collections;
  const int64_t wanted = self->shown.id ? self->shown.id : self->missed;
  const DamaCollection *found = dama_collection_with_id(collections, wanted);
  self->missed = found ? 0 : wanted;
  show(self, found ? found : &(DamaCollection){0});
}

static void read_again(DamaCollectionBar *self) {
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    dama_library_collections_async(self->services->library, NULL,
                                   dama_cancellable_renew(&self->asking), on_read, self);
}

/* The list to choose from */

static void add_row(DamaCollectionBar *self, const DamaCollection *collection) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
  const bool shown = collection->id == self->shown.id;
  gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name(shown ? "object-select-symbolic"
                                                                  : icon_of(collection)));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", name_of(collection), "halign",
                                            GTK_ALIGN_START, "hexpand", TRUE, "ellipsize",
                                            PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 24, NULL));
  g_autofree char *count = collection->id ? g_strdup_printf("%u", collection->games) : NULL;
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", count, "css-classes",
                                            (const char *[]){"dim-label", "numeric", NULL}, NULL));
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autofree char *games = collection->id ? dama_games_text(collection->games) : NULL;
  g_autofree char *spoken = g_strjoin(". ", name_of(collection), games, NULL);
  dama_set_accessible_name(row, spoken);
  g_object_set_data_full(G_OBJECT(row), COLLECTION_KEY, g_memdup2(collection, sizeof *collection),
                         g_free);
  gtk_list_box_append(self->rows, row);
}

static void fill_rows(GtkMenuButton *chooser, void *data) {
  DamaCollectionBar *self = data;
  dama_list_box_truncate(self->rows, 0);
  add_row(self, &(DamaCollection){0});
  for (uint32_t i = 0; i < self->collections->len; i++)
    add_row(self, &g_array_index(self->collections, DamaCollection, i));
}

static void on_row_activated(DamaCollectionBar *self, GObject *row) {
  gtk_popover_popdown(self->popover);
  self->missed = 0;
  show(self, g_object_get_data(row, COLLECTION_KEY));
}

/* Commands */

static bool judge_new_name(const char *name, char **note, void *self) {
  return dama_collection_name_is_free(DAMA_COLLECTION_BAR(self)->collections, 0, name, note);
}

static bool judge_other_name(const char *name, char **note, void *data) {
  const DamaCollectionBar *self = data;
  return dama_collection_name_is_free(self->collections, self->shown.id, name, note);
}

static void create(GtkWidget *window, const char *name, void *data) {
  DamaCollectionBar *self = data;
  const DamaCollection collection = dama_collection_make(name);
  dama_collection_change(window, self->services->library, DAMA_COLLECTION_ADD, &collection, NULL);
  show(self, &collection);
  read_again(self);
}

static void give_name(GtkWidget *window, const char *name, void *data) {
  const DamaCollectionBar *self = data;
  DamaCollection collection = dama_collection_make(name);
  collection.id = self->shown.id;
  dama_collection_change(window, self->services->library, DAMA_COLLECTION_RENAME, &collection,
                         NULL);
}

static void on_name_action(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaCollectionBar *self = DAMA_COLLECTION_BAR(widget);
  const DamaNameQuestion fresh = {_("New Collection"), _("Name"), _("C_reate"), "",
                                  judge_new_name,      create};
  const DamaNameQuestion other = {_("Rename Collection"), _("Name"),        _("_Rename"),
                                  self->shown.name,       judge_other_name, give_name};
  gtk_popover_popdown(self->popover);
  dama_name_dialog_present(GTK_WIDGET(gtk_widget_get_root(widget)),
                           g_str_equal(action, "collection.new") ? &fresh : &other,
                           g_object_ref(self), g_object_unref);
}

static void on_delete(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaCollectionBar *self = DAMA_COLLECTION_BAR(widget);
  dama_collection_change(widget, self->services->library, DAMA_COLLECTION_DELETE, &self->shown,
                         NULL);
}

static void on_rename_player(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaCollectionBar *self = DAMA_COLLECTION_BAR(widget);
  dama_players_dialog_present(widget, self->services->library, dama_collection_bar_get(self));
}

typedef struct {
  DamaCollectionBar *bar; /* a reference */
  const char *action;
} Errand;

static void on_members(GObject *library, GAsyncResult *result, void *data) {
  g_autofree Errand *errand = data;
  g_autoptr(DamaCollectionBar) self = errand->bar;
  GtkWidget *widget = GTK_WIDGET(self);
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) ids = dama_library_array_finish(DAMA_LIBRARY(library), result, &error);
  if (dama_report_failure(widget, _("Could Not Read the Library"), error) ||
      !gtk_widget_get_realized(widget))
    return;
  if (g_str_equal(errand->action, "collection.review"))
    dama_games_review(self->services, ids);
  else if (g_str_equal(errand->action, "collection.print"))
    dama_games_print(widget, ids);
  else
    dama_games_export_as(widget, self->services, ids, self->shown.name);
}

static void on_games_action(GtkWidget *widget, const char *action, GVariant *parameter) {
  DamaCollectionBar *self = DAMA_COLLECTION_BAR(widget);
  const Errand errand = {g_object_ref(self), g_intern_string(action)};
  dama_library_members_async(self->services->library, self->shown.id, NULL, on_members,
                             g_memdup2(&errand, sizeof errand));
}

/* Building */

GtkWidget *dama_collection_bar_new(const DamaServices *services) {
  DamaCollectionBar *self = g_object_new(DAMA_TYPE_COLLECTION_BAR, NULL);
  self->services = services;
  g_signal_connect_object(services->library, "changed", G_CALLBACK(read_again), self,
                          G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}

static void dama_collection_bar_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(dama_collection_bar_parent_class)->map(widget);
  update(DAMA_COLLECTION_BAR(widget));
  read_again(DAMA_COLLECTION_BAR(widget));
}

static void dama_collection_bar_unmap(GtkWidget *widget) {
  dama_cancellable_clear(&DAMA_COLLECTION_BAR(widget)->asking);
  dama_collection_set_in_view(widget, NULL);
  GTK_WIDGET_CLASS(dama_collection_bar_parent_class)->unmap(widget);
}

static void dama_collection_bar_finalize(GObject *object) {
  g_array_unref(DAMA_COLLECTION_BAR(object)->collections);
  G_OBJECT_CLASS(dama_collection_bar_parent_class)->finalize(object);
}

static void dama_collection_bar_class_init(DamaCollectionBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = dama_collection_bar_finalize;
  widget_class->map = dama_collection_bar_map;
  widget_class->unmap = dama_collection_bar_unmap;
  signals[CHOSEN] = dama_signal_new(class, "chosen", G_TYPE_NONE);
  gtk_widget_class_install_action(widget_class, "collection.new", NULL, on_name_action);
  gtk_widget_class_install_action(widget_class, "collection.rename", NULL, on_name_action);
  gtk_widget_class_install_action(widget_class, "collection.delete", NULL, on_delete);
  gtk_widget_class_install_action(widget_class, "collection.review", NULL, on_games_action);
  gtk_widget_class_install_action(widget_class, "collection.export", NULL, on_games_action);
  gtk_widget_class_install_action(widget_class, "collection.print", NULL, on_games_action);
  gtk_widget_class_install_action(widget_class, "collection.rename-player", NULL, on_rename_player);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/collection-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, commands);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, chooser);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, icon);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, name);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, popover);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, rows);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, table);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, menu);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, collect);
  gtk_widget_class_bind_template_child(widget_class, DamaCollectionBar, uncollect);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void dama_collection_bar_init(DamaCollectionBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->collections = g_array_new(FALSE, FALSE, sizeof(DamaCollection));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->chooser), fill_rows, self, NULL);
  dama_menu_button_set_later(self->menu, self->commands);
}
