#include "ui/common/desk-box.h"

typedef struct {
  DamaDesk *desk;
} DamaDeskBoxPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(DamaDeskBox, dama_desk_box, GTK_TYPE_BOX)

enum { PROP_DESK = 1 };

static DamaDeskBoxPrivate *private_of(void *box) {
  return dama_desk_box_get_instance_private(DAMA_DESK_BOX(box));
}

DamaDesk *dama_desk_of(void *box) {
  return private_of(box)->desk;
}

void dama_desk_box_follow(void *box, void *source, const char *signal, GCallback handler) {
  g_signal_connect_object(source, signal, handler, box, G_CONNECT_SWAPPED);
}

static gboolean negate(GObject *target, gboolean value) {
  return !value;
}

static gboolean both(GObject *target, gboolean first, gboolean second) {
  return first && second;
}

static gboolean is_stage(GObject *target, DamaStage stage, const char *nicks) {
  g_auto(GStrv) list = g_strsplit(nicks, " ", -1);
  const GEnumValue *value = g_enum_get_value(g_type_class_peek(DAMA_TYPE_STAGE), (int)stage);
  return g_strv_contains((const char *const *)list, value->value_nick);
}

void dama_desk_box_class_set_template(GtkWidgetClass *klass, const char *resource) {
  gtk_widget_class_set_template_from_resource(klass, resource);
  gtk_widget_class_bind_template_callback_full(klass, "not", G_CALLBACK(negate));
  gtk_widget_class_bind_template_callback(klass, both);
  gtk_widget_class_bind_template_callback(klass, is_stage);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_object(value, private_of(object)->desk);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  private_of(object)->desk = g_value_dup_object(value);
}

static void finalize(GObject *object) {
  g_object_unref(private_of(object)->desk);
  G_OBJECT_CLASS(dama_desk_box_parent_class)->finalize(object);
}

static void dama_desk_box_class_init(DamaDeskBoxClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  g_object_class_install_property(
      object_class, PROP_DESK,
      g_param_spec_object("desk", NULL, NULL, DAMA_TYPE_DESK,
                          G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void dama_desk_box_init(DamaDeskBox *self) {}
