#include "ui/common/widgets.h"

void dama_keep_left_to_right(GtkWidget *widget) {
  gtk_widget_set_direction(widget, GTK_TEXT_DIR_LTR);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    dama_keep_left_to_right(child);
}

void dama_set_css_class(GtkWidget *widget, const char *name, bool on) {
  if (on)
    gtk_widget_add_css_class(widget, name);
  else
    gtk_widget_remove_css_class(widget, name);
}
