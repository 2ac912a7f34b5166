#include "session/review/walk.h"

#include "learn/personal.h"
#include "session/signals.h"

typedef struct {
  uint32_t ply;
  bool asks; /* a retry is still to come */
} Stop;

struct _DamaWalk {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaReviewer *judge;
  DamaBoardModel *board;
  DamaAnalysis *analysis;
  DamaGuide *guide;
  DamaExplainer *explainer;
  DamaRetry *retry;
  GArray *stops; /* of Stop, in the game's order */
  DamaWalkState state;
};

G_DEFINE_FINAL_TYPE(DamaWalk, dama_walk, G_TYPE_OBJECT)

typedef enum { PROP_RETRY = 1, PROPS } Property;
static GParamSpec *specs[PROPS];
static guint changed_signal;

const DamaWalkState *dama_walk_get_state(DamaWalk *self) {
  return &self->state;
}

DamaExplainer *dama_walk_get_explainer(DamaWalk *self) {
  return self->explainer;
}

DamaRetry *dama_walk_get_retry(DamaWalk *self) {
  return self->retry;
}

static const DamaReview *review_of(DamaWalk *self) {
  return dama_guide_get_review(self->guide);
}

static DamaGame *game_of(DamaWalk *self) {
  return dama_analysis_get_game(self->analysis);
}

static void tell(DamaWalk *self) {
  g_signal_emit(self, changed_signal, 0);
}

/* The stops */

static Stop *stop_at(DamaWalk *self, uint32_t index) {
  return &g_array_index(self->stops, Stop, index);
}

uint32_t dama_walk_get_stop(DamaWalk *self, uint32_t index) {
  return stop_at(self, index)->ply;
}

static uint32_t stops_before(DamaWalk *self, uint32_t ply) {
  uint32_t count = 0;
  while (count < self->stops->len && stop_at(self, count)->ply < ply)
    count++;
  return count;
}

static void clear_stops(DamaWalk *self) {
  g_array_set_size(self->stops, 0);
  self->state.stops = self->state.asked = self->state.found = 0;
}

static void add_stop(DamaWalk *self, uint32_t ply, bool asks) {
  const Stop stop = {ply, asks};
  g_array_insert_val(self->stops, stops_before(self, ply), stop);
  self->state.stops++;
}

static bool is_own_mistake(DamaWalk *self, uint32_t ply) {
  const DamaDetails *details = dama_game_get_details(game_of(self));
  return !dama_game_is_live(game_of(self)) &&
         (details->mode == DAMA_MODE_COMPUTER || dama_mode_is_between_people(details->mode)) &&
         dama_is_mistake_to_retry(review_of(self), details, ply);
}

static void take_overview(DamaWalk *self) {
  const DamaDetails *details = dama_game_get_details(game_of(self));
  clear_stops(self);
  self->state.overview = dama_overview_of(
      review_of(self), dama_mode_has_own_side(details->mode) ? &details->own_side : NULL);
  const uint32_t ply = self->state.overview.practice_ply;
  if (self->state.overview.has_practice)
    self->state.theme = dama_theme_of_mistake(&dama_review_positions(review_of(self))[ply - 1],
                                              dama_review_verdict(review_of(self), ply));
}

static void plan_highlights(DamaWalk *self) {
  const DamaOverview *overview = &self->state.overview;
  take_overview(self);
  for (uint32_t i = 0; i < overview->moment_count; i++)
    add_stop(self, overview->moments[i], is_own_mistake(self, overview->moments[i]));
  if (overview->find)
    add_stop(self, overview->find, false);
}

/* The pages */

static void end_retry(DamaWalk *self) {
  if (!self->retry)
    return;
  g_clear_object(&self->retry);
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_RETRY]);
}

static void turn_to(DamaWalk *self, DamaWalkPage page, uint32_t ply) {
  const uint32_t index = stops_before(self, ply);
  self->state.page = page;
  self->state.ply = ply;
  self->state.stop = index < self->stops->len && stop_at(self, index)->ply == ply ? index + 1 : 0;
  self->state.answer = DAMA_ANSWER_NONE;
  dama_explainer_set_pointing(self->explainer, page == DAMA_WALK_MOVE);
  end_retry(self);
}

