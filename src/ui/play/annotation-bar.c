#include "ui/play/annotation-bar.h"

#include "record/annotation.h"
#include "ui/common/desk-box.h"
#include "ui/entry/move-menu.h"

/* A text entry cannot hold more, and editing a longer comment would cut it short. */
enum { MAX_EDITABLE_BYTES = 60000 };

#define DAMA_TYPE_ANNOTATION_BAR (dama_annotation_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaAnnotationBar, dama_annotation_bar, DAMA, ANNOTATION_BAR, DamaDeskBox)

struct _DamaAnnotationBar {
  DamaDeskBox parent_instance;
  bool updating;

  GtkEditable *comment;
  GMenu *menu;
};

G_DEFINE_FINAL_TYPE(DamaAnnotationBar, dama_annotation_bar, DAMA_TYPE_DESK_BOX)

static char *typed_comment(DamaAnnotationBar *self) {
  return g_strstrip(g_strdup(gtk_editable_get_text(self->comment)));
}

static void on_comment_changed(DamaAnnotationBar *self) {
  if (self->updating)
    return;
  g_autofree char *comment = typed_comment(self);
  self->updating = true;
  dama_desk_set_comment(dama_desk_of(self), comment);
  self->updating = false;
}

/* Enter gives the arrow keys back to the game. */
static void on_comment_done(DamaAnnotationBar *self) {
  gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
}

static void update_visibility(DamaAnnotationBar *self) {
  DamaDesk *desk = dama_desk_of(self);
  gtk_widget_set_visible(GTK_WIDGET(self), !dama_desk_is_live(desk) && !dama_desk_get_retry(desk));
}

static void update(DamaAnnotationBar *self) {
  g_autofree char *remark = dama_comment_remark(dama_desk_get_shown(dama_desk_of(self))->comment);
  const char *comment = remark ? remark : "";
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
  gtk_widget_class_bind_template_child(widget_class, DamaAnnotationBar, menu);
  gtk_widget_class_bind_template_callback(widget_class, on_comment_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_comment_done);
}

static void dama_annotation_bar_init(DamaAnnotationBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GMenuModel) corrections = dama_correction_menu_new();
  g_menu_append_section(self->menu, NULL, corrections);
}

GtkWidget *dama_annotation_bar_new(DamaDesk *desk) {
  DamaAnnotationBar *self = g_object_new(DAMA_TYPE_ANNOTATION_BAR, "desk", desk, NULL);
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "moved", G_CALLBACK(update));
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "tree-changed", G_CALLBACK(update));
  dama_desk_box_follow(self, desk, "notify::live", G_CALLBACK(update_visibility));
  dama_desk_box_follow(self, desk, "notify::retrying", G_CALLBACK(update_visibility));
  update_visibility(self);
  update(self);
  return GTK_WIDGET(self);
}
