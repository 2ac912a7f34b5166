#include "ui/play/move-text.h"

#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

enum {
  INDENT = 14,
  MAX_INDENTS = 6,
  LEAST_WIDTH = 24,
  LEAST_HEIGHT = 16,
  REMARK_ALPHA = 0xb333,
  NUMBER_ALPHA = 0x9999,
};

struct _DamaMoveText {
  GtkWidget parent_instance;
  DamaDesk *desk;
  DamaMoveRow *row;
  PangoLayout *layout;
  const DamaSpan *current;
  const DamaSpan *pointed_at;
};

G_DEFINE_FINAL_TYPE(DamaMoveText, dama_move_text, GTK_TYPE_WIDGET)

static const DamaSpan *span_at(const DamaMoveText *self, guint index) {
  return &g_array_index(self->row->spans, DamaSpan, index);
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, const DamaSpan *span) {
  attribute->start_index = span->start;
  attribute->end_index = span->end;
  pango_attr_list_insert(list, attribute);
}

static PangoLayout *new_layout(DamaMoveText *self) {
  PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), self->row->text->str);
  g_autoptr(PangoAttrList) list = pango_attr_list_new();
  for (guint i = 0; i < self->row->spans->len; i++) {
    const DamaSpan *span = span_at(self, i);
    const guint16 alpha = span->kind == DAMA_SPAN_REMARK ? REMARK_ALPHA : NUMBER_ALPHA;
    add_attribute(list,
                  span->kind == DAMA_SPAN_MOVE ? pango_attr_allow_breaks_new(FALSE)
                                               : pango_attr_foreground_alpha_new(alpha),
                  span);
  }
  pango_layout_set_attributes(layout, list);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  return layout;
}

/* Pango keeps the lines while the width and the font stay the same. */
static PangoLayout *layout_for(DamaMoveText *self, int width) {
  if (!self->layout)
    self->layout = new_layout(self);
  pango_layout_set_width(self->layout, width * PANGO_SCALE);
  return self->layout;
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* The list also asks for the height at the least width, which it never gives. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  DamaMoveText *self = DAMA_MOVE_TEXT(widget);
  *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : LEAST_HEIGHT;
  if (orientation == GTK_ORIENTATION_VERTICAL && for_size > LEAST_WIDTH && self->row) {
    int height;
    pango_layout_get_pixel_size(layout_for(self, for_size), NULL, &height);
    *minimum = MAX(height, LEAST_HEIGHT);
  }
  *natural = *minimum;
}

static void shade(PangoLayout *layout, GtkSnapshot *snapshot, const DamaSpan *span, GdkRGBA color) {
  PangoRectangle first, last;
  pango_layout_index_to_pos(layout, (int)span->start, &first);
  const char *text = pango_layout_get_text(layout);
  pango_layout_index_to_pos(layout, (int)(g_utf8_prev_char(text + span->end) - text), &last);
  const int right = last.y == first.y ? last.x + last.width : pango_layout_get_width(layout);
  GskRoundedRect box;
  gsk_rounded_rect_init_from_rect(
      &box,
      &GRAPHENE_RECT_INIT(PANGO_PIXELS(first.x) - 3, PANGO_PIXELS(first.y),
                          PANGO_PIXELS(right - first.x) + 6, PANGO_PIXELS(first.height)),
      4);
  gtk_snapshot_push_rounded_clip(snapshot, &box);
  gtk_snapshot_append_color(snapshot, &color, &box.bounds);
  gtk_snapshot_pop(snapshot);
}

static void snapshot_text(GtkWidget *widget, GtkSnapshot *snapshot) {
  DamaMoveText *self = DAMA_MOVE_TEXT(widget);
  if (!self->row)
    return;
  PangoLayout *layout = layout_for(self, gtk_widget_get_width(widget));
  const GdkRGBA ink = dama_widget_color(widget);
  if (self->pointed_at)
    shade(layout, snapshot, self->pointed_at, (GdkRGBA){ink.red, ink.green, ink.blue, 0.08F});
  if (self->current)
    shade(layout, snapshot, self->current, (GdkRGBA){0.21F, 0.52F, 0.89F, 0.35F});
  gtk_snapshot_append_layout(snapshot, layout, &ink);
}

static const DamaSpan *move_at(DamaMoveText *self, double x, double y) {
  int index;
  if (!self->layout || !pango_layout_xy_to_index(self->layout, (int)(x * PANGO_SCALE),
                                                 (int)(y * PANGO_SCALE), &index, NULL))
    return NULL;
  for (guint i = 0; i < self->row->spans->len; i++) {
    const DamaSpan *span = span_at(self, i);
    /* A number belongs to the move after it. */
    if (span->start <= (guint)index && (guint)index < span->end && span->kind != DAMA_SPAN_REMARK)
      return span->node ? span : span + 1;
  }
  return NULL;
}

static void point_at(DamaMoveText *self, const DamaSpan *span) {
  if (span == self->pointed_at)
    return;
  self->pointed_at = span;
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), span ? "pointer" : NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_motion(DamaMoveText *self, double x, double y) {
  point_at(self, move_at(self, x, y));
}

static void on_leave(DamaMoveText *self) {
  point_at(self, NULL);
}

static void on_released(DamaMoveText *self, int presses, double x, double y) {
  const DamaSpan *span = move_at(self, x, y);
  if (span)
    dama_desk_show(self->desk, span->node);
}

static void set_row(DamaMoveText *self, DamaMoveRow *row) {
  static const char *const styles[] = {[DAMA_ROW_COMMENT] = "comment",
                                       [DAMA_ROW_VARIATION] = "variation",
                                       [DAMA_ROW_TRIAL] = "trial"};
  GtkWidget *widget = GTK_WIDGET(self);
  point_at(self, NULL);
  self->current = NULL;
  g_clear_pointer(&self->row, dama_move_row_unref);
  g_clear_object(&self->layout);
  self->row = dama_move_row_ref(row);
  gtk_widget_set_css_classes(widget, (const char *[]){styles[row->kind], NULL});
  gtk_widget_set_margin_start(widget, INDENT * MIN((int)row->depth, MAX_INDENTS));
  dama_set_accessible_name(widget, row->text->str);
  gtk_widget_queue_resize(widget);
}

void dama_move_text_show(DamaMoveText *self, DamaMoveRow *row, const DamaNode *current) {
  if (row != self->row)
    set_row(self, row);
  const DamaSpan *was = self->current;
  self->current = NULL;
  for (guint i = 0; i < row->spans->len; i++)
    if (span_at(self, i)->node == current)
      self->current = span_at(self, i);
  if (self->current != was)
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void dama_move_text_finalize(GObject *object) {
  DamaMoveText *self = DAMA_MOVE_TEXT(object);
  g_clear_pointer(&self->row, dama_move_row_unref);
  g_clear_object(&self->layout);
  G_OBJECT_CLASS(dama_move_text_parent_class)->finalize(object);
}

static void dama_move_text_class_init(DamaMoveTextClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = dama_move_text_finalize;
  widget_class->get_request_mode = get_request_mode;
  widget_class->measure = measure;
  widget_class->snapshot = snapshot_text;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void dama_move_text_init(DamaMoveText *self) {
  GtkEventController *motion = gtk_event_controller_motion_new();
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
  dama_keep_left_to_right(GTK_WIDGET(self));
}

GtkWidget *dama_move_text_new(DamaDesk *desk) {
  DamaMoveText *self = g_object_new(DAMA_TYPE_MOVE_TEXT, NULL);
  self->desk = desk;
  return GTK_WIDGET(self);
}
