#include "ui/compat/compat.h"

#include "base/i18n.h"
#include "ui/compat/present.h"

#if ADW_CHECK_VERSION(1, 5, 0)

static void present(GtkWidget *parent, GtkWidget *dialog) {
  dama_name_from_tooltips(dialog);
  dama_dialog_show(ADW_DIALOG(dialog), parent);
}

static GtkWidget *dialog_new(GtkWidget *header, GtkWidget *content,
                             const DamaDialogOptions *options) {
  GtkWidget *view = adw_toolbar_view_new();
  adw_toolbar_view_add_top_bar(ADW_TOOLBAR_VIEW(view), header);
  adw_toolbar_view_set_content(ADW_TOOLBAR_VIEW(view), content);
  return g_object_new(ADW_TYPE_DIALOG, "child", view, "content-width",
                      options->width ? options->width : -1, "content-height",
                      options->height ? options->height : -1, NULL);
}

void dama_dialog_close(GtkWidget *inside) {
  GtkWidget *dialog = gtk_widget_get_ancestor(inside, ADW_TYPE_DIALOG);
  if (dialog)
    adw_dialog_close(ADW_DIALOG(dialog));
}

#define ABOUT_TYPE ADW_TYPE_ABOUT_DIALOG

#else

static void present(GtkWidget *parent, GtkWidget *dialog) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(parent));
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(dialog), &width, &height);
  if (gtk_widget_get_mapped(window)) {
    width = MIN(width, gtk_widget_get_width(window));
    height = MIN(height, gtk_widget_get_height(window));
  }
  g_object_set(dialog, "transient-for", window, "modal", TRUE, "destroy-with-parent", TRUE,
               "default-width", width, "default-height", height, NULL);
  /* A dialog that is a window of its own does not inherit the actions of its parent. */
  if (G_IS_ACTION_GROUP(window))
    gtk_widget_insert_action_group(dialog, "win", G_ACTION_GROUP(window));
  dama_name_from_tooltips(dialog);
  gtk_window_present(GTK_WINDOW(dialog));
}

static GtkWidget *dialog_new(GtkWidget *header, GtkWidget *content,
                             const DamaDialogOptions *options) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class(header, "flat");
  gtk_widget_set_vexpand(content, TRUE);
  gtk_box_append(GTK_BOX(box), header);
  gtk_box_append(GTK_BOX(box), content);
  GtkWidget *dialog = g_object_new(ADW_TYPE_WINDOW, "content", box, "default-width",
                                   options->width ? options->width : -1, "default-height",
                                   options->height ? options->height : -1, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                       gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                        gtk_named_action_new("window.close")));
  gtk_widget_add_controller(dialog, keys);
  return dialog;
}

void dama_dialog_close(GtkWidget *inside) {
  GtkRoot *root = gtk_widget_get_root(inside);
  if (GTK_IS_WINDOW(root) && gtk_window_get_transient_for(GTK_WINDOW(root)))
    gtk_window_close(GTK_WINDOW(root));
}

#define ABOUT_TYPE ADW_TYPE_ABOUT_WINDOW

#endif

void dama_dialog_present(GtkWidget *parent, GtkWidget *content, const DamaDialogOptions *options) {
  GtkWidget *header = g_object_new(ADW_TYPE_HEADER_BAR, "show-start-title-buttons", !options->start,
                                   "show-end-title-buttons", !options->start, NULL);
  if (options->start)
    adw_header_bar_pack_start(ADW_HEADER_BAR(header), options->start);
  if (options->end)
    adw_header_bar_pack_end(ADW_HEADER_BAR(header), options->end);
  GtkWidget *dialog = dialog_new(header, content, options);
  g_object_set(dialog, "title", options->title, "default-widget", options->default_widget, NULL);
  if (options->focus)
    g_object_set(dialog, "focus-widget", options->focus, NULL);
  present(parent, dialog);
}

void dama_about_present(GtkWidget *parent, const char *const *properties) {
  GtkWidget *dialog = g_object_new(ABOUT_TYPE, "license-type", GTK_LICENSE_GPL_3_0, NULL);
  for (; *properties; properties += 2)
    g_object_set(dialog, properties[0], properties[1], NULL);
  present(parent, dialog);
}

#if ADW_CHECK_VERSION(1, 8, 0)

void dama_shortcuts_present(GtkWidget *parent, const DamaShortcut *shortcuts, size_t count) {
  AdwDialog *dialog = adw_shortcuts_dialog_new();
  for (size_t i = 0; i < count;) {
    AdwShortcutsSection *section = adw_shortcuts_section_new(_(shortcuts[i].title));
    for (i++; i < count && shortcuts[i].accelerator; i++)
      adw_shortcuts_section_add(
          section, adw_shortcuts_item_new(_(shortcuts[i].title), shortcuts[i].accelerator));
    adw_shortcuts_dialog_add(ADW_SHORTCUTS_DIALOG(dialog), section);
  }
  present(parent, GTK_WIDGET(dialog));
}

#else

/* Rows of our own, because GtkShortcutsWindow does not fit a narrow screen. */
static GtkWidget *shortcut_row_new(const DamaShortcut *shortcut) {
  GtkWidget *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(shortcut->title), NULL);
  GtkWidget *alternatives =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                   "margin-top", 6, "margin-bottom", 6, "valign", GTK_ALIGN_CENTER, NULL);
  g_auto(GStrv) accelerators = g_strsplit(shortcut->accelerator, " ", -1);
  for (char **accelerator = accelerators; *accelerator; accelerator++) {
    GtkWidget *keys = gtk_shortcut_label_new(*accelerator);
    gtk_widget_set_halign(keys, GTK_ALIGN_END);
    gtk_box_append(GTK_BOX(alternatives), keys);
  }
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), alternatives);
  return row;
}

void dama_shortcuts_present(GtkWidget *parent, const DamaShortcut *shortcuts, size_t count) {
  GtkWidget *page = adw_preferences_page_new();
  for (size_t i = 0; i < count;) {
    AdwPreferencesGroup *group =
        g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(shortcuts[i].title), NULL);
    for (i++; i < count && shortcuts[i].accelerator; i++)
      adw_preferences_group_add(group, shortcut_row_new(&shortcuts[i]));
    adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), group);
  }
  dama_dialog_present(
      parent, page,
      &(DamaDialogOptions){.title = _("Keyboard Shortcuts"), .width = 480, .height = 620});
}

#endif
