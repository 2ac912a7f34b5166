#include "ui/statistics/chart.h"

#include "base/i18n.h"
#include "ui/common/figures.h"
#include "ui/compat/compat.h"

#include <math.h>

enum { HEIGHT = 190, PADDING = 6, MOST_GRID_STEPS = 4, MOST_DOTS = 40 };

struct _DamaChart {
  GtkWidget parent;
  DamaTrend trend;
  double low;
  double high;
  double step;
  graphene_rect_t plot; /* as last drawn */
  int32_t pointed;      /* the point under the pointer, or -1 */
};

G_DEFINE_FINAL_TYPE(DamaChart, dama_chart, GTK_TYPE_WIDGET)

/* Round grid lines that enclose the values. */
static void choose_scale(DamaChart *self, double ceiling) {
  double least = G_MAXDOUBLE;
  double most = -G_MAXDOUBLE;
  for (uint32_t i = 0; i < self->trend.count; i++) {
    least = MIN(least, self->trend.points[i].value);
    most = MAX(most, self->trend.points[i].value);
  }
  static const double steps[] = {5, 10, 25, 50, 100, 200, 500, 1000};
  for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
    self->step = steps[i];
    self->high = MIN(ceil(most / self->step) * self->step, ceiling);
    self->low = MIN(floor(least / self->step) * self->step, self->high - self->step);
    if (self->high - self->low <= MOST_GRID_STEPS * self->step)
      break;
  }
}

void dama_chart_set(DamaChart *self, const char *title, const DamaTrend *trend, double ceiling) {
  gtk_widget_set_visible(GTK_WIDGET(self), trend->count > 1);
  if (trend->count < 2)
    return;
  self->trend = *trend;
  self->pointed = -1;
  choose_scale(self, ceiling);
  /* Translators: for screen readers, such as "Rating, from 1200 to 1350". */
  g_autofree char *name = g_strdup_printf(_("%s, from %.0f to %.0f"), title, trend->points[0].value,
                                          trend->points[trend->count - 1].value);
  dama_set_accessible_name(GTK_WIDGET(self), name);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static double x_of(const DamaChart *self, uint32_t index) {
  return self->plot.origin.x + (double)self->plot.size.width * index / (self->trend.count - 1);
}

static double y_of(const DamaChart *self, double value) {
  return self->plot.origin.y +
         self->plot.size.height * (self->high - value) / (self->high - self->low);
}

static char *date_of(const DamaChart *self, uint32_t index) {
  const int32_t date = self->trend.points[index].date;
  char *text = dama_date_text((DamaDate){date / 10000, date / 100 % 100, date % 100});
  return text ? text : g_strdup("");
}

static PangoLayout *layout_new(DamaChart *self, const char *text, int *width, int *height) {
  PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_scale_new(PANGO_SCALE_SMALL));
  pango_layout_set_attributes(layout, attributes);
  pango_layout_get_pixel_size(layout, width, height);
  return layout;
}

/* The anchors are the fractions of the text's size that lie left of and above the point. */
static void draw_text(DamaChart *self, cairo_t *cr, const char *text, double x, double y,
                      double x_anchor, double y_anchor) {
  int width = 0;
  int height = 0;
  g_autoptr(PangoLayout) layout = layout_new(self, text, &width, &height);
  cairo_move_to(cr, round(x - width * x_anchor), round(y - height * y_anchor));
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}

static void set_color(cairo_t *cr, GdkRGBA color, double alpha) {
  cairo_set_source_rgba(cr, color.red, color.green, color.blue, color.alpha * alpha);
}

