#include "session/board/board-model.h"

#include "base/i18n.h"
#include "session/signals.h"

struct _DamaBoardModel {
  GObject parent;
  DamaBoardState view;
  DamaMoveEntry entry;
  GArray *shapes;
  bool touch_move;
  DamaSquare touched;
  DamaTravel announced; /* the move just entered, so that it is shown the way it was made */
};

G_DEFINE_FINAL_TYPE(DamaBoardModel, dama_board_model, G_TYPE_OBJECT)

typedef enum { CHANGED, MOVE_ENTERED, REFUSED, TOUCHED, SHAPE_DRAWN, SIGNALS } Signal;
static guint signals[SIGNALS];

static void finalize(GObject *object) {
  DamaBoardModel *self = DAMA_BOARD_MODEL(object);
  dama_move_entry_clear(&self->entry);
  g_array_unref(self->shapes);
  g_free(self->view.names[DAMA_WHITE]);
  g_free(self->view.names[DAMA_BLACK]);
  G_OBJECT_CLASS(dama_board_model_parent_class)->finalize(object);
}

static void dama_board_model_class_init(DamaBoardModelClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
  signals[MOVE_ENTERED] = dama_signal_new(klass, "move-entered", G_TYPE_POINTER);
  signals[REFUSED] = dama_signal_new(klass, "refused", G_TYPE_POINTER);
  signals[TOUCHED] = dama_signal_new(klass, "touched", G_TYPE_UINT);
  signals[SHAPE_DRAWN] = dama_signal_new(klass, "shape-drawn", G_TYPE_POINTER);
}

static bool takes_input(DamaBoardModel *self) {
  return self->view.movable && !self->view.veiled;
}

/* Brings the parts of the view that follow from the entry up to date. */
static void publish(DamaBoardModel *self) {
  DamaBoardState *view = &self->view;
  const DamaMoveEntry *entry = &self->entry;
  view->position = dama_route_position(&entry->position, &entry->path, entry->path.length);
  view->entered = entry->path;
  view->held = dama_route_square(&entry->path, entry->path.length);
  view->landings = dama_move_entry_landings(entry);
  view->ends = dama_move_entry_ends(entry, NULL) & ~view->landings;
  if (!takes_input(self))
    view->pickable = 0;
  else if (entry->path.length > 0 || self->touched != DAMA_NO_SQUARE)
    view->pickable = dama_bit(view->held);
  else
    view->pickable = entry->pickable;
  view->must_take = entry->captures > 0 ? view->pickable : 0;
  g_signal_emit(self, signals[CHANGED], 0);
}

static void set_travel(DamaBoardModel *self, DamaTravel travel) {
  travel.serial = self->view.travel.serial + 1;
  self->view.travel = travel;
}

static void restart_entry(DamaBoardModel *self) {
  if (self->entry.path.length > 0)
    set_travel(self, (DamaTravel){0});
  dama_move_entry_pick(&self->entry, takes_input(self) ? self->touched : DAMA_NO_SQUARE);
  self->view.required.length = 0;
}

static void set_position(DamaBoardModel *self, const DamaPosition *position) {
  const DamaPosition copy = *position; /* it may be our own */
  dama_move_entry_clear(&self->entry);
  dama_move_entry_init(&self->entry, &copy);
  self->touched = DAMA_NO_SQUARE;
  self->announced.route.length = 0;
  self->view.required.length = self->view.suggestion.length = self->view.threat.length = 0;
  set_travel(self, (DamaTravel){0});
}

static bool is_shown(DamaBoardModel *self, const DamaPosition *position) {
  return dama_position_equal(position, &self->entry.position);
}

static void dama_board_model_init(DamaBoardModel *self) {
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  self->view.shapes = self->shapes = g_array_new(FALSE, FALSE, sizeof(DamaShape));
  set_position(self, &start);
  publish(self);
}

DamaBoardModel *dama_board_model_new(void) {
  return g_object_new(DAMA_TYPE_BOARD_MODEL, NULL);
}

const DamaBoardState *dama_board_model_get_state(DamaBoardModel *self) {
  return &self->view;
}

static DamaMove move_of(const DamaRoute *route) {
  return (DamaMove){.from = route->from,
                    .to = dama_route_square(route, route->length),
                    .captured = dama_route_taken(route, route->length)};
}

static bool makes(const DamaRoute *route, DamaMove move) {
  return route->length > 0 && dama_move_equal(move_of(route), move);
}

void dama_board_model_show(DamaBoardModel *self, const DamaPosition *position) {
  if (!is_shown(self, position))
    set_position(self, position);
  else if (self->view.last.length == 0)
    return;
  self->view.last.length = 0;
  publish(self);
}

