#include "ui/games/collection-commands.h"

#include "base/i18n.h"
#include "ui/common/toast.h"
#include "ui/games/game-commands.h"
#include "ui/games/game-text.h"

#define IN_VIEW_KEY "dama-collection-in-view"
#define CHANGES_KEY "dama-collection-changes"
#define LIBRARY_KEY "dama-library"

const DamaCollection *dama_collection_in_view(GtkWidget *widget) {
  return g_object_get_data(G_OBJECT(gtk_widget_get_root(widget)), IN_VIEW_KEY);
}

void dama_collection_set_in_view(GtkWidget *widget, const DamaCollection *collection) {
  g_object_set_data_full(G_OBJECT(gtk_widget_get_root(widget)), IN_VIEW_KEY,
                         collection ? g_memdup2(collection, sizeof *collection) : NULL, g_free);
}

char *dama_text_with_name(const char *format, const char *name) {
  g_autofree char *line = dama_one_line(name);
  g_autofree char *apart = dama_isolate(line);
  GString *text = g_string_new(format);
  g_string_replace(text, "%s", apart, 1);
  return g_string_free(text, FALSE);
}

/* NULL after a failure, or if the window has gone. */
static DamaCollectionChange *finish(GObject *library, GAsyncResult *result, GtkWidget *window) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaCollectionChange) change =
      dama_library_change_collection_finish(DAMA_LIBRARY(library), result, &error);
  dama_report_failure(window, _("Could Not Change the Library"), error);
  return gtk_widget_get_realized(window) ? g_steal_pointer(&change) : NULL;
}

static void on_changed_quietly(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  DamaCollectionChange *change = finish(library, result, window);
  g_clear_pointer(&change, dama_collection_change_free);
}

static void undo(AdwToast *toast, GtkWidget *window) {
  GPtrArray *changes = g_object_get_data(G_OBJECT(toast), CHANGES_KEY);
  while (changes->len > 0) {
    DamaCollectionChange *change = g_ptr_array_steal_index(changes, changes->len - 1);
    change->verb = DAMA_COLLECTION_ADD;
    dama_library_change_collection_async(g_object_get_data(G_OBJECT(toast), LIBRARY_KEY), change,
                                         on_changed_quietly, g_object_ref(window));
  }
}

static char *describe(const GPtrArray *changes) {
  const DamaCollectionChange *last = changes->pdata[changes->len - 1];
  if (last->verb == DAMA_COLLECTION_DELETE)
    return g_strdup_printf(ngettext("%u collection deleted. Its games are kept.",
                                    "%u collections deleted. Their games are kept.", changes->len),
                           changes->len);
  uint32_t games = 0;
  for (uint32_t i = 0; i < changes->len; i++)
    games += dama_game_set_count(((const DamaCollectionChange *)changes->pdata[i])->games);
  return g_strdup_printf(ngettext("%u game removed from the collection",
                                  "%u games removed from the collection", games),
                         games);
}

/* Changes of one kind in quick succession share one toast, and one Undo. */
static GPtrArray *changes_before(GtkWidget *window, const DamaCollectionChange *change) {
  GPtrArray *earlier = dama_undo_get_data(window, CHANGES_KEY);
  const DamaCollectionChange *first = earlier && earlier->len > 0 ? earlier->pdata[0] : NULL;
  if (first && first->verb == change->verb &&
      (change->verb == DAMA_COLLECTION_DELETE || first->collection.id == change->collection.id))
    return g_ptr_array_ref(earlier);
  return g_ptr_array_new_with_free_func((GDestroyNotify)dama_collection_change_free);
}

static void on_changed(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GtkWidget) window = data;
  g_autoptr(DamaCollectionChange) change = finish(library, result, window);
  if (!change || change->verb == DAMA_COLLECTION_ADD || change->verb == DAMA_COLLECTION_RENAME)
    return;
  GPtrArray *changes = changes_before(window, change);
  g_ptr_array_add(changes, g_steal_pointer(&change));
  g_autofree char *text = describe(changes);
  AdwToast *toast = dama_undo_offer(window, text);
  g_object_set_data_full(G_OBJECT(toast), CHANGES_KEY, changes, (GDestroyNotify)g_ptr_array_unref);
  g_object_set_data(G_OBJECT(toast), LIBRARY_KEY, library);
  g_signal_connect(toast, "button-clicked", G_CALLBACK(undo), window);
}

void dama_collection_change(GtkWidget *widget, DamaLibrary *library, DamaCollectionVerb verb,
                            const DamaCollection *collection, const GArray *ids) {
  dama_library_change_collection_async(library,
                                       dama_collection_change_new(library, verb, collection, ids),
                                       on_changed, g_object_ref(gtk_widget_get_root(widget)));
}

void dama_collection_change_quietly(GtkWidget *widget, DamaLibrary *library,
                                    DamaCollectionVerb verb, const DamaCollection *collection,
                                    const GArray *ids) {
  dama_library_change_collection_async(
      library, dama_collection_change_new(library, verb, collection, ids), on_changed_quietly,
      g_object_ref(gtk_widget_get_root(widget)));
}

bool dama_collection_name_is_free(const GArray *all, int64_t id, const char *name, char **note) {
  const DamaCollection wanted = dama_collection_make(name);
  const DamaCollection *holder = dama_collection_with_name(all, name);
  if (holder && holder->id != id)
    *note = g_strdup(_("Another collection has this name"));
  return !*note && dama_collection_check_name(&wanted, NULL);
}
