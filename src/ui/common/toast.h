/* Toasts from anywhere: they go to the first AdwToastOverlay of the main window, also from a
 * dialog. `text` is plain, never markup, and screen readers say it. */
#pragma once

#include <adwaita.h>

void dama_toast(GtkWidget *widget, const char *text);

/* Returns the toast, not owned, or NULL while `widget` is in no window. Connect to its
 * "button-clicked" and "dismissed", or give it an action. */
AdwToast *dama_toast_with_button(GtkWidget *widget, const char *text, const char *button_label);

/* Takes a toast that the caller made, and does not announce it. */
void dama_toast_add(GtkWidget *widget, AdwToast *toast);

/* Use it in place of adw_toast_dismiss(). A toast that shows goes a moment later. */
void dama_toast_dismiss(AdwToast *toast);