void dama_board_model_show_move(DamaBoardModel *self, const DamaPosition *before, DamaMove move,
                                bool animate) {
  const DamaPosition after = dama_play(before, move);
  if (is_shown(self, &after) && makes(&self->view.last, move))
    return;
  DamaTravel travel = self->announced;
  if (!is_shown(self, before) || !makes(&travel.route, move))
    travel = (DamaTravel){.before = *before, .route = dama_route(before, move), .complete = true};
  if (!is_shown(self, &after))
    set_position(self, &after);
  self->view.last = travel.route;
  if (animate)
    set_travel(self, travel);
  publish(self);
}

void dama_board_model_set_movable(DamaBoardModel *self, bool movable) {
  if (self->view.movable == movable)
    return;
  self->view.movable = movable;
  restart_entry(self);
  publish(self);
}

void dama_board_model_set_veiled(DamaBoardModel *self, bool veiled) {
  if (self->view.veiled == veiled)
    return;
  self->view.veiled = veiled;
  restart_entry(self);
  publish(self);
}

void dama_board_model_set_touch_move(DamaBoardModel *self, bool enabled, DamaSquare touched) {
  /* A stored game may name a piece that cannot move, which must not lock the board. */
  if (!enabled || touched >= DAMA_SQUARES || !(self->entry.pickable & dama_bit(touched)))
    touched = DAMA_NO_SQUARE;
  self->touch_move = enabled;
  if (self->touched == touched)
    return;
  self->touched = touched;
  restart_entry(self);
  publish(self);
}

void dama_board_model_set_bottom(DamaBoardModel *self, DamaSide side) {
  if (self->view.bottom == side)
    return;
  self->view.bottom = side;
  publish(self);
}

DamaSide dama_board_model_get_bottom(DamaBoardModel *self) {
  return self->view.bottom;
}

static void set_arrow(DamaBoardModel *self, DamaRoute *arrow, DamaSide side, const DamaMove *move) {
  if (move ? makes(arrow, *move) : arrow->length == 0)
    return;
  DamaPosition position = self->entry.position;
  position.turn = side;
  DamaMove legal = move ? *move : (DamaMove){0};
  *arrow =
      move && dama_move_complete(&position, &legal) ? dama_route(&position, legal) : (DamaRoute){0};
  publish(self);
}

void dama_board_model_set_suggestion(DamaBoardModel *self, const DamaMove *move) {
  set_arrow(self, &self->view.suggestion, self->entry.position.turn, move);
}

void dama_board_model_set_threat(DamaBoardModel *self, const DamaMove *move) {
  set_arrow(self, &self->view.threat, dama_opponent(self->entry.position.turn), move);
}

void dama_board_model_set_shapes(DamaBoardModel *self, const GArray *shapes) {
  if (self->shapes->len == 0 && (!shapes || shapes->len == 0))
    return;
  g_array_set_size(self->shapes, 0);
  if (shapes)
    g_array_append_vals(self->shapes, shapes->data, shapes->len);
  publish(self);
}

void dama_board_model_set_name(DamaBoardModel *self, DamaSide side, const char *name) {
  g_free(self->view.names[side]);
  self->view.names[side] = name ? dama_isolate(name) : NULL;
}

/* `attempt` is how far the player got, which decides the route that is shown. */
static void refuse(DamaBoardModel *self, const DamaMoveEntry *attempt, DamaRefusal refusal) {
  self->view.required.length = 0;
  if (attempt->captures > 0 && refusal.kind != DAMA_REFUSAL_AMBIGUOUS &&
      refusal.kind != DAMA_REFUSAL_NOT_A_MOVE && refusal.kind != DAMA_REFUSAL_NO_PIECE &&
      refusal.kind != DAMA_REFUSAL_NOT_YOUR_TURN)
    self->view.required = dama_move_entry_route(attempt, DAMA_NO_SQUARE);
  const char *name = self->view.names[attempt->position.turn];
  const bool by_name = name && refusal.kind == DAMA_REFUSAL_NOT_YOUR_TURN;
  /* Translators: %s is the name of a person of any gender */
  g_autofree char *named = by_name ? g_strdup_printf(_("It is %s’s turn"), name) : NULL;
  if (named)
    refusal.message = named;
  publish(self);
  g_signal_emit(self, signals[REFUSED], 0, &refusal);
}

