/* Toasts from anywhere: they go to the main window, also from a dialog: to the place that the page
 * in view has for them, or else to the window's first AdwToastOverlay. `text` is plain, never
 * markup, and screen readers say it. */
#pragma once

#include <adwaita.h>

void dama_toast(GtkWidget *widget, const char *text);
/* Dismisses such a toast, since what it may cover has to be read now. */
void dama_toast_make_way(GtkWidget *widget);

/* Returns the toast, not owned, or NULL while `widget` is in no window. Connect to its
 * "button-clicked" and "dismissed", or give it an action. */
AdwToast *dama_toast_with_button(GtkWidget *widget, const char *text, const char *button_label);

/* The same with the floating `title` in place of a text, unannounced. With 0 seconds it stays. */
AdwToast *dama_toast_with_widget(GtkWidget *widget, GtkWidget *title, const char *button_label,
                                 guint seconds);

/* A floating title for such a toast, for long work. */
GtkProgressBar *dama_progress_title_new(const char *text);

/* A toast with Undo, as dama_toast_with_button(). The main `window` has one at a time, so it takes
 * the place of the one before. */
AdwToast *dama_undo_offer(GtkWidget *window, const char *text);
/* What that toast has under `key`, or NULL. */
void *dama_undo_get_data(GtkWidget *window, const char *key);
/* Both do nothing if it has gone. */
void dama_undo_press(GtkWidget *window);
void dama_undo_withdraw(GtkWidget *window);

/* A place where toasts cover the floating `child`, which should hold no control, and nothing else.
 * A toast follows the user from one such place to the next. */
GtkWidget *dama_place_for_toasts_new(GtkWidget *child);

/* A toast that a later event makes wrong is kept under a `key` of some object's, until it is gone
 * or withdrawn. `toast` may be NULL. */
void dama_toast_keep(void *owner, const char *key, AdwToast *toast);
void dama_toast_withdraw(void *owner, const char *key);
