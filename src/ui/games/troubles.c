#include "ui/games/troubles.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"
#include "ui/games/backups.h"
#include "ui/games/game-commands.h"

#define QUITTING_KEY "dama-quitting"

static void on_exported(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  g_autoptr(GError) error = NULL;
  dama_library_export_unsaved_finish(DAMA_LIBRARY(library), result, &error);
  if (!dama_report_failure(window, _("Could Not Export"), error))
    gtk_window_destroy(GTK_WINDOW(window));
}

static void on_file_chosen(GtkWidget *window, GListModel *files, void *library) {
  g_autofree char *path = dama_chosen_path(window, files);
  if (path)
    dama_library_export_unsaved_async(library, path, NULL, on_exported, g_object_ref(window));
}

static gboolean destroy(void *window) {
  gtk_window_destroy(window);
  return G_SOURCE_REMOVE;
}

static void on_answered(GtkWidget *window, const char *response, void *library) {
  g_object_set_data(G_OBJECT(window), QUITTING_KEY, NULL);
  g_autofree char *name = g_strconcat(_("Games"), ".pdn", NULL);
  const DamaFileOptions options = {_("Export"), _("PDN Files"), {"pdn"}, name};
  if (g_str_equal(response, "save"))
    dama_choose_file_to_save(window, &options, on_file_chosen, library, NULL);
  else if (g_str_equal(response, "quit")) /* once the dialog has closed */
    g_idle_add_full(G_PRIORITY_DEFAULT, destroy, g_object_ref(window), g_object_unref);
}

static void on_secured(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  g_autoptr(GError) error = NULL;
  if (dama_library_secure_finish(DAMA_LIBRARY(library), result, &error) ||
      !gtk_widget_get_realized(window)) {
    gtk_window_destroy(GTK_WINDOW(window));
    return;
  }
  /* Translators: %s is a cause, such as "The disk is full". */
  g_autofree char *body =
      g_strdup_printf(_("%s. Your latest moves will be lost, unless you save them in a file "
                        "elsewhere, which you can import later."),
                      error->message);
  const DamaAlert alert = {
      _("Games Are Not Saved"), body,
      .responses = {{"cancel", _("_Cancel")},
                    {"quit", _("_Quit Without Saving"), ADW_RESPONSE_DESTRUCTIVE},
                    {"save", _("_Save Elsewhere…"), ADW_RESPONSE_SUGGESTED}}};
  dama_alert_present(window, &alert, on_answered, library, NULL);
}

void dama_quit_when_safe(GtkWindow *window, DamaLibrary *library) {
  if (g_object_get_data(G_OBJECT(window), QUITTING_KEY))
    return;
  g_object_set_data(G_OBJECT(window), QUITTING_KEY, library);
  dama_library_secure_async(library, NULL, on_secured, g_object_ref(window));
}

static gboolean on_close_request(GtkWindow *window, DamaLibrary *library) {
  dama_quit_when_safe(window, library);
  return TRUE;
}

/* Too long for a toast on a narrow window, and too grave to pass unseen. */
static void on_notice(GtkWidget *window, const char *text) {
  if (gtk_widget_get_realized(window))
    dama_alert_present(window, &(DamaAlert){_("Library"), text}, NULL, NULL, NULL);
}

void dama_troubles_watch(GtkWindow *window, DamaLibrary *library) {
  g_signal_connect_after(window, "close-request", G_CALLBACK(on_close_request), library);
  g_signal_connect_object(library, "damaged", G_CALLBACK(dama_damage_present), window,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(library, "lost", G_CALLBACK(dama_loss_present), window,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(library, "notice", G_CALLBACK(on_notice), window, G_CONNECT_SWAPPED);
  dama_library_watch(library);
}
