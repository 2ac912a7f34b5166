#include "ui/games/game-commands.h"

#include "base/i18n.h"
#include "record/export-names.h"
#include "record/pdn.h"
#include "session/review/export.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"

#define DELETION_KEY "dama-deletion"

/* Games that wait for an answer from the user. */
typedef struct {
  GtkWidget *window;
  DamaLibrary *library;
  GArray *ids;
} Pending;

static Pending *pending_new(GtkWidget *widget, const DamaServices *services, const GArray *ids) {
  Pending *pending = g_new0(Pending, 1);
  pending->window = GTK_WIDGET(gtk_widget_get_root(widget));
  pending->library = services->library;
  pending->ids = ids ? g_array_copy((GArray *)ids) : NULL;
  return pending;
}

static void pending_free(void *data) {
  Pending *pending = data;
  g_clear_pointer(&pending->ids, g_array_unref);
  g_free(pending);
}

GArray *dama_single_id(int64_t id) {
  return g_array_append_val(g_array_new(FALSE, FALSE, sizeof id), id);
}

bool dama_report_failure(GtkWidget *widget, const char *heading, const GError *error) {
  if (error && gtk_widget_get_realized(widget))
    dama_alert_present(widget, &(DamaAlert){heading, error->message}, NULL, NULL, NULL);
  return error != NULL;
}

char *dama_chosen_path(GtkWidget *widget, GListModel *files) {
  g_autoptr(GFile) file = g_list_model_get_item(files, 0);
  char *path = g_file_get_path(file);
  if (!path)
    dama_toast(widget, _("Choose a folder on this computer"));
  return path;
}

void dama_games_open(const DamaServices *services, int64_t id) {
  g_autoptr(DamaGameRef) ref = dama_library_game_ref(services->library, id);
  dama_session_open(services->session, ref);
}

void dama_games_review(const DamaServices *services, const GArray *ids) {
  for (uint32_t i = 0; i < ids->len; i++) {
    g_autoptr(DamaGameRef) ref =
        dama_library_game_ref(services->library, g_array_index(ids, int64_t, i));
    dama_reviewer_enqueue(services->reviewer, ref);
  }
}

void dama_games_print(GtkWidget *widget, const GArray *ids) {
  gtk_widget_activate_action_variant(
      widget, "win.print-games",
      g_variant_new_fixed_array(G_VARIANT_TYPE_INT64, ids->data, ids->len, sizeof(int64_t)));
}

void dama_copy_record(GtkWidget *widget, const DamaRecord *record) {
  g_autoptr(DamaRecord) named = dama_record_copy(record);
  dama_record_add_export_names(named);
  g_autofree char *text = dama_pdn_format(named);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text);
  dama_toast(widget, _("Game copied"));
}

static void on_loaded_for_copy(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaRecord) record =
      dama_library_load_finish(DAMA_LIBRARY(library), result, NULL, &error);
  if (!dama_report_failure(window, _("Could Not Read the Library"), error) &&
      gtk_widget_get_realized(window))
    dama_copy_record(window, record);
}

void dama_games_copy(GtkWidget *widget, const DamaServices *services, int64_t id) {
  g_autoptr(DamaGameRef) ref = dama_library_game_ref(services->library, id);
  dama_library_load_async(services->library, ref, NULL, on_loaded_for_copy,
                          g_object_ref(gtk_widget_get_root(widget)));
}

static void on_exported(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GObject) window = data;
  g_autoptr(GError) error = NULL;
  dama_library_export_finish(DAMA_LIBRARY(library), result, &error);
  if (!dama_report_failure(GTK_WIDGET(window), _("Could Not Export"), error))
    dama_toast(GTK_WIDGET(window), _("Export finished"));
}

static void on_export_chosen(GtkWidget *window, GListModel *files, void *data) {
  const Pending *pending = data;
  g_autofree char *path = dama_chosen_path(window, files);
  if (path)
    dama_library_export_async(pending->library, pending->ids, path, NULL, on_exported,
                              g_object_ref(window));
}

