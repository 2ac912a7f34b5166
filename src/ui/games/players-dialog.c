#include "ui/games/players-dialog.h"

#include "base/i18n.h"
#include "session/library/questions.h"
#include "ui/common/figures.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/games/collection-commands.h"
#include "ui/games/game-text.h"
#include "ui/games/renaming-view.h"

#define INDEX_KEY "dama-player-index"

enum { MAX_ROWS = 60 };

#define DAMA_TYPE_PLAYERS_FORM (dama_players_form_get_type())
G_DECLARE_FINAL_TYPE(DamaPlayersForm, dama_players_form, DAMA, PLAYERS_FORM, AdwBin)

struct _DamaPlayersForm {
  AdwBin parent;
  GtkWidget *window;
  DamaLibrary *library;
  DamaCollection collection;
  GCancellable *asking;
  GArray *players; /* of DamaPlayerName; NULL until they are read */

  GtkEditable *search;
  GtkLabel *scope;
  GtkListBox *rows;
  GtkLabel *rest;
};

G_DEFINE_FINAL_TYPE(DamaPlayersForm, dama_players_form, ADW_TYPE_BIN)

static GtkWidget *row_new(const DamaPlayerName *player, uint32_t index) {
  g_autofree char *name = dama_one_line(player->name);
  g_autofree char *title = g_markup_escape_text(name, -1);
  g_autofree char *games = dama_games_text(player->games);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 2, "subtitle",
                                games, "activatable", TRUE, NULL);
  adw_action_row_add_suffix(
      ADW_ACTION_ROW(row), g_object_new(GTK_TYPE_IMAGE, "icon-name", "document-edit-symbolic",
                                        "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  g_object_set_data(G_OBJECT(row), INDEX_KEY, GUINT_TO_POINTER(index));
  return row;
}

static void fill(DamaPlayersForm *self) {
  if (!self->players)
    return;
  dama_list_box_truncate(self->rows, 0);
  g_autofree char *wanted = dama_name_key(gtk_editable_get_text(self->search));
  uint32_t found = 0;
  for (uint32_t i = 0; i < self->players->len; i++) {
    const DamaPlayerName *player = &g_array_index(self->players, DamaPlayerName, i);
    if (strstr(player->key, wanted) && found++ < MAX_ROWS)
      gtk_list_box_append(self->rows, row_new(player, i));
  }
  const uint32_t rest = found - MIN(found, MAX_ROWS);
  g_autofree char *more = g_strdup_printf(ngettext("And %u more", "And %u more", rest), rest);
  gtk_label_set_text(self->rest, found ? more : _("No players found"));
  gtk_widget_set_visible(GTK_WIDGET(self->rest), found == 0 || rest > 0);
  gtk_widget_set_visible(GTK_WIDGET(self->rows), found > 0);
}

static void on_row_activated(DamaPlayersForm *self, GtkListBoxRow *row) {
  g_autoptr(DamaPlayersForm) held = g_object_ref(self);
  const uint32_t index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(row), INDEX_KEY));
  dama_dialog_close(GTK_WIDGET(held));
  dama_renaming_ask(held->window, held->library, &held->collection, held->players, index);
}

static void on_search_activated(DamaPlayersForm *self) {
  fill(self);
  GtkListBoxRow *first = gtk_list_box_get_row_at_index(self->rows, 0);
  if (first && gtk_list_box_get_row_at_index(self->rows, 1))
    gtk_widget_grab_focus(GTK_WIDGET(first));
  else if (first)
    on_row_activated(self, first);
}

static void on_read(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GError) error = NULL;
  GArray *players = dama_library_array_finish(DAMA_LIBRARY(library), result, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  DamaPlayersForm *self = data;
  self->players = players;
  if (error)
    gtk_label_set_text(self->rest, error->message);
  fill(self);
}

static void dama_players_form_dispose(GObject *object) {
  dama_cancellable_clear(&DAMA_PLAYERS_FORM(object)->asking);
  g_clear_pointer(&DAMA_PLAYERS_FORM(object)->players, g_array_unref);
  G_OBJECT_CLASS(dama_players_form_parent_class)->dispose(object);
}

static void dama_players_form_class_init(DamaPlayersFormClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dama_players_form_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/players-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaPlayersForm, search);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayersForm, scope);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayersForm, rows);
  gtk_widget_class_bind_template_child(widget_class, DamaPlayersForm, rest);
  gtk_widget_class_bind_template_callback(widget_class, fill);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback(widget_class, dama_dialog_close);
}

static void dama_players_form_init(DamaPlayersForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void dama_players_dialog_present(GtkWidget *widget, DamaLibrary *library,
                                 const DamaCollection *collection) {
  DamaPlayersForm *self = g_object_new(DAMA_TYPE_PLAYERS_FORM, NULL);
  self->window = GTK_WIDGET(gtk_widget_get_root(widget));
  self->library = library;
  if (collection) {
    self->collection = *collection;
    g_autofree char *scope = dama_text_with_name(_("The players in “%s”"), collection->name);
    gtk_label_set_text(self->scope, scope);
  }
  dama_library_players_async(library, self->collection.id, dama_cancellable_renew(&self->asking),
                             on_read, self);
  const DamaDialogOptions options = {_("Rename a Player"), .width = 440, .height = 520,
                                     .focus = GTK_WIDGET(self->search)};
  dama_dialog_present(self->window, GTK_WIDGET(self), &options);
}