static void show_page(DamaWalk *self, DamaWalkPage page) {
  turn_to(self, page, 0);
  dama_explainer_stop(self->explainer);
  tell(self);
}

/* A line that was only shown does not stay on the board. */
static void leave_moves(DamaWalk *self, DamaWalkPage page) {
  const bool was_on_move = self->state.page == DAMA_WALK_MOVE;
  end_retry(self);
  if (was_on_move) {
    const uint32_t ply = page == DAMA_WALK_CLOSED ? self->state.ply : G_MAXUINT32;
    dama_explainer_rest(self->explainer, MIN(ply, dama_review_plies(review_of(self))));
  }
  show_page(self, page);
}

static DamaShownLine proof_of(DamaWalk *self, uint32_t ply) {
  const DamaVerdict *verdict = dama_review_verdict(review_of(self), ply);
  const bool missed = dama_verdict_proof(verdict) == &verdict->best || verdict->played.length == 1;
  return dama_judgement_is_bad(verdict->judgement) && missed ? DAMA_SHOW_BETTER : DAMA_SHOW_SEQUEL;
}

static void explain(DamaWalk *self, DamaAnswer answer) {
  const uint32_t ply = self->state.ply;
  self->state.answer = answer;
  end_retry(self);
  dama_explainer_present(self->explainer, ply,
                         answer == DAMA_ANSWER_SHOWN ? DAMA_SHOW_BETTER : proof_of(self, ply));
}

static void on_retry_changed(DamaWalk *self) {
  if (dama_retry_get_state(self->retry)->stage == DAMA_RETRY_SOLVED &&
      self->state.answer != DAMA_ANSWER_FOUND) {
    self->state.answer = DAMA_ANSWER_FOUND;
    self->state.found++;
  }
  tell(self);
}

static void on_retry_over(DamaWalk *self) {
  explain(self, DAMA_ANSWER_FOUND);
}

static void ask(DamaWalk *self) {
  self->state.asked++;
  self->retry = dama_retry_new(self->environment, self->judge, self->board);
  g_signal_connect_object(self->retry, "changed", G_CALLBACK(on_retry_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->retry, "over", G_CALLBACK(on_retry_over), self, G_CONNECT_SWAPPED);
  dama_retry_start(self->retry, review_of(self), self->state.ply);
  dama_explainer_pose(self->explainer, self->state.ply);
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_RETRY]);
}

void dama_walk_visit(DamaWalk *self, uint32_t ply) {
  turn_to(self, DAMA_WALK_MOVE, ply);
  Stop *stop = self->state.stop ? stop_at(self, self->state.stop - 1) : NULL;
  if (stop && stop->asks) {
    stop->asks = false;
    ask(self);
  } else {
    explain(self, DAMA_ANSWER_NONE);
  }
}

void dama_walk_open(DamaWalk *self) {
  if (dama_guide_is_running(self->guide)) {
    show_page(self, DAMA_WALK_WAITING);
  } else if (dama_guide_is_whole(self->guide)) {
    plan_highlights(self);
    leave_moves(self, DAMA_WALK_SUMMARY);
  }
}

void dama_walk_close(DamaWalk *self) {
  if (self->retry || dama_explainer_is_presenting(self->explainer))
    leave_moves(self, DAMA_WALK_CLOSED);
  else
    show_page(self, DAMA_WALK_CLOSED);
}

void dama_walk_interrupt(DamaWalk *self) {
  end_retry(self);
  dama_explainer_stop(self->explainer);
}

bool dama_walk_can_step(DamaWalk *self, bool forward) {
  if (!dama_guide_is_whole(self->guide) || self->state.page == DAMA_WALK_WAITING)
    return false;
  return forward || self->state.page >= DAMA_WALK_MOVE;
}

void dama_walk_step(DamaWalk *self, bool forward) {
  const DamaWalkState *state = &self->state;
  const uint32_t behind = state->page == DAMA_WALK_END
                              ? state->stops
                              : stops_before(self, forward ? state->ply + 1 : state->ply);
  if (state->page == DAMA_WALK_CLOSED || (!forward && behind == 0))
    dama_walk_open(self);
  else if (!forward)
    dama_walk_visit(self, stop_at(self, behind - 1)->ply);
  else if (state->page == DAMA_WALK_END)
    dama_walk_close(self);
  else if (behind < state->stops)
    dama_walk_visit(self, stop_at(self, behind)->ply);
  else
    leave_moves(self, DAMA_WALK_END);
}