void dama_games_export(GtkWidget *widget, const DamaServices *services, const GArray *ids) {
  dama_games_export_as(widget, services, ids, ids && ids->len == 1 ? _("Game") : _("Games"));
}

void dama_games_export_as(GtkWidget *widget, const DamaServices *services, const GArray *ids,
                          const char *stem) {
  Pending *pending = pending_new(widget, services, ids);
  g_autofree char *name = g_strdelimit(g_strconcat(stem, ".pdn", NULL), "/", '-');
  const DamaFileOptions options = {_("Export"), _("PDN Files"), {"pdn"}, name};
  dama_choose_file_to_save(pending->window, &options, on_export_chosen, pending, pending_free);
}

static void on_review_exported(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  g_autoptr(GError) error = NULL;
  uint32_t reviewed = 0;
  dama_export_reviewed_finish(DAMA_LIBRARY(library), result, &reviewed, &error);
  if (!dama_report_failure(window, _("Could Not Export"), error))
    dama_toast(window, reviewed > 0 ? _("Export finished")
                                    : _("Exported without a review: the game has none yet"));
}

static void on_review_export_chosen(GtkWidget *window, GListModel *files, void *data) {
  const Pending *pending = data;
  g_autofree char *path = dama_chosen_path(window, files);
  if (path)
    dama_export_reviewed_async(pending->library, pending->ids, path, on_review_exported,
                               g_object_ref(window));
}

void dama_games_export_review(GtkWidget *widget, const DamaServices *services, int64_t id) {
  g_autoptr(GArray) ids = dama_single_id(id);
  Pending *pending = pending_new(widget, services, ids);
  g_autofree char *name = g_strconcat(_("Game"), ".pdn", NULL);
  const DamaFileOptions options = {_("Export With Review"), _("PDN Files"), {"pdn"}, name};
  dama_choose_file_to_save(pending->window, &options, on_review_export_chosen, pending,
                           pending_free);
}

static void on_claimed(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  g_autoptr(GError) error = NULL;
  dama_library_claim_finish(DAMA_LIBRARY(library), result, &error);
  if (!dama_report_failure(window, _("Could Not Change the Library"), error))
    dama_toast(window, _("Added to the statistics"));
}

void dama_games_claim(GtkWidget *widget, const DamaServices *services, const GArray *ids,
                      int64_t claimant) {
  dama_library_claim_async(services->library, ids, claimant, on_claimed,
                           g_object_ref(gtk_widget_get_root(widget)));
}

static void on_deletion_written(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GObject) window = data;
  g_autoptr(GError) error = NULL;
  dama_library_set_deleted_finish(DAMA_LIBRARY(library), result, &error);
  if (dama_report_failure(GTK_WIDGET(window), _("Could Not Change the Library"), error))
    dama_undo_withdraw(GTK_WIDGET(window));
}

static void undo(AdwToast *toast) {
  const Pending *pending = g_object_get_data(G_OBJECT(toast), DELETION_KEY);
  dama_library_set_deleted_async(pending->library, pending->ids, false, NULL, on_deletion_written,
                                 g_object_ref(pending->window));
}

void dama_games_delete(GtkWidget *widget, const DamaServices *services, const GArray *ids) {
  g_assert(ids);
  Pending *pending = pending_new(widget, services, ids);
  GObject *window = G_OBJECT(pending->window);
  dama_library_set_deleted_async(services->library, ids, true, NULL, on_deletion_written,
                                 g_object_ref(window));

  /* Deletions in quick succession share one toast, and one Undo. */
  const Pending *before = dama_undo_get_data(pending->window, DELETION_KEY);
  if (before)
    g_array_append_vals(pending->ids, before->ids->data, before->ids->len);
  const uint32_t count = pending->ids->len;
  g_autofree char *text =
      g_strdup_printf(ngettext("%u game deleted", "%u games deleted", count), count);
  AdwToast *toast = dama_undo_offer(pending->window, text);
  g_object_set_data_full(G_OBJECT(toast), DELETION_KEY, pending, pending_free);
  g_signal_connect(toast, "button-clicked", G_CALLBACK(undo), NULL);
}
