#include "ui/compat/compat.h"

/* Where libadwaita has a banner, it is both the revealer and the label. */
struct _DamaBanner {
  AdwBin parent_instance;
  GtkWidget *revealer;
  GtkWidget *label;
};

G_DEFINE_FINAL_TYPE(DamaBanner, dama_banner, ADW_TYPE_BIN)

#if ADW_CHECK_VERSION(1, 3, 0)

#define TEXT_PROPERTY "title"
#define REVEALED_PROPERTY "revealed"

static void make_children(DamaBanner *self) {
  self->revealer = self->label = g_object_new(ADW_TYPE_BANNER, "use-markup", FALSE, NULL);
}

#else

#define TEXT_PROPERTY "label"
#define REVEALED_PROPERTY "reveal-child"

static void make_children(DamaBanner *self) {
  self->label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                             "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_widget_add_css_class(self->label, "dama-banner");
  self->revealer = g_object_new(GTK_TYPE_REVEALER, "child", self->label, NULL);
}

#endif

static void dama_banner_class_init(DamaBannerClass *class) {}

static void dama_banner_init(DamaBanner *self) {
  make_children(self);
  adw_bin_set_child(ADW_BIN(self), self->revealer);
}

void dama_banner_set_text(DamaBanner *self, const char *text) {
  g_object_set(self->revealer, REVEALED_PROPERTY, text != NULL, NULL);
  if (text) {
    g_object_set(self->label, TEXT_PROPERTY, text, NULL);
    dama_announce(GTK_WIDGET(self), text);
  }
}
