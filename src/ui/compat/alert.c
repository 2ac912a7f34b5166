#include "ui/compat/compat.h"

#include "base/i18n.h"
#include "ui/compat/present.h"
#include "ui/compat/reply.h"

#if ADW_CHECK_VERSION(1, 5, 0)

static GtkWidget *alert_new(GtkWidget *parent) {
  return GTK_WIDGET(adw_alert_dialog_new(NULL, NULL));
}

static void add_response(GtkWidget *dialog, const DamaResponse *response) {
  AdwAlertDialog *alert = ADW_ALERT_DIALOG(dialog);
  adw_alert_dialog_add_response(alert, response->id, response->label);
  adw_alert_dialog_set_response_appearance(alert, response->id, response->appearance);
}

static void present(GtkWidget *parent, GtkWidget *dialog) {
  dama_dialog_show(ADW_DIALOG(dialog), parent);
}

#else

static GtkWidget *alert_new(GtkWidget *parent) {
  return adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(parent)), NULL, NULL);
}

static void add_response(GtkWidget *dialog, const DamaResponse *response) {
  AdwMessageDialog *alert = ADW_MESSAGE_DIALOG(dialog);
  adw_message_dialog_add_response(alert, response->id, response->label);
  adw_message_dialog_set_response_appearance(alert, response->id, response->appearance);
}

static void present(GtkWidget *parent, GtkWidget *dialog) {
  dama_set_accessible_name(dialog, adw_message_dialog_get_heading(ADW_MESSAGE_DIALOG(dialog)));
  gtk_window_present(GTK_WINDOW(dialog));
}

#endif

static void on_response(GtkWidget *dialog, const char *response, const DamaReply *reply) {
  if (dama_reply_is_wanted(reply))
    ((DamaAlertFunc)reply->callback)(reply->parent, response, reply->data);
}

GtkWidget *dama_alert_present(GtkWidget *parent, const DamaAlert *alert, DamaAlertFunc answered,
                              gpointer data, GDestroyNotify free_data) {
  GtkWidget *dialog = alert_new(parent);
  g_object_set(dialog, "heading", alert->heading, "body", alert->body ? alert->body : "",
               "extra-child", alert->extra, NULL);
  if (alert->responses[0].id)
    g_object_set(dialog, "close-response", alert->responses[0].id, NULL);
  else
    add_response(dialog, &(DamaResponse){"close", _("_Close")});
  for (size_t i = 0; i < G_N_ELEMENTS(alert->responses) && alert->responses[i].id; i++) {
    add_response(dialog, &alert->responses[i]);
    if (alert->responses[i].appearance == ADW_RESPONSE_SUGGESTED)
      g_object_set(dialog, "default-response", alert->responses[i].id, NULL);
  }

  DamaReply *reply = dama_reply_new(parent, G_CALLBACK(answered), data, free_data);
  g_object_set_data_full(G_OBJECT(dialog), "dama-reply", reply, dama_reply_free);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response), reply);
  dama_name_from_tooltips(dialog);
  present(parent, dialog);
  return dialog;
}
