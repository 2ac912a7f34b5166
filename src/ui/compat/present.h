/* Private to this folder: showing an AdwDialog. */
#pragma once

#include "ui/compat/compat.h"

#if ADW_CHECK_VERSION(1, 5, 0)

/* GTK keeps a reference to each widget that goes away with the focus inside, but releases only the
 * last. A dialog goes in several steps, when it closes or becomes a sheet, and would never be
 * freed. libadwaita or GTK then places the focus anew. */
static inline void dama_dialog_release_focus(GtkWidget *dialog) {
  GtkRoot *root = gtk_widget_get_root(dialog);
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
  if (focus && gtk_widget_is_ancestor(focus, dialog))
    gtk_root_set_focus(root, NULL);
}

static inline void dama_dialog_show(AdwDialog *dialog, GtkWidget *parent) {
  GtkWidget *child = adw_dialog_get_child(dialog);
  dama_guard_links(child);
  g_signal_connect_object(child, "unmap", G_CALLBACK(dama_dialog_release_focus), dialog,
                          G_CONNECT_SWAPPED);
  adw_dialog_present(dialog, parent);
}

#endif
