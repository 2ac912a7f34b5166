#include "session/review/explainer.h"

#include "session/signals.h"

/* Time to take in the arrows before the line starts, and its outcome after it. */
enum { LEAD_IN_MS = 1400, LINGER_MS = 1800 };

typedef enum { IDLE, LEADING_IN, PLAYING, LINGERING } Presentation;

struct _DamaExplainer {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaAnalysis *analysis;
  DamaGuide *guide;
  DamaAlarm *alarm;
  uint32_t held; /* the ply that is posed, or whose line is shown; or 0 */
  bool steering; /* the cursor's moves are ours */
  bool pointing;
  Presentation presentation;
  DamaShownLine presented;
};

G_DEFINE_FINAL_TYPE(DamaExplainer, dama_explainer, G_TYPE_OBJECT)

typedef enum { CHANGED, WANDERED, SIGNALS } Signal;
static guint signals[SIGNALS];

static const DamaNode *shown_of(DamaExplainer *self) {
  return dama_analysis_get_shown(self->analysis);
}

static const DamaNode *node_at(DamaExplainer *self, uint32_t ply) {
  return dama_record_node_at(dama_game_get_record(dama_analysis_get_game(self->analysis)), ply);
}

uint32_t dama_explainer_get_ply(DamaExplainer *self) {
  const DamaReview *review = dama_guide_get_review(self->guide);
  const DamaNode *shown = shown_of(self);
  const uint32_t ply = self->held ? self->held : dama_node_is_main_line(shown) ? shown->ply : 0;
  return review && ply <= dama_review_plies(review) ? ply : 0;
}

const DamaVerdict *dama_explainer_get_verdict(DamaExplainer *self) {
  const uint32_t ply = dama_explainer_get_ply(self);
  const DamaVerdict *verdict =
      ply ? dama_review_verdict(dama_guide_get_review(self->guide), ply) : NULL;
  return verdict && (self->held || dama_judgement_is_marked(verdict->judgement)) ? verdict : NULL;
}

void dama_add_move_arrows(GArray *shapes, const DamaPosition *before, DamaMove move,
                          DamaShapeColor color) {
  const DamaRoute route = dama_route(before, move);
  for (uint8_t leg = 0; leg < route.length; leg++) {
    const DamaShape arrow = {dama_route_square(&route, leg), route.landings[leg], color};
    g_array_append_val(shapes, arrow);
  }
}

void dama_explainer_set_pointing(DamaExplainer *self, bool pointing) {
  self->pointing = pointing;
}

/* Green is what was right. Red is the mistake, and once that is made, the reply to it. */
GArray *dama_explainer_dup_shapes(DamaExplainer *self) {
  const DamaNode *shown = shown_of(self);
  const DamaVerdict *verdict = dama_explainer_get_verdict(self);
  const uint32_t ply = dama_explainer_get_ply(self);
  GArray *shapes = g_array_new(FALSE, FALSE, sizeof(DamaShape));
  if (shown->shapes)
    g_array_append_vals(shapes, shown->shapes->data, shown->shapes->len);
  if (!self->pointing || !verdict || shown->ply > ply || !dama_node_is_main_line(shown))
    return shapes;
  const DamaPosition *before = &node_at(self, ply - 1)->position;
  const DamaLine *played = &verdict->played;
  const bool bad = dama_judgement_is_bad(verdict->judgement);
  dama_add_move_arrows(shapes, before, bad ? verdict->best.moves[0] : played->moves[0],
                       DAMA_SHAPE_GREEN);
  if (bad && shown->ply < ply)
    dama_add_move_arrows(shapes, before, played->moves[0], DAMA_SHAPE_RED);
  else if (bad && played->length > 1)
    dama_add_move_arrows(shapes, &shown->position, played->moves[1], DAMA_SHAPE_RED);
  return shapes;
}

const DamaNode *dama_explainer_find_moment(DamaExplainer *self, bool forward) {
  const DamaReview *review = dama_guide_get_review(self->guide);
  if (!review)
    return NULL;
  const uint32_t from = self->held ? self->held : dama_node_branch_point(shown_of(self))->ply;
  uint32_t ply = dama_review_key_moment(review, MIN(from, dama_review_plies(review)), forward);
  /* A game opens at its end, from where "next" should find the first. */
  if (!ply && forward)
    ply = dama_review_key_moment(review, 0, true);
  return ply ? node_at(self, ply) : NULL;
}

static const DamaLine *line_of(const DamaVerdict *verdict, DamaShownLine line) {
  return line == DAMA_SHOW_BETTER ? &verdict->best : &verdict->played;
}

bool dama_explainer_has_line(DamaExplainer *self, DamaShownLine line) {
  const DamaVerdict *verdict = dama_explainer_get_verdict(self);
  return verdict && (line == DAMA_SHOW_BETTER ? dama_judgement_is_bad(verdict->judgement)
                                              : verdict->played.length > 1);
}

