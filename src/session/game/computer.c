#include "session/game/computer.h"

#include "engine/levels.h"
#include "session/signals.h"

#include <stdlib.h>

enum {
  JUDGING_NODES = 150000,
  PLIES_BETWEEN_OFFERS = 20,
  LEVEL_SCORE = 60,   /* within this, neither side is better */
  LOSING_SCORE = -80, /* below this, half a point is a gain */
  ENDING_PIECES = 10,
  /* Plies without a capture or a forward step, after which the computer stops trying to win: */
  LEVEL_PATIENCE = 24,  /* a level position */
  BETTER_PATIENCE = 60, /* a better one */
  WON_PATIENCE = 120,   /* a proven win that its level fails to finish */
};

/* What a decision about a draw depends on, besides the value of the position. */
typedef struct {
  uint32_t ply;
  uint32_t idle_plies;
  int32_t pieces;
  bool own_turn;
} Situation;

struct _DamaComputer {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaStrength strength;
  bool thinking;

  DamaThinker *mover;
  DamaAlarm *deciding;
  DamaAlarm *moving;
  DamaSearchRequest request;
  GArray *history; /* the request's */
  Situation turn;
  int64_t asked_ms;
  int64_t glance_ms; /* the reply is not played sooner than this after the question */
  DamaLine reply;
  bool decided;
  GArray *scores; /* of int32_t: those of its moves since the last take-back */

  DamaThinker *judge;
  Situation offered;
  Situation last_offer; /* of its own; without pieces if there was none */
};

static void player_init(DamaPlayerInterface *interface);
G_DEFINE_FINAL_TYPE_WITH_CODE(DamaComputer, dama_computer, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(DAMA_TYPE_PLAYER, player_init))

typedef enum { PROP_THINKING = 1, PROPS } Property;
static GParamSpec *specs[PROPS];

static Situation situation_of(const DamaTurn *turn) {
  const DamaNode *node = turn->node;
  Situation situation = {.ply = node->ply,
                         .pieces = dama_count(dama_position_occupied(&node->position)),
                         .own_turn = node->position.turn == turn->side};
  for (; node->parent && !dama_move_is_progress(&node->parent->position, node->move);
       node = node->parent)
    situation.idle_plies++;
  return situation;
}

/* Neither side can make progress. `value` is from the computer's side. */
static bool is_draw_due(const Situation *situation, const DamaLine *value) {
  if (value->proof == DAMA_PROOF_DRAW)
    return true;
  if (value->proof != DAMA_PROOF_NONE)
    return situation->idle_plies >= WON_PATIENCE;
  return situation->idle_plies >=
         (abs(value->score) <= LEVEL_SCORE ? LEVEL_PATIENCE : BETTER_PATIENCE);
}

static bool is_draw_welcome(const Situation *situation, const DamaLine *value) {
  return is_draw_due(situation, value) ||
         value->score < (situation->pieces <= ENDING_PIECES ? LEVEL_SCORE / 2 : LOSING_SCORE);
}

/* A declined offer is repeated only much later, and only if pieces have left the board since. */
static bool wants_to_offer(const DamaComputer *self) {
  const Situation *last = &self->last_offer;
  return !self->reply.moves[0].captured && is_draw_due(&self->turn, &self->reply) &&
         (last->pieces == 0 ||
          (self->turn.ply >= last->ply + PLIES_BETWEEN_OFFERS && self->turn.pieces < last->pieces));
}

static void note_thinking(DamaComputer *self) {
  dama_set_flag(self, &self->thinking,
                dama_thinker_is_busy(self->mover) || dama_thinker_is_busy(self->judge),
                specs[PROP_THINKING]);
}

static void think(DamaComputer *self, DamaThinker *thinker, const GArray *history,
                  DamaQuestion *question) {
  question->request.history = &g_array_index(history, DamaPosition, 0);
  question->request.history_count = history->len;
  question->data = self;
  dama_thinker_ask(thinker, question);
  note_thinking(self);
}

static bool wants_to_resign(DamaComputer *self) {
  return dama_environment_get_options(self->environment)->computer_resigns &&
         dama_should_resign(self->strength, &g_array_index(self->scores, int32_t, 0),
                            self->scores->len);
}

static void move(void *data) {
  DamaComputer *self = data;
  DamaPlayer *player = DAMA_PLAYER(self);
  g_array_append_val(self->scores, self->reply.score);
  if (wants_to_resign(self)) {
    dama_player_resign(player);
  } else if (wants_to_offer(self)) {
    self->last_offer = self->turn;
    dama_player_offer_draw(player);
  }
  /* The end of the game takes the decision back. */
  if (self->decided) {
    self->decided = false;
    dama_player_move(player, self->reply.moves[0]);
  }
}