static void draw_axes(DamaChart *self, cairo_t *cr) {
  const GdkRGBA ink = dama_widget_color(gtk_widget_get_parent(GTK_WIDGET(self)));
  const bool strong = adw_style_manager_get_high_contrast(adw_style_manager_get_default());
  const uint32_t last = self->trend.count - 1;
  const int64_t lines = lround((self->high - self->low) / self->step);
  for (int64_t line = 0; line <= lines; line++) {
    const double value = self->low + (double)line * self->step;
    const double y = round(y_of(self, value));
    set_color(cr, ink, strong ? 0.4 : 0.12);
    cairo_rectangle(cr, self->plot.origin.x, y, self->plot.size.width, 1);
    cairo_fill(cr);
    g_autofree char *text = g_strdup_printf("%.0f", value);
    set_color(cr, ink, strong ? 1 : 0.65);
    draw_text(self, cr, text, self->plot.origin.x - PADDING, y, 1, 0.5);
  }

  const double y = y_of(self, self->low) + PADDING;
  if (self->pointed >= 0) {
    g_autofree char *date = date_of(self, self->pointed);
    g_autofree char *text = g_strdup_printf("%.0f%s%s", self->trend.points[self->pointed].value,
                                            *date ? " · " : "", date);
    set_color(cr, ink, 1);
    draw_text(self, cr, text, x_of(self, self->pointed), y, (double)self->pointed / last, 0);
    return;
  }
  g_autofree char *from = date_of(self, 0);
  g_autofree char *to = date_of(self, last);
  if (!g_str_equal(from, to))
    draw_text(self, cr, from, x_of(self, 0), y, 0, 0);
  draw_text(self, cr, to, x_of(self, last), y, 1, 0);
}

static void trace(const DamaChart *self, cairo_t *cr) {
  for (uint32_t i = 0; i < self->trend.count; i++)
    cairo_line_to(cr, x_of(self, i), y_of(self, self->trend.points[i].value));
}

static void draw_line(DamaChart *self, cairo_t *cr) {
  const GdkRGBA color = dama_widget_color(GTK_WIDGET(self));
  const uint32_t last = self->trend.count - 1;
  const double bottom = y_of(self, self->low);
  cairo_pattern_t *fade = cairo_pattern_create_linear(0, self->plot.origin.y, 0, bottom);
  cairo_pattern_add_color_stop_rgba(fade, 0, color.red, color.green, color.blue, 0.28);
  cairo_pattern_add_color_stop_rgba(fade, 1, color.red, color.green, color.blue, 0.02);
  cairo_set_source(cr, fade);
  cairo_pattern_destroy(fade);
  cairo_move_to(cr, x_of(self, 0), bottom);
  trace(self, cr);
  cairo_line_to(cr, x_of(self, last), bottom);
  cairo_fill(cr);

  set_color(cr, color, 1);
  cairo_set_line_width(cr, 2);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  trace(self, cr);
  cairo_stroke(cr);
  const uint32_t marked = self->pointed >= 0 ? (uint32_t)self->pointed : last;
  for (uint32_t i = 0; i <= last; i++) {
    if (i == marked || self->trend.count <= MOST_DOTS) {
      cairo_arc(cr, x_of(self, i), y_of(self, self->trend.points[i].value), i == marked ? 4.5 : 2.5,
                0, 2 * G_PI);
      cairo_fill(cr);
    }
  }
}

static void dama_chart_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  DamaChart *self = DAMA_CHART(widget);
  if (self->trend.count < 2)
    return;
  const float width = (float)gtk_widget_get_width(widget);
  const float height = (float)gtk_widget_get_height(widget);
  g_autofree char *widest = g_strdup_printf("%.0f", self->high);
  int text_width = 0;
  int text_height = 0;
  g_object_unref(layout_new(self, widest, &text_width, &text_height));
  const float left = (float)text_width + PADDING;
  const float top = (float)text_height / 2;
  self->plot = GRAPHENE_RECT_INIT(left, top, width - left - PADDING,
                                  height - top - (float)text_height - PADDING);

  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));
  draw_axes(self, cr);
  draw_line(self, cr);
  cairo_destroy(cr);
}

static void point_at(DamaChart *self, int32_t index) {
  if (self->pointed != index)
    gtk_widget_queue_draw(GTK_WIDGET(self));
  self->pointed = index;
}

static void on_motion(DamaChart *self, double x) {
  const double along = (x - self->plot.origin.x) / MAX(self->plot.size.width, 1);
  point_at(self, (int32_t)lround(CLAMP(along, 0, 1) * (self->trend.count - 1)));
}

static void on_leave(DamaChart *self) {
  point_at(self, -1);
}

static void dama_chart_class_init(DamaChartClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->snapshot = dama_chart_snapshot;
  gtk_widget_class_set_css_name(widget_class, "chart");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void dama_chart_init(DamaChart *self) {
  gtk_widget_set_size_request(GTK_WIDGET(self), -1, HEIGHT);
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
}
