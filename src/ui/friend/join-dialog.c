#include "ui/friend/join-dialog.h"

#include "base/i18n.h"
#include "net/visit-link.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

#define FORM_KEY "dama-join-form"

#define DAMA_TYPE_JOIN_FORM (dama_join_form_get_type())
G_DECLARE_FINAL_TYPE(DamaJoinForm, dama_join_form, DAMA, JOIN_FORM, AdwBin)

struct _DamaJoinForm {
  AdwBin parent;
  const DamaServices *services;
  GtkWidget *button; /* weak */

  GtkEditable *link;
  GtkEditable *name;
  GtkWidget *progress;
  GtkLabel *calling;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE(DamaJoinForm, dama_join_form, ADW_TYPE_BIN)

/* At most one of the two texts is given. */
static void show(DamaJoinForm *self, const char *calling, const char *problem) {
  gtk_widget_set_visible(self->progress, calling != NULL);
  gtk_label_set_text(self->calling, calling ? calling : "");
  dama_label_set_optional(self->problem, problem);
  if (self->button)
    gtk_widget_set_sensitive(self->button, !calling && *gtk_editable_get_text(self->link));
  if (calling || problem)
    dama_announce(GTK_WIDGET(self), calling ? calling : problem);
}

static void stop(DamaJoinForm *self) {
  if (gtk_widget_get_visible(self->progress))
    dama_visitor_cancel(self->services->visitor);
  show(self, NULL, NULL);
}

/* An invitation has just been copied, so it is easily pasted in the wrong window. */
static bool is_own(DamaHost *host, const char *link) {
  for (DamaRole role = DAMA_ROLE_GUEST; role <= DAMA_ROLE_WATCHER && dama_host_is_open(host);
       role++) {
    g_autofree char *own = dama_host_dup_link(host, role, "127.0.0.1");
    if (g_str_equal(dama_link_token(own), dama_link_token(link)))
      return true;
  }
  return false;
}

static void join(DamaJoinForm *self) {
  DamaProfiles *profiles = self->services->profiles;
  g_autoptr(GError) error = NULL;
  g_autofree char *link = dama_link_find(gtk_editable_get_text(self->link), &error);
  if (!link || is_own(self->services->host, link)) {
    stop(self);
    show(self, NULL,
         link ? _("This is your own invitation. Send it to your friend.") : error->message);
    return;
  }
  g_autofree char *plain = dama_link_dup_place(link);
  g_autofree char *place = dama_isolate(plain);
  /* Translators: %s is a computer's address and port */
  g_autofree char *calling = g_strdup_printf(_("Connecting to %s…"), place);
  gtk_widget_grab_focus(GTK_WIDGET(self->link));
  show(self, calling, NULL);
  dama_profiles_play_as(profiles, gtk_editable_get_text(self->name));
  dama_visitor_join(self->services->visitor, link, dama_profiles_get_name(profiles),
                    dama_profiles_get_id(profiles));
}

static void on_refused(DamaJoinForm *self, const GError *error) {
  show(self, NULL, error->message);
}

static void dama_join_form_finalize(GObject *object) {
  g_clear_weak_pointer(&DAMA_JOIN_FORM(object)->button);
  G_OBJECT_CLASS(dama_join_form_parent_class)->finalize(object);
}

static void dama_join_form_class_init(DamaJoinFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = dama_join_form_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/friend/join-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaJoinForm, link);
  gtk_widget_class_bind_template_child(widget_class, DamaJoinForm, name);
  gtk_widget_class_bind_template_child(widget_class, DamaJoinForm, progress);
  gtk_widget_class_bind_template_child(widget_class, DamaJoinForm, calling);
  gtk_widget_class_bind_template_child(widget_class, DamaJoinForm, problem);
  gtk_widget_class_bind_template_callback(widget_class, stop);
  gtk_widget_class_bind_template_callback(widget_class, join);
}

static void dama_join_form_init(DamaJoinForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_direction(GTK_WIDGET(gtk_editable_get_delegate(self->link)), GTK_TEXT_DIR_LTR);
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(self->name)), DAMA_MAX_NAME_LENGTH);
}

static void remember(GtkWidget *window, DamaJoinForm *self) {
  g_object_set_data(G_OBJECT(window), FORM_KEY, self);
}

static void forget(GtkWidget *window) {
  g_object_set_data(G_OBJECT(window), FORM_KEY, NULL);
}

static DamaJoinForm *present(GtkWidget *window, const DamaServices *services) {
  DamaJoinForm *self = g_object_new(DAMA_TYPE_JOIN_FORM, NULL);
  self->services = services;
  gtk_editable_set_text(self->name, dama_profiles_get_name(services->profiles));
  g_signal_connect_object(services->visitor, "joined", G_CALLBACK(dama_dialog_close), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->visitor, "refused", G_CALLBACK(on_refused), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self, "map", G_CALLBACK(remember), window, G_CONNECT_SWAPPED);
  g_signal_connect_object(self, "unmap", G_CALLBACK(forget), window, G_CONNECT_SWAPPED);

  g_set_weak_pointer(&self->button, gtk_button_new_with_mnemonic(_("_Join")));
  gtk_widget_add_css_class(self->button, "suggested-action");
  g_signal_connect_object(self->button, "clicked", G_CALLBACK(join), self, G_CONNECT_SWAPPED);
  show(self, NULL, NULL);
  dama_dialog_present(window, GTK_WIDGET(self),
                      &(DamaDialogOptions){.title = _("Join a Friend’s Game"),
                                           .width = 460,
                                           .height = 360,
                                           .start = dama_cancel_button_new(),
                                           .end = self->button,
                                           .focus = GTK_WIDGET(self->link)});
  return self;
}

void dama_join_dialog_present(GtkWidget *window, const DamaServices *services, const char *text) {
  DamaJoinForm *self = g_object_get_data(G_OBJECT(window), FORM_KEY);
  if (!self)
    self = present(window, services);
  if (!text)
    return;
  g_autofree char *link = dama_link_find(text, NULL);
  gtk_editable_set_text(self->link, link ? link : text);
  join(self);
}
