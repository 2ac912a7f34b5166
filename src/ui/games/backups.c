#include "ui/games/backups.h"

#include "base/i18n.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/games/game-commands.h"

typedef struct {
  DamaLibrary *library;
  char *path;
} Restore;

static void restore_free(void *data) {
  Restore *restore = data;
  g_free(restore->path);
  g_free(restore);
}

static void on_backed_up(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GObject) window = data;
  g_autoptr(GError) error = NULL;
  dama_library_back_up_finish(DAMA_LIBRARY(library), result, &error);
  if (!dama_report_failure(GTK_WIDGET(window), _("Could Not Back Up"), error))
    dama_toast(GTK_WIDGET(window), _("Library backed up"));
}

static void on_backup_chosen(GtkWidget *window, GListModel *files, void *library) {
  g_autofree char *path = dama_chosen_path(window, files);
  if (path)
    dama_library_back_up_async(library, path, NULL, on_backed_up, g_object_ref(window));
}

void dama_backup_ask(GtkWidget *window, DamaLibrary *library) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *name = g_date_time_format(now, "dama-%Y-%m-%d.db");
  const DamaFileOptions options = {_("Back Up Library"), _("Dama Libraries"), {"db"}, name};
  dama_choose_file_to_save(window, &options, on_backup_chosen, library, NULL);
}

static void on_restored(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GObject) window = data;
  g_autoptr(GError) error = NULL;
  dama_library_restore_finish(DAMA_LIBRARY(library), result, &error);
  if (!dama_report_failure(GTK_WIDGET(window), _("Could Not Restore"), error))
    dama_toast(GTK_WIDGET(window), _("Library restored"));
}

static void on_restore_answered(GtkWidget *window, const char *response, void *data) {
  const Restore *restore = data;
  if (g_str_equal(response, "restore"))
    dama_library_restore_async(restore->library, restore->path, NULL, on_restored,
                               g_object_ref(window));
}

static void offer(GtkWidget *window, const DamaAlert *alert, DamaLibrary *library,
                  const char *path) {
  const Restore restore = {library, g_strdup(path)};
  dama_alert_present(window, alert, on_restore_answered, g_memdup2(&restore, sizeof restore),
                     restore_free);
}

static void on_restore_chosen(GtkWidget *window, GListModel *files, void *library) {
  g_autofree char *path = dama_chosen_path(window, files);
  if (!path)
    return;
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *body = g_strdup_printf(
      _("The games and progress in “%s” will replace those here. A copy of the present library is "
        "kept with the automatic backups."),
      name);
  const DamaAlert alert = {_("Restore Library?"), body,
                           .responses = {{"cancel", _("_Cancel")},
                                         {"restore", _("_Restore"), ADW_RESPONSE_DESTRUCTIVE}}};
  offer(window, &alert, library, path);
}

void dama_restore_ask(GtkWidget *window, DamaLibrary *library) {
  const DamaFileOptions options = {_("Restore Library"), _("Dama Libraries"), {"db"}};
  dama_choose_files_to_open(window, &options, on_restore_chosen, library, NULL);
}

/* In a sentence that runs from the right, a path would lose its first slash to the end. */
static char *path_text(const char *path) {
  g_autofree char *name = g_filename_display_name(path);
  return dama_isolate(name);
}

static void offer_last_backup(GtkWidget *window, const char *heading, const char *facts,
                              const char *backup, DamaLibrary *library) {
  g_autofree char *name = backup ? path_text(backup) : NULL;
  g_autofree char *advice =
      backup ? g_strdup_printf(
                   _("You can restore the last automatic backup, now or later. It is kept as %s."),
                   name)
             : g_strdup(_("There is no automatic backup yet."));
  g_autofree char *body = g_strconcat(facts, "\n\n", advice, NULL);
  DamaAlert alert = {heading, body, .responses = {{"close", _("_Close")}}};
  if (backup)
    alert.responses[1] = (DamaResponse){"restore", _("_Restore"), ADW_RESPONSE_SUGGESTED};
  if (gtk_widget_get_realized(window))
    offer(window, &alert, library, backup);
}

void dama_damage_present(GtkWidget *window, const char *aside, const char *backup,
                         DamaLibrary *library) {
  g_autofree char *name = path_text(aside);
  g_autofree char *kept =
      g_strdup_printf(_("A new library was begun. The damaged one is kept as %s."), name);
  offer_last_backup(window, _("The Library Is Damaged"), kept, backup, library);
}

void dama_loss_present(GtkWidget *window, const char *backup, DamaLibrary *library) {
  offer_last_backup(window, _("Games Are Missing"),
                    _("The library was removed, emptied or replaced from outside Dama."), backup,
                    library);
}
