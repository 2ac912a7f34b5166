/* Small things that every page does to its widgets. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Keeps `widget` and its present descendants from mirroring in a right-to-left language. */
void dama_keep_left_to_right(GtkWidget *widget);

void dama_set_css_class(GtkWidget *widget, const char *name, bool on);

/* Sets plain text in which a move such as e3-e4 is never broken across lines. */
void dama_label_set_sentence(GtkLabel *label, const char *text);

/* Shows plain text, or for NULL hides the label. */
void dama_label_set_optional(GtkLabel *label, const char *text);

/* Removes all rows but the first `count`. */
void dama_list_box_truncate(GtkListBox *list, int count);

/* Cancel, for a dialog's header. */
GtkWidget *dama_cancel_button_new(void);

/* A button whose label takes more lines rather than more width. */
GtkWidget *dama_wrapping_button_new(const char *label);

/* Gives a menu button its menu when it is first opened, since a popover is costly to build. */
void dama_menu_button_set_later(GtkWidget *button, GMenuModel *menu);
