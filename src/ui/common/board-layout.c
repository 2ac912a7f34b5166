#include "ui/common/board-layout.h"

/* With less room than this beside the sidebar, the board is larger above it. */
enum { LEAST_MAIN_WIDTH = 320, LEAST_SIDEBAR_WIDTH = 280 };

struct _DamaBoardLayout {
  GtkWidget parent_instance;
  int sidebar_width, spacing;
  gboolean narrow;
  guint notify_source;
};

enum { PROP_SIDEBAR_WIDTH = 1, PROP_SPACING, PROP_NARROW };

G_DEFINE_FINAL_TYPE(DamaBoardLayout, dama_board_layout, GTK_TYPE_WIDGET)

typedef struct {
  int minimum, natural;
} Size;

/* A hidden or missing child measures nothing. */
static Size measure(GtkWidget *child, GtkOrientation orientation, int for_size) {
  Size size = {0};
  if (child)
    gtk_widget_measure(child, orientation, for_size, &size.minimum, &size.natural, NULL, NULL);
  return size;
}

static int least_width(GtkWidget *child) {
  return measure(child, GTK_ORIENTATION_HORIZONTAL, -1).minimum;
}

static Size height_for(GtkWidget *child, int width) {
  return measure(child, GTK_ORIENTATION_VERTICAL, width < 0 ? -1 : MAX(width, least_width(child)));
}

static GtkWidget *get_main(DamaBoardLayout *self) {
  return gtk_widget_get_first_child(GTK_WIDGET(self));
}

static GtkWidget *get_sidebar(DamaBoardLayout *self) {
  GtkWidget *sidebar = get_main(self) ? gtk_widget_get_next_sibling(get_main(self)) : NULL;
  return sidebar && gtk_widget_should_layout(sidebar) ? sidebar : NULL;
}

static int gap(DamaBoardLayout *self) {
  return get_sidebar(self) ? self->spacing : 0;
}

static int sidebar_width_beside(DamaBoardLayout *self, int width) {
  if (!get_sidebar(self))
    return 0;
  const int wished = MIN(MAX(width * 2 / 5, LEAST_SIDEBAR_WIDTH), self->sidebar_width);
  return MAX(wished, least_width(get_sidebar(self)));
}

static gboolean fits_beside(DamaBoardLayout *self, int width) {
  return width - sidebar_width_beside(self, width) - gap(self) >=
         MAX(LEAST_MAIN_WIDTH, least_width(get_main(self)));
}

static int least_height_below(DamaBoardLayout *self, int width) {
  return height_for(get_main(self), width).minimum + gap(self) +
         height_for(get_sidebar(self), width).minimum;
}

static void dama_board_layout_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                      int *minimum, int *natural, int *minimum_baseline,
                                      int *natural_baseline) {
  DamaBoardLayout *self = DAMA_BOARD_LAYOUT(widget);
  GtkWidget *main_child = get_main(self), *sidebar = get_sidebar(self);
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = MAX(least_width(main_child), least_width(sidebar));
    *natural = MAX(measure(main_child, orientation, -1).natural, LEAST_MAIN_WIDTH) + gap(self) +
               MAX(self->sidebar_width, least_width(sidebar));
  } else if (for_size >= 0 && !fits_beside(self, for_size)) {
    *minimum = *natural = least_height_below(self, for_size);
  } else {
    const int side = sidebar_width_beside(self, for_size < 0 ? G_MAXINT / 4 : for_size);
    const int rest = for_size < 0 ? -1 : for_size - side - gap(self);
    *minimum = *natural =
        MAX(height_for(main_child, rest).minimum, height_for(sidebar, side).minimum);
  }
}

/* The largest box within `width` and `height` that `child` fills. */
static GtkAllocation fit(GtkWidget *child, int width, int height) {
  int low = least_width(child), high = MAX(width, low);
  if (height_for(child, low).natural >= height_for(child, high).natural)
    return (GtkAllocation){0, 0, high, MAX(height, height_for(child, high).minimum)};
  while (low < high) {
    const int middle = (low + high + 1) / 2;
    if (height_for(child, middle).natural <= height)
      low = middle;
    else
      high = middle - 1;
  }
  const Size size = height_for(child, low);
  return (GtkAllocation){0, 0, low, MAX(MIN(size.natural, height), size.minimum)};
}

