#include "ui/compat/compat.h"

struct _DamaBanner {
  AdwBin parent_instance;
  char *title, *button_label, *action_name;
  gboolean revealed;
};

enum { PROP_TITLE = 1, PROP_BUTTON_LABEL, PROP_ACTION_NAME, PROP_REVEALED };

G_DEFINE_FINAL_TYPE(DamaBanner, dama_banner, ADW_TYPE_BIN)

static void on_clicked(DamaBanner *self) {
  g_signal_emit_by_name(self, "button-clicked");
}

#if ADW_CHECK_VERSION(1, 3, 0)

static GtkWidget *child_new(DamaBanner *self) {
  GtkWidget *banner = g_object_new(ADW_TYPE_BANNER, "use-markup", FALSE, NULL);
  const char *const shared[] = {"title", "button-label", "action-name", "revealed"};
  for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
    g_object_bind_property(self, shared[i], banner, shared[i], G_BINDING_DEFAULT);
  g_signal_connect_swapped(banner, "button-clicked", G_CALLBACK(on_clicked), self);
  return banner;
}

#else

static gboolean has_text(GBinding *binding, const GValue *from, GValue *to, gpointer data) {
  const char *text = g_value_get_string(from);
  g_value_set_boolean(to, text && *text);
  return TRUE;
}

static GtkWidget *child_new(DamaBanner *self) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                  "hexpand", TRUE, "justify", GTK_JUSTIFY_CENTER, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "use-underline", TRUE, "visible", FALSE,
                                   "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_widget_add_css_class(box, "dama-banner");
  gtk_box_append(GTK_BOX(box), label);
  gtk_box_append(GTK_BOX(box), button);
  GtkWidget *revealer = g_object_new(GTK_TYPE_REVEALER, "child", box, NULL);

  g_object_bind_property(self, "title", label, "label", G_BINDING_DEFAULT);
  g_object_bind_property(self, "button-label", button, "label", G_BINDING_DEFAULT);
  g_object_bind_property_full(self, "button-label", button, "visible", G_BINDING_DEFAULT, has_text,
                              NULL, NULL, NULL);
  g_object_bind_property(self, "action-name", button, "action-name", G_BINDING_DEFAULT);
  g_object_bind_property(self, "revealed", revealer, "reveal-child", G_BINDING_DEFAULT);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
  return revealer;
}

#endif

static char **text_field(DamaBanner *self, guint id) {
  return id == PROP_TITLE          ? &self->title
         : id == PROP_BUTTON_LABEL ? &self->button_label
                                   : &self->action_name;
}

static void dama_banner_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  DamaBanner *self = DAMA_BANNER(object);
  if (id == PROP_REVEALED)
    g_value_set_boolean(value, self->revealed);
  else
    g_value_set_string(value, *text_field(self, id));
}

static void dama_banner_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec) {
  DamaBanner *self = DAMA_BANNER(object);
  if (id == PROP_REVEALED) {
    self->revealed = g_value_get_boolean(value);
    return;
  }
  g_free(*text_field(self, id));
  *text_field(self, id) = g_value_dup_string(value);
}

static void dama_banner_finalize(GObject *object) {
  DamaBanner *self = DAMA_BANNER(object);
  g_free(self->title);
  g_free(self->button_label);
  g_free(self->action_name);
  G_OBJECT_CLASS(dama_banner_parent_class)->finalize(object);
}

static void dama_banner_class_init(DamaBannerClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = dama_banner_get_property;
  object_class->set_property = dama_banner_set_property;
  object_class->finalize = dama_banner_finalize;

  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  g_object_class_install_property(object_class, PROP_TITLE,
                                  g_param_spec_string("title", NULL, NULL, NULL, flags));
  g_object_class_install_property(object_class, PROP_BUTTON_LABEL,
                                  g_param_spec_string("button-label", NULL, NULL, NULL, flags));
  g_object_class_install_property(object_class, PROP_ACTION_NAME,
                                  g_param_spec_string("action-name", NULL, NULL, NULL, flags));
  g_object_class_install_property(object_class, PROP_REVEALED,
                                  g_param_spec_boolean("revealed", NULL, NULL, FALSE, flags));
  g_signal_new("button-clicked", DAMA_TYPE_BANNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void dama_banner_init(DamaBanner *self) {
  adw_bin_set_child(ADW_BIN(self), child_new(self));
}

void dama_banner_show(DamaBanner *self, const char *title, const char *button_label) {
  if (!self->revealed || g_strcmp0(title, self->title) != 0)
    dama_announce(GTK_WIDGET(self), title);
  g_object_set(self, "title", title, "button-label", button_label, "revealed", TRUE, NULL);
}

void dama_banner_hide(DamaBanner *self) {
  g_object_set(self, "revealed", FALSE, NULL);
}