bool dama_walk_has_mistakes(DamaWalk *self) {
  if (!dama_guide_is_whole(self->guide))
    return false;
  g_autoptr(GArray) plies =
      dama_mistakes_to_retry(review_of(self), dama_game_get_details(game_of(self)));
  return plies->len > 0;
}

void dama_walk_retry_mistakes(DamaWalk *self) {
  g_autoptr(GArray) plies =
      dama_mistakes_to_retry(review_of(self), dama_game_get_details(game_of(self)));
  take_overview(self);
  for (guint i = 0; i < plies->len; i++)
    add_stop(self, g_array_index(plies, uint32_t, i), true);
  dama_walk_visit(self, stop_at(self, 0)->ply);
}

bool dama_walk_can_reveal(DamaWalk *self) {
  return self->retry && self->state.answer == DAMA_ANSWER_NONE;
}

void dama_walk_reveal(DamaWalk *self) {
  explain(self, DAMA_ANSWER_SHOWN);
}

/* Following the user and the review */

static void on_wandered(DamaWalk *self) {
  const uint32_t ply = dama_explainer_get_ply(self->explainer);
  const DamaWalkPage page = self->state.page;
  if (!dama_guide_is_whole(self->guide) || page == DAMA_WALK_WAITING ||
      (page == DAMA_WALK_CLOSED && !dama_explainer_get_verdict(self->explainer)))
    return;
  if (page == DAMA_WALK_CLOSED)
    plan_highlights(self);
  if (ply == 0 && !dama_analysis_get_shown(self->analysis)->parent) {
    plan_highlights(self);
    turn_to(self, DAMA_WALK_SUMMARY, 0);
  } else if (ply > 0 && (page != DAMA_WALK_MOVE || ply != self->state.ply)) {
    turn_to(self, DAMA_WALK_MOVE, ply);
  }
  tell(self);
}

static void on_replaced(DamaWalk *self) {
  clear_stops(self);
  if (self->state.page != DAMA_WALK_WAITING)
    show_page(self, DAMA_WALK_CLOSED);
}

static void on_review_changed(DamaWalk *self) {
  if (self->state.page != DAMA_WALK_WAITING || dama_guide_is_running(self->guide))
    return;
  if (dama_guide_is_whole(self->guide))
    dama_walk_open(self);
  else
    show_page(self, DAMA_WALK_CLOSED);
}

DamaWalk *dama_walk_new(DamaEnvironment *environment, DamaReviewer *judge, DamaBoardModel *board,
                        DamaAnalysis *analysis, DamaGuide *guide) {
  DamaWalk *self = g_object_new(DAMA_TYPE_WALK, NULL);
  self->environment = g_object_ref(environment);
  self->judge = g_object_ref(judge);
  self->board = g_object_ref(board);
  self->analysis = g_object_ref(analysis);
  self->guide = g_object_ref(guide);
  /* Ahead of the explainer, so that nobody hears from it while a page tells of a former review. */
  g_signal_connect_object(guide, "replaced", G_CALLBACK(on_replaced), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(guide, "review-changed", G_CALLBACK(on_review_changed), self,
                          G_CONNECT_SWAPPED);
  self->explainer = dama_explainer_new(environment, analysis, guide);
  g_signal_connect_object(self->explainer, "changed", G_CALLBACK(tell), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->explainer, "wandered", G_CALLBACK(on_wandered), self,
                          G_CONNECT_SWAPPED);
  return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_object(value, DAMA_WALK(object)->retry);
}

static void finalize(GObject *object) {
  DamaWalk *self = DAMA_WALK(object);
  g_clear_object(&self->retry);
  g_array_unref(self->stops);
  g_object_unref(self->explainer);
  g_object_unref(self->guide);
  g_object_unref(self->analysis);
  g_object_unref(self->board);
  g_object_unref(self->judge);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_walk_parent_class)->finalize(object);
}

static void dama_walk_class_init(DamaWalkClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_RETRY] = g_param_spec_object("retry", NULL, NULL, DAMA_TYPE_RETRY, DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
  changed_signal = dama_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dama_walk_init(DamaWalk *self) {
  self->stops = g_array_new(FALSE, FALSE, sizeof(Stop));
}
