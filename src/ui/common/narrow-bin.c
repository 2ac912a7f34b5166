#include "ui/common/narrow-bin.h"

struct _DamaNarrowBin {
  AdwBin parent_instance;
  int threshold;
  int wide_minimum; /* what the child needed when it was last wide */
  gboolean narrow;
  guint update_source;
};

enum { PROP_THRESHOLD = 1, PROP_NARROW };

G_DEFINE_FINAL_TYPE(DamaNarrowBin, dama_narrow_bin, ADW_TYPE_BIN)

static int least_width(GtkWidget *child) {
  int minimum;
  gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
  return minimum;
}

static void dama_narrow_bin_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                    int *minimum, int *natural, int *minimum_baseline,
                                    int *natural_baseline) {
  GtkWidget *child = adw_bin_get_child(ADW_BIN(widget));
  if (!child)
    return;
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    gtk_widget_measure(child, orientation, for_size < 0 ? -1 : MAX(for_size, least_width(child)),
                       minimum, natural, NULL, NULL);
    return;
  }
  gtk_widget_measure(child, orientation, -1, minimum, natural, NULL, NULL);
  if (!DAMA_NARROW_BIN(widget)->narrow)
    *minimum = 0;
}

static gboolean should_be_narrow(const DamaNarrowBin *self, int width) {
  return width < MAX(self->threshold, self->wide_minimum);
}

static gboolean update(gpointer data) {
  DamaNarrowBin *self = data;
  self->update_source = 0;
  self->narrow = should_be_narrow(self, gtk_widget_get_width(GTK_WIDGET(self)));
  g_object_notify(G_OBJECT(self), "narrow");
  gtk_widget_queue_resize(GTK_WIDGET(self));
  return G_SOURCE_REMOVE;
}

static void dama_narrow_bin_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  DamaNarrowBin *self = DAMA_NARROW_BIN(widget);
  GtkWidget *child = adw_bin_get_child(ADW_BIN(widget));
  if (!child)
    return;
  const int least = least_width(child);
  if (!self->narrow)
    self->wide_minimum = least;
  /* Listeners show and hide widgets, which must wait until this allocation is over. */
  if (should_be_narrow(self, width) != self->narrow && !self->update_source)
    self->update_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, update, self, NULL);
  gtk_widget_allocate(child, MAX(width, least), height, baseline, NULL);
}

static GtkSizeRequestMode dama_narrow_bin_get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void dama_narrow_bin_get_property(GObject *object, guint id, GValue *value,
                                         GParamSpec *spec) {
  const DamaNarrowBin *self = DAMA_NARROW_BIN(object);
  if (id == PROP_NARROW)
    g_value_set_boolean(value, self->narrow);
  else
    g_value_set_int(value, self->threshold);
}

static void dama_narrow_bin_set_property(GObject *object, guint id, const GValue *value,
                                         GParamSpec *spec) {
  DAMA_NARROW_BIN(object)->threshold = g_value_get_int(value);
  gtk_widget_queue_allocate(GTK_WIDGET(object));
}

static void dama_narrow_bin_dispose(GObject *object) {
  g_clear_handle_id(&DAMA_NARROW_BIN(object)->update_source, g_source_remove);
  G_OBJECT_CLASS(dama_narrow_bin_parent_class)->dispose(object);
}

static void dama_narrow_bin_class_init(DamaNarrowBinClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = dama_narrow_bin_get_property;
  object_class->set_property = dama_narrow_bin_set_property;
  object_class->dispose = dama_narrow_bin_dispose;

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->measure = dama_narrow_bin_measure;
  widget_class->size_allocate = dama_narrow_bin_size_allocate;
  widget_class->get_request_mode = dama_narrow_bin_get_request_mode;

  g_object_class_install_property(
      object_class, PROP_THRESHOLD,
      g_param_spec_int("threshold", NULL, NULL, 0, G_MAXINT, 600,
                       G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property(
      object_class, PROP_NARROW,
      g_param_spec_boolean("narrow", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void dama_narrow_bin_init(DamaNarrowBin *self) {
  /* AdwBin's layout manager would take the place of the methods above. */
  gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
}