static void refuse_untouched(DamaBoardModel *self) {
  char name[DAMA_SQUARE_TEXT_SIZE];
  /* Translators: %s is the square on which that piece stands, such as e3. */
  g_autofree char *message = g_strdup_printf(_("Touch-move: you must play the piece on %s"),
                                             dama_square_format(self->touched, name));
  refuse(self, &self->entry, (DamaRefusal){DAMA_REFUSAL_TOUCH_MOVE, message});
}

static void announce(DamaBoardModel *self, DamaRoute route, uint8_t shown) {
  DamaMove move = move_of(&route);
  const bool legal = dama_move_complete(&self->entry.position, &move);
  g_assert(legal);
  self->announced = (DamaTravel){
      .before = self->entry.position, .route = route, .shown = shown, .complete = true};
  restart_entry(self);
  g_signal_emit(self, signals[MOVE_ENTERED], 0, &move);
  publish(self);
}

static void pick_piece(DamaBoardModel *self, DamaSquare square) {
  if (self->touched != DAMA_NO_SQUARE && square != self->touched) {
    refuse_untouched(self);
    return;
  }
  const bool pickable = self->entry.pickable & dama_bit(square);
  const bool binds = pickable && self->touch_move && self->touched == DAMA_NO_SQUARE;
  restart_entry(self);
  if (!pickable) {
    g_autofree char *message = NULL;
    const DamaRefusalKind kind = dama_explain_piece(&self->entry, square, &message);
    refuse(self, &self->entry, (DamaRefusal){kind, message});
    return;
  }
  dama_move_entry_pick(&self->entry, square);
  if (binds)
    self->touched = square;
  publish(self);
  if (binds)
    g_signal_emit(self, signals[TOUCHED], 0, (guint)square);
}

/* A piece that was `carried` there need not be shown making the leg. */
static void send_piece(DamaBoardModel *self, DamaSquare square, bool carried) {
  DamaMoveEntry *entry = &self->entry;
  const uint8_t legs = entry->path.length;
  if (self->view.landings & dama_bit(square)) {
    if (dama_move_entry_advance(entry, square)) {
      announce(self, entry->path, legs + carried);
      return;
    }
    self->view.required.length = 0;
    set_travel(self, (DamaTravel){
                         .before = entry->position, .route = entry->path, .shown = legs + carried});
    publish(self);
  } else if (self->view.ends & dama_bit(square)) {
    announce(self, dama_move_entry_route(entry, square), legs);
  } else {
    g_autofree char *message = NULL;
    const DamaRefusalKind kind = dama_explain_target(entry, square, &message);
    if (entry->captures == 0)
      restart_entry(self);
    refuse(self, entry, (DamaRefusal){kind, message});
  }
}

void dama_board_model_pick(DamaBoardModel *self, DamaSquare square) {
  g_return_if_fail(square < DAMA_SQUARES);
  const DamaBoardState *view = &self->view;
  const DamaBitboard bit = dama_bit(square);
  if (!takes_input(self))
    return;

  const bool holding = view->held != DAMA_NO_SQUARE;
  const bool puts_back = square == view->held || square == view->entered.from;
  const bool is_own = view->position.pieces[view->position.turn] & bit;
  if (((view->landings | view->ends) & bit) || (holding && !puts_back && !is_own))
    send_piece(self, square, false);
  else if (puts_back)
    dama_board_model_cancel(self);
  else if (dama_position_occupied(&view->position) & bit)
    pick_piece(self, square);
}

void dama_board_model_drop(DamaBoardModel *self, DamaSquare square) {
  g_return_if_fail(square < DAMA_SQUARES);
  if (self->view.held != DAMA_NO_SQUARE && square != self->view.held)
    send_piece(self, square, true);
}

void dama_board_model_cancel(DamaBoardModel *self) {
  restart_entry(self);
  publish(self);
}

void dama_board_model_type(DamaBoardModel *self, const char *move) {
  if (!takes_input(self))
    return;
  DamaMove first = {0};
  const size_t count = dama_move_find(&self->entry.position, move, &first);

  restart_entry(self);
  if (count > 0 && self->touched != DAMA_NO_SQUARE && first.from != self->touched) {
    refuse_untouched(self);
  } else if (count == 1) {
    announce(self, dama_route(&self->entry.position, first), 0);
  } else {
    g_auto(DamaMoveEntry) attempt;
    dama_move_entry_init(&attempt, &self->entry.position);
    g_autofree char *message = NULL;
    const DamaRefusalKind kind = dama_explain_text(&attempt, move, &message);
    refuse(self, &attempt, (DamaRefusal){kind, message});
  }
}

void dama_board_model_draw(DamaBoardModel *self, DamaShape shape) {
  g_signal_emit(self, signals[SHAPE_DRAWN], 0, &shape);
}