/* The move waits for the answer to an offer, since playing on would decline that unread. */
static void move_when_seen(DamaComputer *self) {
  if (self->decided && !dama_thinker_is_busy(self->judge))
    dama_alarm_set(self->moving, self->asked_ms + self->glance_ms);
}

static void decide(void *data) {
  DamaComputer *self = data;
  self->decided = true;
  move_when_seen(self);
  dama_player_decide(DAMA_PLAYER(self));
}

static void on_reply(const DamaThought *thought, void *data) {
  DamaComputer *self = data;
  if (!thought->final)
    return;
  self->reply = thought->result.lines[0];
  dama_alarm_set(self->deciding, self->asked_ms + dama_thinking_ms(&self->request, &self->reply));
  note_thinking(self);
}

static void ask(DamaPlayer *player, const DamaTurn *turn) {
  DamaComputer *self = DAMA_COMPUTER(player);
  DamaQuestion question = {
      .request = {.strength = self->strength,
                  .seed = g_rand_int(dama_environment_get_random(self->environment))},
      .func = on_reply};
  if (dama_strength_is_full(self->strength))
    question.power = dama_environment_full_power(self->environment);
  if (turn->clock_ms != DAMA_NO_CLOCK)
    question.request.limits =
        (DamaLimits){.clock_ms = MAX(turn->clock_ms, 1), .increment_ms = turn->increment_ms};
  if (turn->node->ply != self->turn.ply + 2)
    g_array_set_size(self->scores, 0);
  self->turn = situation_of(turn);
  self->asked_ms = dama_environment_now(self->environment);
  self->glance_ms = dama_turn_glance_ms(turn);
  g_clear_pointer(&self->history, g_array_unref);
  self->history = dama_node_history(turn->node);
  think(self, self->mover, self->history, &question);
  self->request = question.request;
}

static void on_judgement(const DamaThought *thought, void *data) {
  DamaComputer *self = data;
  if (!thought->final)
    return;
  DamaLine value = thought->result.lines[0];
  if (!self->offered.own_turn)
    value.score = -value.score;
  move_when_seen(self);
  note_thinking(self);
  dama_player_answer(DAMA_PLAYER(self), is_draw_welcome(&self->offered, &value));
}

static void consider(DamaPlayer *player, DamaOffer offer, const DamaTurn *turn) {
  DamaComputer *self = DAMA_COMPUTER(player);
  if (offer == DAMA_OFFER_TAKE_BACK) {
    dama_player_answer(player, true);
    return;
  }
  self->offered = situation_of(turn);
  dama_alarm_unset(self->moving);
  g_autoptr(GArray) history = dama_node_history(turn->node);
  think(self, self->judge, history,
        &(DamaQuestion){.request.limits.nodes = JUDGING_NODES, .func = on_judgement});
}

static void withdraw(DamaPlayer *player) {
  DamaComputer *self = DAMA_COMPUTER(player);
  dama_thinker_cancel(self->mover);
  dama_thinker_cancel(self->judge);
  dama_alarm_unset(self->deciding);
  dama_alarm_unset(self->moving);
  self->decided = false;
  note_thinking(self);
}

static void player_init(DamaPlayerInterface *interface) {
  interface->ask = ask;
  interface->consider = consider;
  interface->withdraw = withdraw;
}

DamaPlayer *dama_computer_new(DamaEnvironment *environment, DamaStrength strength) {
  const DamaSources *sources = dama_environment_get_sources(environment);
  DamaComputer *self = g_object_new(DAMA_TYPE_COMPUTER, NULL);
  self->environment = g_object_ref(environment);
  self->strength = strength;
  self->mover = dama_thinker_new(sources->opponent, sources->search_data);
  self->judge = dama_thinker_new(sources->opponent, sources->search_data);
  self->deciding = dama_environment_new_alarm(environment, decide, self);
  self->moving = dama_environment_new_alarm(environment, move, self);
  self->scores = g_array_new(FALSE, FALSE, sizeof(int32_t));
  return DAMA_PLAYER(self);
}

bool dama_computer_is_thinking(DamaComputer *self) {
  return self->thinking;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, DAMA_COMPUTER(object)->thinking);
}

static void finalize(GObject *object) {
  DamaComputer *self = DAMA_COMPUTER(object);
  dama_thinker_free(self->mover);
  dama_thinker_free(self->judge);
  dama_alarm_free(self->deciding);
  dama_alarm_free(self->moving);
  g_clear_pointer(&self->history, g_array_unref);
  g_array_unref(self->scores);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_computer_parent_class)->finalize(object);
}

static void dama_computer_class_init(DamaComputerClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_THINKING] = dama_flag_spec("thinking", DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
}

static void dama_computer_init(DamaComputer *self) {}
