#include "ui/review/graph.h"

#include "base/i18n.h"
#include "render/art.h"
#include "ui/compat/compat.h"

#include <math.h>

enum { HEIGHT = 76, INSET = 7, SNAP_DISTANCE = 6 };

typedef struct {
  const DamaReview *review;
  double width;
  double height;
} Plot;

static double x_of(const Plot *plot, uint32_t ply) {
  return INSET + (plot->width - 2 * INSET) * ply / MAX(dama_review_plies(plot->review), 1);
}

static double y_of(const Plot *plot, double chance) {
  return INSET + (plot->height - 2 * INSET) * (1 - chance);
}

/* White's share below the curve and Black's above it, as far as the review has come. */
static void draw_shares(cairo_t *cr, const Plot *plot) {
  const uint32_t plies = dama_review_plies(plot->review);
  double chance = 0.5;
  double right = 0;
  cairo_move_to(cr, 0, plot->height);
  for (uint32_t ply = 0; ply <= plies; ply++) {
    if (!dama_review_chance(plot->review, ply, &chance))
      continue;
    if (right == 0)
      cairo_line_to(cr, 0, y_of(plot, chance));
    right = ply == plies ? plot->width : x_of(plot, ply);
    cairo_line_to(cr, x_of(plot, ply), y_of(plot, chance));
    cairo_line_to(cr, right, y_of(plot, chance));
  }
  cairo_line_to(cr, right, plot->height);
  cairo_path_t *white = cairo_copy_path(cr);

  cairo_new_path(cr);
  cairo_rectangle(cr, 0, 0, right, plot->height);
  dama_art_set_color(cr, 0x453f3a, 1);
  cairo_fill(cr);
  cairo_append_path(cr, white);
  dama_art_set_color(cr, 0xf0e8d6, 1);
  cairo_fill(cr);
  cairo_path_destroy(white);
}

/* The shape tells the judgement too: a dot for an inaccuracy, a square for a mistake, a diamond for
 * a blunder and a triangle for a good find. */
static void draw_mark(cairo_t *cr, double x, double y, DamaJudgement judgement) {
  static const struct {
    uint32_t color;
    uint32_t corners;
    double radius;
    double turn;
  } looks[DAMA_JUDGEMENTS] = {
      [DAMA_JUDGEMENT_ONLY_MOVE] = {0x26a269, 3, 5.5, -G_PI_2},
      [DAMA_JUDGEMENT_COMBINATION] = {0x26a269, 3, 5.5, -G_PI_2},
      [DAMA_JUDGEMENT_INACCURACY] = {0x3584e4, 16, 3.5, 0},
      [DAMA_JUDGEMENT_MISTAKE] = {0xe5850a, 4, 5, G_PI_4},
      [DAMA_JUDGEMENT_BLUNDER] = {0xe01b24, 4, 5.5, 0},
  };
  for (uint32_t i = 0; i < looks[judgement].corners; i++) {
    const double angle = looks[judgement].turn + 2 * G_PI * i / looks[judgement].corners;
    cairo_line_to(cr, x + looks[judgement].radius * cos(angle),
                  y + looks[judgement].radius * sin(angle));
  }
  cairo_close_path(cr);
  dama_art_set_color(cr, looks[judgement].color, 1);
  cairo_fill_preserve(cr);
  dama_art_set_color(cr, 0xffffff, 1);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *desk) {
  const Plot plot = {dama_guide_get_review(dama_desk_get_guide(desk)), width, height};
  if (!plot.review)
    return;
  draw_shares(cr, &plot);

  cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, 0.6);
  cairo_rectangle(cr, 0, floor(y_of(&plot, 0.5)), width, 1);
  cairo_fill(cr);
  const GdkRGBA cursor = dama_widget_color(GTK_WIDGET(area));
  gdk_cairo_set_source_rgba(cr, &cursor);
  cairo_rectangle(cr,
                  round(x_of(&plot, dama_node_branch_point(dama_desk_get_shown(desk))->ply)) - 1, 0,
                  2, height);
  cairo_fill(cr);

  for (uint32_t ply = 1; ply <= dama_review_plies(plot.review); ply++) {
    const DamaJudgement judgement = dama_review_verdict(plot.review, ply)->judgement;
    double chance;
    if (dama_judgement_is_marked(judgement) && dama_review_chance(plot.review, ply, &chance))
      draw_mark(cr, x_of(&plot, ply), y_of(&plot, chance), judgement);
  }
}

/* With `snap`, a marked move near `x` wins over the move exactly there. */
static uint32_t ply_at(const Plot *plot, double x, bool snap) {
  uint32_t nearest = 0;
  double least = INFINITY;
  for (uint32_t ply = 0; ply <= dama_review_plies(plot->review); ply++) {
    const bool marked =
        snap && ply && dama_judgement_is_marked(dama_review_verdict(plot->review, ply)->judgement);
    const double distance = fabs(x_of(plot, ply) - x) - (marked ? SNAP_DISTANCE : 0);
    if (distance < least) {
      least = distance;
      nearest = ply;
    }
  }
  return nearest;
}

static void show_at(GtkGestureDrag *drag, DamaDesk *desk, double x, bool snap) {
  GtkWidget *graph = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag));
  const Plot plot = {dama_guide_get_review(dama_desk_get_guide(desk)), gtk_widget_get_width(graph),
                     0};
  if (!plot.review)
    return;
  const DamaNode *node =
      dama_record_node_at(dama_game_get_record(dama_desk_get_game(desk)), ply_at(&plot, x, snap));
  if (node != dama_desk_get_shown(desk))
    dama_desk_show(desk, node);
}

static void on_press(GtkGestureDrag *drag, double x, double y, DamaDesk *desk) {
  gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
  show_at(drag, desk, x, true);
}

static void on_scrub(GtkGestureDrag *drag, double dx, double dy, DamaDesk *desk) {
  double x;
  if (fabs(dx) >= 2 && gtk_gesture_drag_get_start_point(drag, &x, NULL))
    show_at(drag, desk, x + dx, false);
}

GtkWidget *dama_review_graph_new(DamaDesk *desk) {
  GtkWidget *graph = g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                                  "content-height", HEIGHT, NULL);
  gtk_widget_add_css_class(graph, "review-graph");
  gtk_widget_set_cursor_from_name(graph, "pointer");
  dama_set_accessible_name(graph, _("Graph of winning chances"));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(graph), draw, desk, NULL);

  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_press), desk);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_scrub), desk);
  gtk_widget_add_controller(graph, GTK_EVENT_CONTROLLER(drag));
  g_signal_connect_object(dama_desk_get_guide(desk), "review-changed",
                          G_CALLBACK(gtk_widget_queue_draw), graph, G_CONNECT_SWAPPED);
  g_signal_connect_object(dama_desk_get_analysis(desk), "moved", G_CALLBACK(gtk_widget_queue_draw),
                          graph, G_CONNECT_SWAPPED);
  return graph;
}
