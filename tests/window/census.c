/* A GIO module for the real-window tests. On SIGUSR1 it writes to the file "census" the type of
 * each widget that has been on screen and is not yet freed. LeakSanitizer cannot find such leaks,
 * because GTK still points to them. */
#include <glib-unix.h>
#include <gtk/gtk.h>

#define ENTRY_KEY "dama-census-entry"

typedef struct {
  GHashTable *entries; /* the set that holds this */
  const char *type;
} Entry;

static void strike_out(void *data) {
  const Entry *entry = data;
  g_hash_table_remove(entry->entries, entry);
}

static gboolean enter(GSignalInvocationHint *hint, guint count, const GValue *values,
                      void *entries) {
  GObject *widget = g_value_get_object(values);
  if (!g_object_get_data(widget, ENTRY_KEY)) {
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){entries, G_OBJECT_TYPE_NAME(widget)};
    g_hash_table_add(entries, entry);
    g_object_set_data_full(widget, ENTRY_KEY, entry, strike_out);
  }
  return TRUE;
}

static void append_type(void *key, void *value, void *text) {
  const Entry *entry = key;
  g_string_append_printf(text, "%s\n", entry->type);
}

static gboolean report(void *entries) {
  g_autoptr(GString) text = g_string_new("");
  g_hash_table_foreach(entries, append_type, text);
  g_file_set_contents("census", text->str, -1, NULL);
  return G_SOURCE_CONTINUE;
}

/* GIO loads its modules while GTK is still starting. */
static gboolean begin(void *entries) {
  g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("realize", GTK_TYPE_WIDGET), 0, enter, entries, NULL);
  return G_SOURCE_REMOVE;
}

void g_io_module_load(GIOModule *module) {
  g_type_module_use(G_TYPE_MODULE(module));
  GHashTable *entries = g_hash_table_new_full(NULL, NULL, g_free, NULL);
  g_unix_signal_add(SIGUSR1, report, entries);
  g_idle_add_full(G_PRIORITY_HIGH, begin, entries, NULL);
}

void g_io_module_unload(GIOModule *module) {}
