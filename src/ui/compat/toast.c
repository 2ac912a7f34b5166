#include "ui/compat/compat.h"

#include "base/i18n.h"

#if ADW_CHECK_VERSION(1, 3, 0)

static void guard_entrance(AdwToast *toast) {}

#else

/* libadwaita 1.2 crashes if a toast has faded out before its entrance has ended. An animation as
 * long as the entrance runs beside it, and a dismissal waits for that. */

#define ENTRANCE_KEY "dama-entrance"

enum { ENTRANCE_MS = 500 };

static void ignore_value(double value, void *data) {}

static void begin_entrance(AdwToast *toast, GtkWidget *title) {
  AdwAnimation *entrance = adw_timed_animation_new(
      title, 0, 1, ENTRANCE_MS, adw_callback_animation_target_new(ignore_value, NULL, NULL));
  g_object_set_data_full(G_OBJECT(toast), ENTRANCE_KEY, entrance, g_object_unref);
  adw_animation_play(entrance);
}

static gboolean emit_dismissed(void *toast) {
  g_signal_emit_by_name(toast, "dismissed");
  return G_SOURCE_REMOVE;
}

/* The entrance also ends when the window goes, which is no time to change its widgets. */
static void dismiss_soon(AdwToast *toast) {
  g_idle_add_full(G_PRIORITY_DEFAULT, emit_dismissed, g_object_ref(toast), g_object_unref);
}

static void postpone_dismissal(AdwToast *toast) {
  AdwAnimation *entrance = g_object_get_data(G_OBJECT(toast), ENTRANCE_KEY);
  if (!entrance || adw_animation_get_state(entrance) != ADW_ANIMATION_PLAYING)
    return;
  g_signal_stop_emission_by_name(toast, "dismissed");
  g_signal_connect_object(entrance, "done", G_CALLBACK(dismiss_soon), toast, G_CONNECT_SWAPPED);
}

static void guard_entrance(AdwToast *toast) {
  g_signal_connect_object(adw_toast_get_custom_title(toast), "map", G_CALLBACK(begin_entrance),
                          toast, G_CONNECT_SWAPPED);
  g_signal_connect(toast, "dismissed", G_CALLBACK(postpone_dismissal), NULL);
}

#endif

/* In libadwaita 1.2 the button that closes a toast has no name. */
static void name_buttons(GtkWidget *title) {
  GtkWidget *toast_widget = title;
  while (!ADW_IS_TOAST_OVERLAY(gtk_widget_get_parent(toast_widget)))
    toast_widget = gtk_widget_get_parent(toast_widget);
  GtkWidget *last = gtk_widget_get_last_child(toast_widget);
  if (GTK_IS_BUTTON(last) && gtk_button_get_icon_name(GTK_BUTTON(last)))
    dama_set_accessible_name(last, _("Dismiss"));
  dama_name_from_tooltips(toast_widget);
}

void dama_toast_prepare(AdwToast *toast) {
  guard_entrance(toast);
  g_signal_connect(adw_toast_get_custom_title(toast), "map", G_CALLBACK(name_buttons), NULL);
}
