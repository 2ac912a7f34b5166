#include "ui/compat/compat.h"

#include "base/i18n.h"

static void follow_style(AdwStyleManager *manager, GParamSpec *spec, GtkStyleProvider *provider) {
  gboolean applies;
  g_object_get(manager, spec->name, &applies, NULL);
  GdkDisplay *display = gdk_display_get_default();
  gtk_style_context_remove_provider_for_display(display, provider);
  /* High contrast wins over dark, and both over the plain style. */
  const guint rank = g_str_equal(spec->name, "dark") ? 1 : 2;
  if (applies)
    gtk_style_context_add_provider_for_display(display, provider,
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + rank);
}

/* One provider for the files called `name` in all folders: GTK consults each for every widget. */
static GtkStyleProvider *provider_new(const char *name) {
  g_autoptr(GString) css = g_string_new(NULL);
  g_auto(GStrv) folders = g_resources_enumerate_children("/dama", 0, NULL);
  for (char **folder = folders; folder && *folder; folder++) {
    g_autofree char *path = g_strconcat("/dama/", *folder, name, NULL);
    if (g_resources_get_info(path, 0, NULL, NULL, NULL))
      g_string_append_printf(css, "@import url(\"resource://%s\");\n", path);
  }
  GtkCssProvider *provider = gtk_css_provider_new();
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string(provider, css->str);
#else
  gtk_css_provider_load_from_data(provider, css->str, -1);
#endif
  return GTK_STYLE_PROVIDER(provider);
}

static void load_while(const char *property, const char *name) {
  AdwStyleManager *manager = adw_style_manager_get_default();
  GtkStyleProvider *provider = provider_new(name);
  g_object_set_data_full(G_OBJECT(manager), name, provider, g_object_unref);
  g_autofree char *signal = g_strconcat("notify::", property, NULL);
  g_signal_connect(manager, signal, G_CALLBACK(follow_style), provider);
  follow_style(manager, g_object_class_find_property(G_OBJECT_GET_CLASS(manager), property),
               provider);
}

static void read_icon_theme(GTask *task, void *theme, void *data, GCancellable *cancellable) {
  g_task_return_boolean(task, gtk_icon_theme_has_icon(theme, "image-missing"));
}

/* A new path makes GTK read all icon themes again at the next look-up. A look-up on another thread,
 * which GTK allows, gets that done while the window is being built. */
static void add_icons(GdkDisplay *display) {
  GtkIconTheme *theme = gtk_icon_theme_get_for_display(display);
  gtk_icon_theme_add_resource_path(theme, "/dama/icons");
  g_autoptr(GTask) task = g_task_new(theme, NULL, NULL, NULL);
  g_task_run_in_thread(task, read_icon_theme);
}

void dama_styles_load(void) {
  /* GTK 4.8 asks its own translation, which need not be installed. */
  gtk_widget_set_default_direction(dama_is_right_to_left() ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_LTR);

  GdkDisplay *display = gdk_display_get_default();
  add_icons(display);
  GtkStyleProvider *plain = provider_new("style.css");
  gtk_style_context_add_provider_for_display(display, plain,
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_object_unref(plain);
  load_while("dark", "style-dark.css");
  load_while("high-contrast", "style-hc.css");
}

GdkRGBA dama_widget_color(GtkWidget *widget) {
  GdkRGBA color;
#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color(widget, &color);
#else
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
#endif
  return color;
}
