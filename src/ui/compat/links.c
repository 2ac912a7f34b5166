#include "ui/compat/compat.h"

#if GTK_CHECK_VERSION(4, 22, 0)

/* GTK makes a label's accessible links on first use. If that is while it registers the label for a
 * screen reader, it registers the label twice, withdraws it once, and later reads freed memory.
 * Making the links registers the label too, which GTK allows only inside a window. */
static void make_links(GtkWidget *label) {
  if (!gtk_widget_get_root(label))
    return;
  GtkAccessible *link = gtk_accessible_get_first_accessible_child(GTK_ACCESSIBLE(label));
  g_clear_object(&link);
}

void dama_guard_links(GtkWidget *widget) {
  if (GTK_IS_LABEL(widget)) {
    g_signal_connect(widget, "notify::label", G_CALLBACK(make_links), NULL);
    g_signal_connect(widget, "notify::root", G_CALLBACK(make_links), NULL);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    dama_guard_links(child);
}

#else

/* Older toolkits do not show a label's links as children. */
void dama_guard_links(GtkWidget *widget) {}

#endif
