#include "ui/common/toast.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"

#define PLAIN_TOAST_KEY "dama-plain-toast"
#define UNDO_TOAST_KEY "dama-undo-toast"
#define KEPT_UNDER_KEY "dama-kept-under"
#define ROVING_KEY "dama-roving-overlay"
#define PLACE_KEY "dama-toast-place"

static GtkWidget *find_overlay(GtkWidget *widget) {
  if (ADW_IS_TOAST_OVERLAY(widget))
    return widget;
  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = find_overlay(child);
  return found;
}

static void leave_place(GtkWidget *overlay) {
  GtkWidget *place = gtk_widget_get_parent(overlay);
  if (place)
    gtk_overlay_remove_overlay(GTK_OVERLAY(place), overlay);
}

static void move_to_place(GtkWidget *overlay, GtkWidget *place) {
  if (gtk_widget_get_parent(overlay) == place)
    return;
  leave_place(overlay);
  gtk_overlay_add_overlay(GTK_OVERLAY(place), overlay);
  gtk_overlay_set_measure_overlay(GTK_OVERLAY(place), overlay, TRUE);
}

/* The window has one overlay for all places. Its child hides what a toast would half cover. */
static GtkWidget *roving_overlay(GObject *window, GtkWidget *place) {
  GtkWidget *overlay = g_object_get_data(window, ROVING_KEY);
  if (!overlay) {
    overlay = g_object_new(ADW_TYPE_TOAST_OVERLAY, "child", adw_bin_new(), NULL);
    gtk_widget_add_css_class(overlay, "in-place");
    g_object_set_data_full(window, ROVING_KEY, g_object_ref_sink(overlay), g_object_unref);
  }
  move_to_place(overlay, place);
  return overlay;
}

static void on_place_mapped(GtkWidget *place) {
  GObject *window = G_OBJECT(gtk_widget_get_root(place));
  g_object_set_data(window, PLACE_KEY, place);
  if (g_object_get_data(window, ROVING_KEY))
    roving_overlay(window, place);
}

static void on_place_unmapped(GtkWidget *place) {
  GObject *window = G_OBJECT(gtk_widget_get_root(place));
  if (g_object_get_data(window, PLACE_KEY) == place)
    g_object_set_data(window, PLACE_KEY, NULL);
}

/* Left to itself, GTK 4.22 gives the overlay the height that a toast has at its narrowest. */
static gboolean fill_place(GtkWidget *place, GtkWidget *overlay, GdkRectangle *allocation) {
  *allocation = (GdkRectangle){0, 0, gtk_widget_get_width(place), gtk_widget_get_height(place)};
  return TRUE;
}

GtkWidget *dama_place_for_toasts_new(GtkWidget *child) {
  GtkWidget *place = gtk_overlay_new();
  gtk_overlay_set_child(GTK_OVERLAY(place), child);
  g_signal_connect(place, "get-child-position", G_CALLBACK(fill_place), NULL);
  g_signal_connect(place, "map", G_CALLBACK(on_place_mapped), NULL);
  g_signal_connect(place, "unmap", G_CALLBACK(on_place_unmapped), NULL);
  return place;
}

static GtkWidget *main_overlay(GtkWidget *widget) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  if (!window)
    return NULL;
  while (gtk_window_get_transient_for(window))
    window = gtk_window_get_transient_for(window);
  GtkWidget *place = g_object_get_data(G_OBJECT(window), PLACE_KEY);
  return place ? roving_overlay(G_OBJECT(window), place) : find_overlay(GTK_WIDGET(window));
}

AdwToast *dama_toast_with_widget(GtkWidget *widget, GtkWidget *title, const char *button_label,
                                 guint seconds) {
  AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "custom-title", title, "button-label",
                                 button_label, "timeout", seconds, NULL);
  GtkWidget *overlay = main_overlay(widget);
  if (!overlay) {
    g_object_unref(toast);
    return NULL;
  }
  dama_toast_prepare(toast);
  adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), toast);
  return toast;
}

static void forget(AdwToast *toast, GObject *owner) {
  const char *key = g_object_get_data(G_OBJECT(toast), KEPT_UNDER_KEY);
  if (g_object_get_data(owner, key) == toast)
    g_object_set_data(owner, key, NULL);
}