static void allocate_beside(DamaBoardLayout *self, int width, int height) {
  GtkWidget *sidebar = get_sidebar(self);
  GtkAllocation side = {.width = sidebar_width_beside(self, width), .height = height};
  GtkAllocation box = fit(get_main(self), width - side.width - gap(self), height);
  box.x = (width - box.width - gap(self) - side.width) / 2;
  box.y = MAX(height - box.height, 0) / 2;
  side.x = box.x + box.width + gap(self);
  if (gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL) {
    box.x = width - box.x - box.width;
    side.x = width - side.x - side.width;
  }
  gtk_widget_size_allocate(get_main(self), &box, -1);
  if (sidebar) {
    side.height = MAX(height, height_for(sidebar, side.width).minimum);
    gtk_widget_size_allocate(sidebar, &side, -1);
  }
}

static void allocate_below(DamaBoardLayout *self, int width, int height) {
  GtkWidget *sidebar = get_sidebar(self);
  const int least_side = height_for(sidebar, width).minimum;
  const int kept = sidebar ? MAX(least_side, height / 5) + gap(self) : 0;
  GtkAllocation box = fit(get_main(self), width, height - kept);
  box.x = (width - box.width) / 2;
  gtk_widget_size_allocate(get_main(self), &box, -1);
  if (sidebar) {
    const int top = box.height + gap(self);
    const GtkAllocation side = {0, top, width, MAX(height - top, least_side)};
    gtk_widget_size_allocate(sidebar, &side, -1);
  }
}

static gboolean notify_narrow(gpointer data) {
  DamaBoardLayout *self = data;
  self->notify_source = 0;
  g_object_notify(G_OBJECT(self), "narrow");
  return G_SOURCE_REMOVE;
}

static void dama_board_layout_size_allocate(GtkWidget *widget, int width, int height,
                                            int baseline) {
  DamaBoardLayout *self = DAMA_BOARD_LAYOUT(widget);
  if (!get_main(self))
    return;
  const gboolean tall = height > width * 5 / 4 && height >= least_height_below(self, width);
  const gboolean narrow = tall || !fits_beside(self, width);
  /* Listeners show and hide widgets, which must wait until this allocation is over. */
  if (narrow != self->narrow && !self->notify_source)
    self->notify_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, notify_narrow, self, NULL);
  self->narrow = narrow;
  if (narrow)
    allocate_below(self, width, height);
  else
    allocate_beside(self, width, height);
}

static GtkSizeRequestMode dama_board_layout_get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void dama_board_layout_get_property(GObject *object, guint id, GValue *value,
                                           GParamSpec *spec) {
  const DamaBoardLayout *self = DAMA_BOARD_LAYOUT(object);
  if (id == PROP_NARROW)
    g_value_set_boolean(value, self->narrow);
  else
    g_value_set_int(value, id == PROP_SPACING ? self->spacing : self->sidebar_width);
}

static void dama_board_layout_set_property(GObject *object, guint id, const GValue *value,
                                           GParamSpec *spec) {
  DamaBoardLayout *self = DAMA_BOARD_LAYOUT(object);
  *(id == PROP_SPACING ? &self->spacing : &self->sidebar_width) = g_value_get_int(value);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void dama_board_layout_dispose(GObject *object) {
  DamaBoardLayout *self = DAMA_BOARD_LAYOUT(object);
  g_clear_handle_id(&self->notify_source, g_source_remove);
  while (get_main(self))
    gtk_widget_unparent(get_main(self));
  G_OBJECT_CLASS(dama_board_layout_parent_class)->dispose(object);
}

static void dama_board_layout_class_init(DamaBoardLayoutClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = dama_board_layout_get_property;
  object_class->set_property = dama_board_layout_set_property;
  object_class->dispose = dama_board_layout_dispose;

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->measure = dama_board_layout_measure;
  widget_class->size_allocate = dama_board_layout_size_allocate;
  widget_class->get_request_mode = dama_board_layout_get_request_mode;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
  g_object_class_install_property(
      object_class, PROP_SIDEBAR_WIDTH,
      g_param_spec_int("sidebar-width", NULL, NULL, 0, G_MAXINT, 340, flags));
  g_object_class_install_property(object_class, PROP_SPACING,
                                  g_param_spec_int("spacing", NULL, NULL, 0, G_MAXINT, 12, flags));
  g_object_class_install_property(
      object_class, PROP_NARROW,
      g_param_spec_boolean("narrow", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void dama_board_layout_init(DamaBoardLayout *self) {
  gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
  gtk_widget_set_vexpand(GTK_WIDGET(self), TRUE);
}
