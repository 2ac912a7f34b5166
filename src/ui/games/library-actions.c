#include "ui/games/library-actions.h"

#include "base/i18n.h"
#include "net/visit-link.h"
#include "record/position-text.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/games/backups.h"
#include "ui/games/collection-commands.h"
#include "ui/games/collections-dialog.h"
#include "ui/games/game-commands.h"
#include "ui/games/import-view.h"

/* What is brought to a collection goes into it. Takes `import`. */
static void import_here(GtkWidget *window, const DamaServices *services, DamaImport *import) {
  const DamaCollection *collection = dama_collection_in_view(window);
  dama_import_set_collection(import, collection ? collection->id : 0);
  dama_import_show(window, services, import);
}

static void import_files(const DamaLibraryActions *self, GPtrArray *files) {
  if (files->len > 0)
    import_here(self->window, self->services,
                dama_import_files(self->services->library, (GFile **)files->pdata, files->len));
}

void dama_library_import_files(GtkWidget *window, const DamaServices *services, GFile *const *files,
                               size_t count) {
  if (count > 0)
    dama_import_show(window, services, dama_import_files(services->library, files, count));
}

static void on_import_chosen(GtkWidget *window, GListModel *chosen, void *self) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
  for (uint32_t i = 0; i < g_list_model_get_n_items(chosen); i++)
    g_ptr_array_add(files, g_list_model_get_item(chosen, i));
  import_files(self, files);
}

static void on_import(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaLibraryActions *self = data;
  const DamaFileOptions options = {
      _("Import Games"), _("PDN Files"), {"pdn", "txt"}, .multiple = TRUE};
  dama_choose_files_to_open(self->window, &options, on_import_chosen, data, NULL);
}

static bool looks_like_fen(const char *text) {
  return g_regex_match_simple("^\\s*[WBwb]\\s*:", text, 0, 0);
}

static void take_text(GtkWidget *window, const DamaServices *services, const char *text) {
  const DamaNode *shown = dama_desk_get_shown(dama_session_get_front(services->session));
  g_autoptr(GError) error = NULL;
  DamaPosition position;
  if (dama_link_is_meant(text))
    g_action_group_activate_action(G_ACTION_GROUP(window), "join-link", g_variant_new_string(text));
  else if (dama_position_read(text, shown->position.rules, &position, &error))
    dama_session_open_position(services->session, &position);
  else if (looks_like_fen(text))
    dama_toast(window, error->message);
  else
    import_here(window, services, dama_import_text(services->library, text));
}

/* What was pasted or dropped: files, a link, a position or games. */
static bool take_value(const DamaLibraryActions *self, const GValue *value) {
  if (G_VALUE_HOLDS(value, GDK_TYPE_FILE_LIST)) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (const GSList *link = g_value_get_boxed(value); link; link = link->next)
      g_ptr_array_add(files, link->data);
    import_files(self, files);
    return files->len > 0;
  }
  const char *text = g_value_get_string(value);
  if (!text || !*text)
    return false;
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  take_text(self->window, self->services, valid);
  return true;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, void *data) {
  const DamaLibraryActions *self = data;
  g_autoptr(GtkWidget) window = self->window; /* held for the call */
  const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (gtk_widget_get_realized(window) && (!value || !take_value(self, value)))
    dama_toast(window, _("The clipboard holds no game or position"));
}

static void on_paste(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaLibraryActions *self = data;
  GdkClipboard *clipboard = gtk_widget_get_clipboard(g_object_ref(self->window));
  const bool files =
      gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), GDK_TYPE_FILE_LIST);
  gdk_clipboard_read_value_async(clipboard, files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                 G_PRIORITY_DEFAULT, NULL, on_pasted, data);
}

static gboolean on_drop(const DamaLibraryActions *self, const GValue *value) {
  return take_value(self, value);
}

/* Text dragged within the window, as out of a comment, is no import. */
static gboolean on_accept(GtkDropTarget *target, GdkDrop *drop) {
  return !gdk_drop_get_drag(drop) &&
         gdk_content_formats_match_gtype(gtk_drop_target_get_formats(target),
                                         gdk_drop_get_formats(drop)) != G_TYPE_INVALID;
}

static void on_export_all(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaLibraryActions *self = data;
  dama_games_export(self->window, self->services, NULL);
}

static void on_export_review(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaLibraryActions *self = data;
  DamaDesk *desk = dama_session_get_front(self->services->session);
  if (dama_guide_is_whole(dama_desk_get_guide(desk)))
    dama_games_export_review(self->window, self->services,
                             dama_game_ref_id(dama_game_get_ref(dama_desk_get_game(desk))));
  else
    dama_toast(self->window, _("Review the game first"));
}

/* By now the game has its id, if it is stored at all. */
static void on_synced_to_collect(GObject *library, GAsyncResult *result, void *data) {
  const DamaLibraryActions *self = data;
  g_autoptr(GtkWidget) window = self->window; /* held for the call */
  g_autoptr(GError) error = NULL;
  dama_library_sync_finish(DAMA_LIBRARY(library), result, &error);
  if (dama_report_failure(window, _("Could Not Change the Library"), error) ||
      !gtk_widget_get_realized(window))
    return;
  DamaGame *game = dama_desk_get_game(dama_session_get_front(self->services->session));
  const int64_t id = dama_game_ref_id(dama_game_get_ref(game));
  g_autoptr(GArray) ids = dama_single_id(id);
  if (id)
    dama_collections_dialog_present(window, DAMA_LIBRARY(library), ids);
  else
    dama_toast(window, _("This game is not in the library yet"));
}

static void on_collect(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaLibraryActions *self = data;
  g_object_ref(self->window);
  dama_library_sync_async(self->services->library, NULL, on_synced_to_collect, data);
}

static void on_backup(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaLibraryActions *self = data;
  dama_backup_ask(self->window, self->services->library);
}

static void on_restore(GSimpleAction *action, GVariant *parameter, void *data) {
  const DamaLibraryActions *self = data;
  dama_restore_ask(self->window, self->services->library);
}

void dama_library_actions_install(DamaLibraryActions *self) {
  static const GActionEntry actions[] = {
      {"import", on_import},
      {"paste", on_paste},
      {"export-all", on_export_all},
      {"export-review", on_export_review},
      {"backup", on_backup},
      {"restore", on_restore},
      {"add-to-collection", on_collect},
  };
  GtkWidget *window = self->window;
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);

  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
  GType types[] = {GDK_TYPE_FILE_LIST, G_TYPE_STRING};
  gtk_drop_target_set_gtypes(target, types, G_N_ELEMENTS(types));
  g_signal_connect(target, "accept", G_CALLBACK(on_accept), NULL);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(window, GTK_EVENT_CONTROLLER(target));
}
