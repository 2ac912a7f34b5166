/* Private to this folder: whom a dialog answers, if they are still there. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  GtkWidget *parent; /* weak */
  GCallback callback;
  gpointer data;
  GDestroyNotify free_data;
} DamaReply;

static inline DamaReply *dama_reply_new(GtkWidget *parent, GCallback callback, gpointer data,
                                        GDestroyNotify free_data) {
  DamaReply *reply = g_new(DamaReply, 1);
  *reply = (DamaReply){NULL, callback, data, free_data};
  g_set_weak_pointer(&reply->parent, parent);
  return reply;
}

static inline gboolean dama_reply_is_wanted(const DamaReply *reply) {
  return reply->callback && reply->parent && gtk_widget_get_root(reply->parent);
}

static inline void dama_reply_free(gpointer pointer) {
  DamaReply *reply = pointer;
  g_clear_weak_pointer(&reply->parent);
  if (reply->free_data)
    reply->free_data(reply->data);
  g_free(reply);
}