static void enter(DamaExplainer *self, Presentation presentation, int64_t wait_ms) {
  self->presentation = presentation;
  if (wait_ms > 0)
    dama_alarm_set(self->alarm, dama_environment_now(self->environment) + wait_ms);
  else
    dama_alarm_unset(self->alarm);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void go_to(DamaExplainer *self, uint32_t held, uint32_t ply) {
  self->steering = true;
  self->held = held;
  dama_analysis_show(self->analysis, node_at(self, ply));
  self->steering = false;
}

static void demonstrate(DamaExplainer *self, DamaShownLine which) {
  const DamaLine *line = line_of(dama_explainer_get_verdict(self), which);
  self->steering = true;
  self->held = dama_explainer_get_ply(self);
  dama_analysis_demonstrate(self->analysis, node_at(self, self->held - 1), line->moves,
                            line->length);
  self->steering = false;
}

void dama_explainer_show_line(DamaExplainer *self, DamaShownLine line) {
  demonstrate(self, line);
  enter(self, IDLE, 0);
  g_signal_emit(self, signals[WANDERED], 0);
}

void dama_explainer_rest(DamaExplainer *self, uint32_t ply) {
  go_to(self, 0, ply);
  enter(self, IDLE, 0);
}

void dama_explainer_pose(DamaExplainer *self, uint32_t ply) {
  go_to(self, ply, ply - 1);
  enter(self, IDLE, 0);
}

void dama_explainer_present(DamaExplainer *self, uint32_t ply, DamaShownLine line) {
  go_to(self, ply, ply - 1);
  self->presented = line;
  enter(self, LEADING_IN, LEAD_IN_MS);
}

bool dama_explainer_is_presenting(DamaExplainer *self) {
  return self->presentation != IDLE;
}

void dama_explainer_stop(DamaExplainer *self) {
  if (self->presentation != IDLE)
    enter(self, IDLE, 0);
}

static void on_replaying(DamaExplainer *self) {
  if (self->presentation != PLAYING || self->steering || dama_analysis_is_replaying(self->analysis))
    return;
  const DamaNode *shown = shown_of(self);
  const DamaVerdict *verdict = dama_explainer_get_verdict(self);
  if (verdict && shown->ply == self->held - 1 + line_of(verdict, self->presented)->length)
    enter(self, LINGERING, dama_move_travel_ms(shown->move) + LINGER_MS);
  else
    enter(self, IDLE, 0);
}

/* It comes to rest where the line's first new move is to be played. */
static void on_alarm(void *data) {
  DamaExplainer *self = data;
  if (self->presentation == LEADING_IN) {
    demonstrate(self, self->presented);
    enter(self, PLAYING, 0);
    on_replaying(self);
  } else {
    go_to(self, self->held, self->presented == DAMA_SHOW_BETTER ? self->held - 1 : self->held);
    enter(self, IDLE, 0);
  }
}

static bool is_on_line(const DamaNode *node, uint32_t start, const DamaLine *line) {
  if (node->ply < start || node->ply > start + line->length)
    return false;
  for (; node->ply > start; node = node->parent)
    if (!dama_move_equal(node->move, line->moves[node->ply - start - 1]))
      return false;
  return dama_node_is_main_line(node);
}

/* A line that explains a move may follow the game itself for a while. */
static bool is_in_held_line(DamaExplainer *self) {
  const DamaVerdict *verdict = self->held ? dama_explainer_get_verdict(self) : NULL;
  return verdict &&
         (dama_analysis_is_replaying(self->analysis) || dama_analysis_is_trying(self->analysis)) &&
         (is_on_line(shown_of(self), self->held - 1, &verdict->played) ||
          is_on_line(shown_of(self), self->held - 1, &verdict->best));
}

static void on_moved(DamaExplainer *self) {
  if (self->steering)
    return;
  const bool in_line = is_in_held_line(self);
  if (in_line && self->presentation == PLAYING)
    return;
  if (!in_line)
    self->held = 0;
  enter(self, IDLE, 0);
  g_signal_emit(self, signals[WANDERED], 0);
}

static void on_replaced(DamaExplainer *self) {
  self->held = 0;
  enter(self, IDLE, 0);
}

DamaExplainer *dama_explainer_new(DamaEnvironment *environment, DamaAnalysis *analysis,
                                  DamaGuide *guide) {
  DamaExplainer *self = g_object_new(DAMA_TYPE_EXPLAINER, NULL);
  self->environment = g_object_ref(environment);
  self->analysis = g_object_ref(analysis);
  self->guide = g_object_ref(guide);
  self->alarm = dama_environment_new_alarm(environment, on_alarm, self);
  g_signal_connect_object(analysis, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(analysis, "notify::replaying", G_CALLBACK(on_replaying), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(guide, "replaced", G_CALLBACK(on_replaced), self, G_CONNECT_SWAPPED);
  return self;
}

static void finalize(GObject *object) {
  DamaExplainer *self = DAMA_EXPLAINER(object);
  dama_alarm_free(self->alarm);
  g_object_unref(self->guide);
  g_object_unref(self->analysis);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_explainer_parent_class)->finalize(object);
}

static void dama_explainer_class_init(DamaExplainerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
  signals[WANDERED] = dama_signal_new(klass, "wandered", G_TYPE_NONE);
}

static void dama_explainer_init(DamaExplainer *self) {}
