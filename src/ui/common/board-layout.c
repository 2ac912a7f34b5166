#include "ui/common/board-layout.h"

enum { LEAST_MAIN_WIDTH = 260, LEAST_SIDEBAR_WIDTH = 300, WIDEST_BELOW = 480 };

struct _DamaBoardLayout {
  GtkWidget parent_instance;
  int sidebar_width, spacing;
  GtkWidget *bars[2];
  GtkWidget *kept; /* inside the sidebar */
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

static int least_column_width(DamaBoardLayout *self) {
  return MAX(least_width(get_sidebar(self)),
             MAX(least_width(self->bars[0]), least_width(self->bars[1])));
}

static int least_width_beside(DamaBoardLayout *self) {
  return get_sidebar(self) ? MAX(LEAST_SIDEBAR_WIDTH, least_column_width(self)) : 0;
}

static int main_width_beside(DamaBoardLayout *self, int width) {
  return width - least_width_beside(self) - gap(self);
}

static gboolean fits_beside(DamaBoardLayout *self, int width) {
  return main_width_beside(self, width) >= MAX(LEAST_MAIN_WIDTH, least_width(get_main(self)));
}

static int bar_height(DamaBoardLayout *self, size_t index) {
  return height_for(self->bars[index], -1).minimum;
}

static int bars_height(DamaBoardLayout *self) {
  return bar_height(self, 0) + bar_height(self, 1);
}

/* Bars keep the board and the sidebar apart by themselves. */
static int gap_below(DamaBoardLayout *self) {
  return bars_height(self) > 0 ? 0 : gap(self) / 2;
}

static int least_height_below(DamaBoardLayout *self, int width) {
  return height_for(get_main(self), width).minimum + bars_height(self) + gap_below(self) +
         height_for(get_sidebar(self), width).minimum;
}

static void dama_board_layout_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                      int *minimum, int *natural, int *minimum_baseline,
                                      int *natural_baseline) {
  DamaBoardLayout *self = DAMA_BOARD_LAYOUT(widget);
  GtkWidget *main_child = get_main(self);
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = MAX(least_width(main_child), least_column_width(self));
    *natural = MAX(measure(main_child, orientation, -1).natural, LEAST_MAIN_WIDTH) + gap(self) +
               MAX(self->sidebar_width, least_column_width(self));
  } else if (for_size >= 0 && !fits_beside(self, for_size)) {
    *minimum = *natural = least_height_below(self, for_size);
  } else {
    const int rest = for_size < 0 ? -1 : main_width_beside(self, for_size);
    *minimum = *natural =
        MAX(height_for(main_child, rest).minimum,
            bars_height(self) + height_for(get_sidebar(self), least_width_beside(self)).minimum);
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

/* Returns where the child ends. A hidden or missing one takes no room. */
static int place(DamaBoardLayout *self, GtkWidget *child, GtkAllocation box, int whole_width) {
  if (!child || !gtk_widget_should_layout(child))
    return box.y;
  if (gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL)
    box.x = whole_width - box.x - box.width;
  box.height = MAX(box.height, height_for(child, box.width).minimum);
  gtk_widget_size_allocate(child, &box, -1);
  return box.y + box.height;
}

/* The board is served first, and the sidebar widens into what it leaves. */
static void allocate_beside(DamaBoardLayout *self, int width, int height) {
  GtkAllocation box = fit(get_main(self), main_width_beside(self, width), height);
  const int least = least_width_beside(self);
  const int side = least ? MAX(MIN(width - box.width - gap(self), self->sidebar_width), least) : 0;
  box.x = (width - box.width - gap(self) - side) / 2;
  box.y = MAX(height - box.height, 0) / 2;
  place(self, get_main(self), box, width);

  const int x = box.x + box.width + gap(self);
  int y = place(self, self->bars[0], (GtkAllocation){x, 0, side, 0}, width);
  y = place(self, get_sidebar(self), (GtkAllocation){x, y, side, height - bars_height(self)},
            width);
  place(self, self->bars[1], (GtkAllocation){x, y, side, 0}, width);
}

/* What the sidebar gets below the board, whatever it holds. */
static int usual_share(DamaBoardLayout *self, int height) {
  return get_sidebar(self) ? height / 5 : 0;
}

static int kept_height(DamaBoardLayout *self, int width) {
  int height = 0;
  for (GtkWidget *part = self->kept; part; part = gtk_widget_get_prev_sibling(part))
    height += height_for(part, width).minimum;
  return MAX(height, height_for(get_sidebar(self), width).minimum);
}

static GtkAllocation centred(int width, int whole_width, int y, int height) {
  return (GtkAllocation){(whole_width - width) / 2, y, width, height};
}

static void allocate_below(DamaBoardLayout *self, int width, int height) {
  const int least = MIN(width, MAX(WIDEST_BELOW, least_column_width(self)));
  const int share = MAX(kept_height(self, least), usual_share(self, height));
  const GtkAllocation box =
      fit(get_main(self), width, height - bars_height(self) - gap_below(self) - share);
  const int column = MAX(box.width, least);
  int y = place(self, self->bars[0], centred(column, width, 0, 0), width);
  y = place(self, get_main(self), centred(box.width, width, y, box.height), width);
  y = place(self, self->bars[1], centred(column, width, y, 0), width) + gap_below(self);
  place(self, get_sidebar(self), centred(column, width, y, height - y), width);
}

/* This leaves out what comes and goes in the sidebar, which must not make it change sides. */
static gboolean is_larger_above(DamaBoardLayout *self, int width, int height) {
  enum { BARS_HEIGHT = 72 };
  const int above =
      MIN(width, height - (self->bars[0] ? BARS_HEIGHT : 0) - usual_share(self, height));
  return above > width - LEAST_SIDEBAR_WIDTH - gap(self) &&
         height >= least_height_below(self, width);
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
  const gboolean narrow = !fits_beside(self, width) || is_larger_above(self, width, height);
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
  self->bars[0] = self->bars[1] = self->kept = NULL;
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

void dama_board_layout_set_bars(DamaBoardLayout *self, GtkWidget *top, GtkWidget *bottom) {
  self->bars[0] = top;
  self->bars[1] = bottom;
  gtk_widget_set_parent(top, GTK_WIDGET(self));
  gtk_widget_set_parent(bottom, GTK_WIDGET(self));
}

void dama_board_layout_keep_in_view(DamaBoardLayout *self, GtkWidget *part) {
  if (part != self->kept)
    gtk_widget_queue_allocate(GTK_WIDGET(self));
  self->kept = part;
}
