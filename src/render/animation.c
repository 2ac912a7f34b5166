#include "render/animation.h"

#include "base/i18n.h"
#include "render/gif.h"
#include "render/wording.h"

enum {
  FRAMES_IN_FLIGHT = 2,
  FLIGHT_MS = 60,
  LANDING_MS = 260,
  MOVE_MS = 800,
  ARROWS_MS = 1800,
  FIRST_MS = 1500,
  LAST_MS = 4000,
};

/* Combinations */

static bool captures(const DamaNode *node) {
  return node && node->parent && node->move.captured;
}

/* A capture, or a move that offers one. */
static bool is_forcing(const DamaNode *node) {
  return node && node->parent && (captures(node) || captures(node->next));
}

bool dama_span_combination(const DamaNode *node, DamaSpan *span) {
  *span = (DamaSpan){node, node};
  if (!is_forcing(node) && !is_forcing(node->next))
    return false;
  /* The way back may lead out of a variation, so it does not look at `next`. */
  for (const DamaNode *after = node->next;
       span->start->parent && (captures(span->start) || captures(after));
       span->start = span->start->parent)
    after = span->start;
  while (is_forcing(span->end->next))
    span->end = span->end->next;
  return true;
}

/* The frames */

typedef struct {
  DamaPicture picture;
  DamaRoute route; /* that led to it */
  char *move;      /* NULL at the start of a game */
  bool annotated;
} Step;

struct DamaAnimation {
  GArray *steps;
  char *players;
  char *outcome; /* NULL unless the span ends the game */
  DamaGeometry geometry;
  DamaLook look;
};

static void clear_step(void *data) {
  Step *step = data;
  dama_picture_clear(&step->picture);
  g_free(step->move);
}

DamaAnimation *dama_animation_new(const DamaRecord *record, DamaSpan span, DamaSide bottom,
                                  const DamaLook *look, int size, GError **error) {
  g_assert(size >= DAMA_CARD_MIN_SIZE && size <= DAMA_ANIMATION_MAX_SIZE);
  const uint32_t plies = span.end->ply - span.start->ply;
  if (plies > DAMA_ANIMATION_MAX_PLIES) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("Too long for an animation. Plies: %u; the limit is %u."), plies,
                DAMA_ANIMATION_MAX_PLIES);
    return NULL;
  }
  DamaAnimation *self = g_new0(DamaAnimation, 1);
  self->players = dama_wording_players(record);
  self->outcome = span.end == dama_record_last(record) ? dama_wording_outcome(record) : NULL;
  self->geometry = dama_card_geometry(size, bottom);
  self->look = dama_card_look(look);
  self->steps = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Step)), plies + 1);
  g_array_set_clear_func(self->steps, clear_step);
  for (const DamaNode *node = span.end; node && node != span.start->parent; node = node->parent) {
    Step *step = &g_array_index(self->steps, Step, node->ply - span.start->ply);
    step->picture = dama_picture_of_node(node, bottom);
    step->annotated = node->shapes != NULL;
    if (node->parent) {
      step->route = dama_route(&node->parent->position, node->move);
      step->move = dama_wording_move(node, true);
    }
  }
  return self;
}

void dama_animation_free(DamaAnimation *self) {
  g_array_unref(self->steps);
  g_free(self->players);
  g_free(self->outcome);
  g_free(self);
}

typedef struct {
  const DamaAnimation *animation;
  DamaPainter painter;
  cairo_surface_t *board, *frame;
  cairo_t *cr; /* on `frame` */
} Stage;

static void restore(const Stage *stage, int top, int height) {
  cairo_set_source_surface(stage->cr, stage->board, 0, 0);
  cairo_rectangle(stage->cr, 0, top, stage->animation->geometry.size, height);
  cairo_fill(stage->cr);
}

static void clear_squares(const Stage *stage) {
  const DamaGeometry *geometry = &stage->animation->geometry;
  restore(stage, geometry->frame, geometry->size - geometry->frame);
}

static void set_caption(const Stage *stage, const char *text, const char *move) {
  const DamaAnimation *animation = stage->animation;
  restore(stage, 0, animation->geometry.frame);
  dama_card_draw_caption(stage->cr, &animation->geometry, &animation->look, NULL, text, move);
}

static void show(Stage *stage, const DamaPicture *picture) {
  clear_squares(stage);
  dama_painter_draw_picture(&stage->painter, stage->cr, picture);
}

