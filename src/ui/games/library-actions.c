#include "ui/games/library-actions.h"

#include "base/i18n.h"
#include "record/position-text.h"
#include "ui/board/diagram.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/games/backups.h"
#include "ui/games/game-commands.h"
#include "ui/games/import-view.h"

#define SERVICES_KEY "dama-library-services"

enum { IMAGE_SIZE = 1024 };

static const DamaServices *services_of(void *window) {
  return g_object_get_data(window, SERVICES_KEY);
}

static const DamaPosition *shown_position(void *window) {
  return &dama_session_get_shown(services_of(window)->session)->position;
}

void dama_library_import_files(GtkApplicationWindow *window, GFile *const *files, size_t count) {
  const DamaServices *services = services_of(window);
  if (count > 0)
    dama_import_show(GTK_WIDGET(window), services,
                     dama_import_files(services->library, files, count));
}

static void on_import_chosen(GtkWidget *window, GListModel *chosen, void *data) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
  for (uint32_t i = 0; i < g_list_model_get_n_items(chosen); i++)
    g_ptr_array_add(files, g_list_model_get_item(chosen, i));
  dama_library_import_files(GTK_APPLICATION_WINDOW(window), (GFile **)files->pdata, files->len);
}

static void on_import(GSimpleAction *action, GVariant *parameter, void *window) {
  const DamaFileOptions options = {
      _("Import Games"), _("PDN Files"), {"pdn", "txt"}, .multiple = TRUE};
  dama_choose_files_to_open(window, &options, on_import_chosen, NULL, NULL);
}

static bool looks_like_fen(const char *text) {
  return g_regex_match_simple("^\\s*[WBwb]\\s*:", text, 0, 0);
}

static void take_text(GtkWidget *window, const char *text) {
  const DamaServices *services = services_of(window);
  g_autoptr(GError) error = NULL;
  DamaPosition position;
  if (dama_position_read(text, shown_position(window)->rules, &position, &error))
    dama_session_open_position(services->session, &position);
  else if (looks_like_fen(text))
    dama_toast(window, error->message);
  else
    dama_import_show(window, services, dama_import_text(services->library, text));
}

/* What was pasted or dropped: files, a position or games. */
static bool take_value(GtkWidget *window, const GValue *value) {
  if (G_VALUE_HOLDS(value, GDK_TYPE_FILE_LIST)) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (const GSList *link = g_value_get_boxed(value); link; link = link->next)
      g_ptr_array_add(files, link->data);
    dama_library_import_files(GTK_APPLICATION_WINDOW(window), (GFile **)files->pdata, files->len);
    return files->len > 0;
  }
  const char *text = g_value_get_string(value);
  if (!text || !*text)
    return false;
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  take_text(window, valid);
  return true;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (gtk_widget_get_realized(window) && (!value || !take_value(window, value)))
    dama_toast(window, _("The clipboard holds no game or position"));
}

static void on_paste(GSimpleAction *action, GVariant *parameter, void *window) {
  GdkClipboard *clipboard = gtk_widget_get_clipboard(window);
  const bool files =
      gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), GDK_TYPE_FILE_LIST);
  gdk_clipboard_read_value_async(clipboard, files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                 G_PRIORITY_DEFAULT, NULL, on_pasted, g_object_ref(window));
}

static gboolean on_drop(GtkWidget *window, const GValue *value) {
  return take_value(window, value);
}

/* Text dragged within the window, as out of a comment, is no import. */
static gboolean on_accept(GtkDropTarget *target, GdkDrop *drop) {
  return !gdk_drop_get_drag(drop) &&
         gdk_content_formats_match_gtype(gtk_drop_target_get_formats(target),
                                         gdk_drop_get_formats(drop)) != G_TYPE_INVALID;
}

static void on_export_all(GSimpleAction *action, GVariant *parameter, void *window) {
  dama_games_export(window, services_of(window), NULL);
}

static void on_backup(GSimpleAction *action, GVariant *parameter, void *window) {
  dama_backup_ask(window, services_of(window)->library);
}

static void on_restore(GSimpleAction *action, GVariant *parameter, void *window) {
  dama_restore_ask(window, services_of(window)->library);
}

static void on_copy_game(GSimpleAction *action, GVariant *parameter, void *window) {
  dama_copy_record(window, dama_session_get_record(services_of(window)->session));
}

static void on_copy_position(GSimpleAction *action, GVariant *parameter, void *window) {
  char fen[DAMA_FEN_SIZE];
  gdk_clipboard_set_text(gtk_widget_get_clipboard(window),
                         dama_fen_format(shown_position(window), fen));
  dama_toast(window, _("Position copied"));
}

static void on_image_saved(GObject *file, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  g_autoptr(GError) error = NULL;
  g_file_replace_contents_finish(G_FILE(file), result, NULL, &error);
  if (!dama_report_failure(window, _("Could Not Save the Image"), error))
    dama_toast(window, _("Image saved"));
}

static void on_image_chosen(GtkWidget *window, GListModel *files, void *png) {
  g_autoptr(GFile) file = g_list_model_get_item(files, 0);
  g_file_replace_contents_bytes_async(file, png, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                      on_image_saved, g_object_ref(window));
}

static void on_save_image(GSimpleAction *action, GVariant *parameter, void *window) {
  const DamaServices *services = services_of(window);
  /* Drawn now: the computer may move while the file is being chosen. */
  const DamaSide bottom = dama_board_model_get_bottom(dama_session_get_board(services->session));
  GBytes *png = dama_diagram_png(shown_position(window), bottom, services->settings, IMAGE_SIZE);
  g_autofree char *name = g_strconcat(_("Board"), ".png", NULL);
  const DamaFileOptions options = {_("Save Board as Image"), _("PNG Images"), {"png"}, name};
  dama_choose_file_to_save(window, &options, on_image_chosen, png, (GDestroyNotify)g_bytes_unref);
}

void dama_library_actions_install(GtkApplicationWindow *window, const DamaServices *services) {
  static const GActionEntry actions[] = {
      {"import", on_import},
      {"paste", on_paste},
      {"export-all", on_export_all},
      {"backup", on_backup},
      {"restore", on_restore},
      {"copy-game", on_copy_game},
      {"copy-position", on_copy_position},
      {"save-image", on_save_image},
  };
  g_object_set_data(G_OBJECT(window), SERVICES_KEY, (void *)services);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);

  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
  GType types[] = {GDK_TYPE_FILE_LIST, G_TYPE_STRING};
  gtk_drop_target_set_gtypes(target, types, G_N_ELEMENTS(types));
  g_signal_connect(target, "accept", G_CALLBACK(on_accept), NULL);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));

  g_signal_connect_object(services->library, "damaged", G_CALLBACK(dama_damage_present), window,
                          G_CONNECT_SWAPPED);
  dama_library_watch(services->library);
}
