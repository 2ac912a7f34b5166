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