/* Each kind of piece on both kinds of square, a last move, and the first steps with arrows. */
static DamaPalette *choose_palette(Stage *stage) {
  enum { MOST_SAMPLES = 8 };
  const DamaAnimation *animation = stage->animation;
  DamaPalette *palette = dama_palette_new();
  g_auto(DamaPicture) all = {{{0x0f0f, UINT64_C(0x0f0f) << 48}, UINT64_C(0x0303000000000303)},
                             animation->geometry.bottom};
  const DamaRoute routes[] = {{16, 1, {32}, {24}}, {47, 1, {31}, {39}}};
  for (size_t i = 0; i < G_N_ELEMENTS(routes); i++)
    dama_picture_add_route(&all, DAMA_SIGN_LAST_MOVE, DAMA_INK_YELLOW, &routes[i]);
  set_caption(stage, animation->players, NULL);
  show(stage, &all);
  dama_palette_sample(palette, stage->frame);
  for (guint i = 0, samples = 0; i < animation->steps->len && samples < MOST_SAMPLES; i++) {
    const Step *step = &g_array_index(animation->steps, Step, i);
    if (!step->annotated)
      continue;
    show(stage, &step->picture);
    dama_palette_sample(palette, stage->frame);
    samples++;
  }
  dama_palette_choose(palette);
  return palette;
}

/* All but the last landing. */
static void add_travel(Stage *stage, DamaGif *gif, const DamaPosition *before,
                       const DamaRoute *route) {
  const DamaGeometry *geometry = &stage->animation->geometry;
  for (int moment = 1; moment < route->length * (FRAMES_IN_FLIGHT + 1); moment++) {
    const DamaFlight flight =
        dama_flight(geometry, before, route, moment / (FRAMES_IN_FLIGHT + 1.0));
    clear_squares(stage);
    /* A piece in the air must leave nothing in the caption. */
    cairo_save(stage->cr);
    cairo_rectangle(stage->cr, 0, geometry->frame, geometry->size, geometry->size);
    cairo_clip(stage->cr);
    dama_painter_draw_flight(&stage->painter, stage->cr, &flight);
    cairo_restore(stage->cr);
    dama_gif_add(gif, stage->frame, moment % (FRAMES_IN_FLIGHT + 1) ? FLIGHT_MS : LANDING_MS);
  }
}

static bool add_steps(Stage *stage, DamaGif *gif, const DamaWatch *watch, GError **error) {
  const DamaAnimation *animation = stage->animation;
  const Step *steps = (const Step *)animation->steps->data;
  const guint count = animation->steps->len;
  for (guint i = 0; i < count; i++) {
    if (!dama_watch_go_on(watch, (double)i / count, error))
      return false;
    const bool last = i + 1 == count;
    set_caption(stage, animation->players, steps[i].move);
    if (i > 0)
      add_travel(stage, gif, &steps[i - 1].picture.position, &steps[i].route);
    if (last && animation->outcome)
      set_caption(stage, animation->outcome, steps[i].move);
    show(stage, &steps[i].picture);
    dama_gif_add(gif, stage->frame,
                 last                 ? LAST_MS
                 : steps[i].annotated ? ARROWS_MS
                 : i == 0             ? FIRST_MS
                                      : MOVE_MS);
  }
  return dama_check_cairo(cairo_status(stage->cr), error);
}

bool dama_animation_save(const DamaAnimation *self, const char *path, const DamaWatch *watch,
                         GError **error) {
  g_auto(DamaOutput) output = {0};
  if (!dama_output_open(&output, path, error))
    return false;
  const int size = self->geometry.size;
  g_autoptr(cairo_surface_t) board = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
  g_autoptr(cairo_surface_t) frame = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
  g_autoptr(cairo_t) board_cr = cairo_create(board);
  g_autoptr(cairo_t) cr = cairo_create(frame);
  if (!dama_check_cairo(cairo_status(cr), error))
    return false;
  dama_art_board(board_cr, &self->geometry, &self->look);

  Stage stage = {self, {&self->geometry, &self->look}, board, frame, cr};
  g_autoptr(DamaPalette) palette = choose_palette(&stage);
  DamaGif *gif = dama_gif_new(&output, palette, size);
  const bool drawn = add_steps(&stage, gif, watch, error);
  dama_painter_clear(&stage.painter);
  return dama_gif_finish(gif, drawn ? error : NULL) && drawn && dama_output_commit(&output, error);
}
