#include "ui/compat/compat.h"

#include "base/i18n.h"
#include "ui/compat/reply.h"

static GListModel *filters_new(const DamaFileOptions *options) {
  GListStore *filters = g_list_store_new(GTK_TYPE_FILE_FILTER);
  if (options->filter_name) {
    g_autoptr(GtkFileFilter) wanted = gtk_file_filter_new();
    gtk_file_filter_set_name(wanted, options->filter_name);
    for (size_t i = 0; i < G_N_ELEMENTS(options->suffixes) && options->suffixes[i]; i++)
      gtk_file_filter_add_suffix(wanted, options->suffixes[i]);
    g_list_store_append(filters, wanted);
  }
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  gtk_file_filter_set_name(all, _("All Files"));
  gtk_file_filter_add_pattern(all, "*");
  g_list_store_append(filters, all);
  return G_LIST_MODEL(filters);
}

static void finish(DamaReply *reply, GListModel *files) {
  if (files && g_list_model_get_n_items(files) > 0 && dama_reply_is_wanted(reply))
    ((DamaFilesFunc)reply->callback)(reply->parent, files, reply->data);
  dama_reply_free(reply);
}

#if GTK_CHECK_VERSION(4, 10, 0)

/* Takes `file`, which may be NULL. */
static void finish_with_file(DamaReply *reply, GFile *file) {
  g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);
  if (file) {
    g_list_store_append(files, file);
    g_object_unref(file);
  }
  finish(reply, G_LIST_MODEL(files));
}

static void on_opened_many(GObject *dialog, GAsyncResult *result, gpointer reply) {
  g_autoptr(GListModel) files =
      gtk_file_dialog_open_multiple_finish(GTK_FILE_DIALOG(dialog), result, NULL);
  finish(reply, files);
}

static void on_opened(GObject *dialog, GAsyncResult *result, gpointer reply) {
  finish_with_file(reply, gtk_file_dialog_open_finish(GTK_FILE_DIALOG(dialog), result, NULL));
}

static void on_saved(GObject *dialog, GAsyncResult *result, gpointer reply) {
  finish_with_file(reply, gtk_file_dialog_save_finish(GTK_FILE_DIALOG(dialog), result, NULL));
}

static void choose(gboolean save, const DamaFileOptions *options, DamaReply *reply) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(reply->parent));
  g_autoptr(GListModel) filters = filters_new(options);
  g_autoptr(GtkFileDialog) dialog =
      g_object_new(GTK_TYPE_FILE_DIALOG, "title", options->title, "filters", filters,
                   "initial-name", options->initial_name, NULL);
  if (save)
    gtk_file_dialog_save(dialog, window, NULL, on_saved, reply);
  else if (options->multiple)
    gtk_file_dialog_open_multiple(dialog, window, NULL, on_opened_many, reply);
  else
    gtk_file_dialog_open(dialog, window, NULL, on_opened, reply);
}

#else

static void on_response(GtkFileChooser *chooser, int response, DamaReply *reply) {
  g_autoptr(GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(chooser) : NULL;
  finish(reply, files);
  g_object_unref(chooser);
}

static void choose(gboolean save, const DamaFileOptions *options, DamaReply *reply) {
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(gtk_file_chooser_native_new(
      options->title, GTK_WINDOW(gtk_widget_get_root(reply->parent)),
      save ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL));
  g_autoptr(GListModel) filters = filters_new(options);
  for (guint i = 0; i < g_list_model_get_n_items(filters); i++) {
    g_autoptr(GtkFileFilter) filter = g_list_model_get_item(filters, i);
    gtk_file_chooser_add_filter(chooser, filter);
  }
  if (!save)
    gtk_file_chooser_set_select_multiple(chooser, options->multiple);
  else if (options->initial_name)
    gtk_file_chooser_set_current_name(chooser, options->initial_name);
  g_signal_connect(chooser, "response", G_CALLBACK(on_response), reply);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

#endif

void dama_choose_files_to_open(GtkWidget *parent, const DamaFileOptions *options,
                               DamaFilesFunc chosen, gpointer data, GDestroyNotify free_data) {
  choose(FALSE, options, dama_reply_new(parent, G_CALLBACK(chosen), data, free_data));
}

void dama_choose_file_to_save(GtkWidget *parent, const DamaFileOptions *options,
                              DamaFilesFunc chosen, gpointer data, GDestroyNotify free_data) {
  choose(TRUE, options, dama_reply_new(parent, G_CALLBACK(chosen), data, free_data));
}