void dama_toast_keep(void *owner, const char *key, AdwToast *toast) {
  if (!toast)
    return;
  g_object_set_data_full(G_OBJECT(toast), KEPT_UNDER_KEY, g_strdup(key), g_free);
  g_object_set_data_full(owner, key, g_object_ref(toast), g_object_unref);
  g_signal_connect_object(toast, "dismissed", G_CALLBACK(forget), owner, 0);
}

void dama_toast_withdraw(void *owner, const char *key) {
  AdwToast *toast = g_object_get_data(owner, key);
  if (toast)
    adw_toast_dismiss(toast);
}

/* A title that wraps in a narrow window, where the built-in one is cut short. The overlay of
 * libadwaita 1.2 gives a toast its natural height, so the natural width has to fit already. */
static GtkWidget *title_new(GtkWidget *overlay, const char *text, const char *button_label) {
  enum {
    FRAME_WIDTH = 120,
    FRAME_WIDTH_IN_PLACE = 40,
    BUTTON_PADDING_CHARS = 5,
    LEAST_CHARS = 14,
    MOST_CHARS = 80
  };
  PangoFontMetrics *metrics =
      pango_context_get_metrics(gtk_widget_get_pango_context(overlay), NULL, NULL);
  const int char_width = PANGO_PIXELS_CEIL(pango_font_metrics_get_approximate_digit_width(metrics));
  pango_font_metrics_unref(metrics);
  const int width = gtk_widget_get_width(gtk_widget_get_parent(overlay));
  const int frame =
      gtk_widget_has_css_class(overlay, "in-place") ? FRAME_WIDTH_IN_PLACE : FRAME_WIDTH;
  glong chars = width ? (width - frame) / (char_width + 1) : 24;
  if (button_label)
    chars -= g_utf8_strlen(button_label, -1) + BUTTON_PADDING_CHARS;
  GtkWidget *title =
      g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "max-width-chars", (int)CLAMP(chars, LEAST_CHARS, MOST_CHARS), "xalign", 0.0,
                   "margin-top", 3, "margin-bottom", 3, NULL);
  gtk_widget_add_css_class(title, "heading");
  return title;
}

AdwToast *dama_toast_with_button(GtkWidget *widget, const char *text, const char *button_label) {
  GtkWidget *overlay = main_overlay(widget);
  if (!overlay)
    return NULL;
  /* An older toast is dropped, unless it has a button still to be pressed. No toast may have high
   * priority: libadwaita 1.2 aborts if the one that it displaced returns while still fading. */
  dama_toast_withdraw(overlay, PLAIN_TOAST_KEY);

  AdwToast *toast = dama_toast_with_widget(overlay, title_new(overlay, text, button_label),
                                           button_label, button_label ? 10 : 5);
  if (!button_label)
    dama_toast_keep(overlay, PLAIN_TOAST_KEY, toast);
  dama_announce(overlay, text);
  return toast;
}

void dama_toast(GtkWidget *widget, const char *text) {
  dama_toast_with_button(widget, text, NULL);
}

void dama_toast_make_way(GtkWidget *widget) {
  GtkWidget *overlay = main_overlay(widget);
  if (overlay)
    dama_toast_withdraw(overlay, PLAIN_TOAST_KEY);
}

GtkProgressBar *dama_progress_title_new(const char *text) {
  GtkProgressBar *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "text", text, "show-text", TRUE,
                                     "valign", GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
  dama_set_accessible_name(GTK_WIDGET(bar), text);
  return bar;
}

AdwToast *dama_undo_offer(GtkWidget *window, const char *text) {
  dama_undo_withdraw(window);
  AdwToast *toast = dama_toast_with_button(window, text, _("Undo"));
  dama_toast_keep(window, UNDO_TOAST_KEY, toast);
  return toast;
}

void *dama_undo_get_data(GtkWidget *window, const char *key) {
  GObject *toast = g_object_get_data(G_OBJECT(window), UNDO_TOAST_KEY);
  return toast ? g_object_get_data(toast, key) : NULL;
}

void dama_undo_press(GtkWidget *window) {
  g_autoptr(AdwToast) toast = g_object_steal_data(G_OBJECT(window), UNDO_TOAST_KEY);
  if (!toast)
    return;
  g_signal_emit_by_name(toast, "button-clicked");
  adw_toast_dismiss(toast);
}

void dama_undo_withdraw(GtkWidget *window) {
  g_autoptr(AdwToast) toast = g_object_steal_data(G_OBJECT(window), UNDO_TOAST_KEY);
  if (toast)
    adw_toast_dismiss(toast);
}
