#include "ui/play/annotation-bar.h"

/* A text entry cannot hold more, and editing a longer comment would cut it short. */
enum { MAX_EDITABLE_BYTES = 60000 };

#define DAMA_TYPE_ANNOTATION_BAR (dama_annotation_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaAnnotationBar, dama_annotation_bar, DAMA, ANNOTATION_BAR, GtkBox)

struct _DamaAnnotationBar {
  GtkBox parent_instance;
  DamaSession *session;
  bool updating;

  GtkEditable *comment;
};

G_DEFINE_FINAL_TYPE(DamaAnnotationBar, dama_annotation_bar, GTK_TYPE_BOX)

static char *typed_comment(DamaAnnotationBar *self) {
  return g_strstrip(g_strdup(gtk_editable_get_text(self->comment)));
}

static void on_comment_changed(DamaAnnotationBar *self) {
  if (self->updating)
    return;
  g_autofree char *comment = typed_comment(self);
  self->updating = true;
  dama_session_set_comment(self->session, comment);
  self->updating = false;
}

/* Enter gives the arrow keys back to the game. */
static void on_comment_done(DamaAnnotationBar *self) {
  gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
}

static void update(DamaAnnotationBar *self) {
  const DamaNode *shown = dama_session_get_shown(self->session);
  const char *comment = shown->comment ? shown->comment : "";
  gtk_widget_set_visible(GTK_WIDGET(self), !dama_session_get_state(self->session)->live);

  g_autofree char *typed = typed_comment(self);
  if (self->updating || g_str_equal(typed, comment))
    return;
  self->updating = true;
  gtk_editable_set_text(self->comment, comment);
  gtk_editable_set_editable(self->comment, strlen(comment) < MAX_EDITABLE_BYTES);
  self->updating = false;
}

static void dama_annotation_bar_class_init(DamaAnnotationBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/annotation-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaAnnotationBar, comment);
  gtk_widget_class_bind_template_callback(widget_class, on_comment_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_comment_done);
}

static void dama_annotation_bar_init(DamaAnnotationBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_annotation_bar_new(DamaSession *session) {
  DamaAnnotationBar *self = g_object_new(DAMA_TYPE_ANNOTATION_BAR, NULL);
  self->session = session;
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
