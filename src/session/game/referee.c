/* Each command runs between begin() and end(). It changes the fields; end() then sets the clocks
 * and the players going to suit them, writes the game, and tells what has changed. */
#include "session/game/referee.h"

#include "session/game/clocks.h"
#include "session/signals.h"

/* The game as it stood before a take-back. */
typedef struct {
  uint32_t plies;
  int64_t left_ms[2];
  DamaEnding ending;
  DamaResult result;
} Retraction;

/* How far the side to move has come. */
typedef enum {
  TURN_NEW,
  TURN_ASKED,
  TURN_DECIDED,
  TURN_HELD, /* its move came while the game stood still */
} TurnStage;

typedef enum {
  PROP_LIVE = 1,
  PROP_PAUSED,
  PROP_OFFER,
  PROP_WHITE_CLOCK,
  PROP_BLACK_CLOCK,
  PROPS,
} Property;
typedef enum { ENDED, DECLINED, REMATCH, SETTLED, SIGNALS } Signal;
static GParamSpec *specs[PROPS];
static guint signals[SIGNALS];

struct _DamaReferee {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaGame *game;
  DamaPlayer *players[2];
  DamaAlarm *alarm;
  DamaClocks clocks;
  DamaDetails details; /* the game's, as the running command has changed them */
  DamaResult result;

  bool attended;
  bool paused;
  bool waiting;
  bool sealed;
  bool dismissed;
  bool deputy;
  TurnStage stage;
  DamaMove held;
  DamaOffer offer;
  DamaSide offered_by;
  uint32_t next_draw_ply[2]; /* from which each side may offer a draw */
  bool asked_back[2];        /* for a take-back, in this position */
  GArray *retractions;       /* the latest last */

  int64_t told[PROPS]; /* the values that were last notified */
};

G_DEFINE_FINAL_TYPE(DamaReferee, dama_referee, G_TYPE_OBJECT)

static const DamaNode *tip(DamaReferee *self) {
  return dama_game_get_tip(self->game);
}

static int64_t now(DamaReferee *self) {
  return dama_environment_now(self->environment);
}

static bool is_timed(DamaReferee *self) {
  return self->details.base_ms > 0;
}

static bool is_with_friend(DamaReferee *self) {
  return self->details.mode == DAMA_MODE_FRIEND;
}

DamaPlayer *dama_referee_get_player(DamaReferee *self, DamaSide side) {
  return self->players[side];
}

bool dama_referee_is_live(DamaReferee *self) {
  return dama_game_is_live(self->game);
}

bool dama_referee_is_paused(DamaReferee *self) {
  return self->paused;
}

int64_t dama_referee_get_clock(DamaReferee *self, DamaSide side) {
  return is_timed(self) ? dama_clocks_left(&self->clocks, side, now(self)) : DAMA_NO_CLOCK;
}

DamaOffer dama_referee_get_offer(DamaReferee *self, DamaSide *by) {
  if (by)
    *by = self->offered_by;
  return self->offer;
}

static int64_t value_of(void *object, guint id) {
  DamaReferee *self = object;
  switch (id) {
  case PROP_LIVE:
    return dama_referee_is_live(self);
  case PROP_PAUSED:
    return self->paused;
  case PROP_OFFER:
    return self->offer;
  default:
    return dama_referee_get_clock(self, id == PROP_WHITE_CLOCK ? DAMA_WHITE : DAMA_BLACK);
  }
}

static void tell_changes(DamaReferee *self) {
  dama_tell_changes(self, specs, self->told, PROPS, value_of);
}

static void wind_alarm(DamaReferee *self) {
  if (self->clocks.running && !(self->deputy && dama_clocks_flag_fell(&self->clocks, now(self))))
    dama_alarm_set(self->alarm, dama_clocks_next_tick(&self->clocks, now(self)));
  else
    dama_alarm_unset(self->alarm);
}

static DamaTurn turn_for(DamaReferee *self, DamaSide side) {
  return (DamaTurn){.node = tip(self),
                    .side = side,
                    .clock_ms = dama_referee_get_clock(self, side),
                    .increment_ms = self->details.increment_ms,
                    .taken_back = self->retractions->len > 0};
}

static void withdraw_all(DamaReferee *self) {
  dama_player_withdraw(self->players[DAMA_WHITE]);
  dama_player_withdraw(self->players[DAMA_BLACK]);
  self->offer = DAMA_OFFER_NONE;
}

static void end_turn(DamaReferee *self) {
  dama_clocks_stop(&self->clocks, now(self));
  self->details.touched = DAMA_NO_SQUARE;
  self->stage = TURN_NEW;
  self->paused = self->waiting = false;
  memset(self->asked_back, 0, sizeof self->asked_back);
}

static void finish(DamaReferee *self, DamaEnding ending, DamaResult result) {
  end_turn(self);
  withdraw_all(self);
  self->details.ending = ending;
  self->result = result;
  self->sealed = !self->attended || is_with_friend(self);
  dama_game_set_live(self->game, false);
}

/* The result of a finished game can be edited, and is then final. */
static bool is_overruled(const DamaReferee *self) {
  const DamaResult recorded = dama_record_result(dama_game_get_record(self->game));
  return self->result != DAMA_RESULT_NONE && recorded != DAMA_RESULT_NONE &&
         recorded != self->result;
}

static void begin_batch(DamaReferee *self) {
  if (is_overruled(self)) {
    self->sealed = true;
    self->result = dama_record_result(dama_game_get_record(self->game));
  }
  self->details = *dama_game_get_details(self->game);
  dama_game_begin(self->game);
}

static void end(DamaReferee *self) {
  const bool live = dama_referee_is_live(self);
  const bool ended = self->result != DAMA_RESULT_NONE && self->told[PROP_LIVE];
  const DamaSide mover = tip(self)->position.turn;
  /* The first move starts the clocks. */
  const bool started = live && is_timed(self) && tip(self)->parent;
  self->paused |= started && !self->attended;
  if (started && !self->paused && !self->waiting && self->stage <= TURN_ASKED)
    dama_clocks_run(&self->clocks, mover, now(self));
  else
    dama_clocks_stop(&self->clocks, now(self));
  wind_alarm(self);

  if (live && self->attended && !self->paused && self->stage == TURN_NEW) {
    const DamaTurn turn = turn_for(self, mover);
    self->stage = TURN_ASKED;
    dama_player_ask(self->players[mover], &turn);
  }
  if (is_timed(self))
    memcpy(self->details.clocks_ms, self->clocks.left_ms, sizeof self->clocks.left_ms);
  dama_game_set_state(self->game, &self->details, self->result);
  dama_game_commit(self->game);
  tell_changes(self);
  if (ended)
    g_signal_emit(self, signals[ENDED], 0);
  g_signal_emit(self, signals[SETTLED], 0);
}

/* A flag may have fallen before the alarm has rung. */
static bool call_flag(DamaReferee *self) {
  if (self->deputy || !dama_clocks_flag_fell(&self->clocks, now(self)))
    return false;
  begin_batch(self);
  finish(self, DAMA_ENDING_TIME, dama_loss_of(self->clocks.side));
  end(self);
  return true;
}

/* Returns whether the command goes ahead; then end() must follow. */
static bool begin(DamaReferee *self, bool allowed) {
  if (self->dismissed || call_flag(self) || !allowed)
    return false;
  begin_batch(self);
  return true;
}

static void on_alarm(void *data) {
  DamaReferee *self = data;
  if (call_flag(self))
    return;
  wind_alarm(self);
  tell_changes(self);
}

static void play(DamaReferee *self, DamaMove move) {
  const DamaSide mover = tip(self)->position.turn;
  end_turn(self);
  dama_player_withdraw(self->players[mover]);
  /* To play on is to decline. */
  if (self->offered_by != mover || self->offer == DAMA_OFFER_TAKE_BACK)
    withdraw_all(self);
  g_array_set_size(self->retractions, 0);
  self->clocks.left_ms[mover] += self->details.increment_ms;
  dama_game_play(self->game, move, dama_referee_get_clock(self, mover));

  DamaResult result;
  const DamaEnding ending = dama_node_ending(tip(self), &result);
  if (ending != DAMA_ENDING_NONE)
    finish(self, ending, result);
}

static bool is_to_move(DamaReferee *self, DamaSide side) {
  return dama_referee_is_live(self) && tip(self)->position.turn == side;
}

static bool is_playable(DamaReferee *self, DamaSide side, DamaMove *move) {
  return is_to_move(self, side) && dama_move_complete(&tip(self)->position, move) &&
         (self->details.touched == DAMA_NO_SQUARE || self->details.touched == move->from);
}

void dama_referee_move(DamaReferee *self, DamaSide side, DamaMove move) {
  if (!begin(self, is_playable(self, side, &move)))
    return;
  play(self, move);
  end(self);
}

static bool can_move_from(const DamaPosition *position, DamaSquare square) {
  DAMA_LEGAL_MOVES(legal, position);
  for (size_t i = 0; i < legal.count; i++)
    if (legal.moves[i].from == square)
      return true;
  return false;
}

void dama_referee_touch(DamaReferee *self, DamaSide side, DamaSquare square) {
  if (!begin(self, is_to_move(self, side) && self->details.touch_move &&
                       self->details.touched == DAMA_NO_SQUARE &&
                       can_move_from(&tip(self)->position, square)))
    return;
  self->details.touched = square;
  end(self);
}

void dama_referee_note_help(DamaReferee *self, DamaHelp help) {
  if (!begin(self, dama_referee_is_live(self) && !(self->details.help & help)))
    return;
  self->details.help |= help;
  end(self);
}

void dama_referee_set_attended(DamaReferee *self, bool attended) {
  if (self->dismissed)
    return;
  call_flag(self);
  begin_batch(self);
  self->attended = attended;
  self->sealed |= !attended && !dama_referee_is_live(self);
  end(self);
}

void dama_referee_dismiss(DamaReferee *self) {
  if (self->dismissed)
    return;
  dama_referee_set_attended(self, false);
  begin_batch(self);
  withdraw_all(self);
  self->sealed = self->dismissed = true;
  dama_game_set_live(self->game, false);
  end(self);
}

bool dama_referee_can_pause(DamaReferee *self) {
  return dama_referee_is_live(self) && self->attended && !self->deputy &&
         (is_timed(self) || !is_with_friend(self));
}

static void release_move(DamaReferee *self) {
  if (self->stage == TURN_HELD && !self->paused && !self->waiting)
    play(self, self->held);
}

void dama_referee_set_paused(DamaReferee *self, bool paused) {
  if (!begin(self, dama_referee_is_live(self) && paused != self->paused))
    return;
  self->paused = paused;
  release_move(self);
  end(self);
}

void dama_referee_set_waiting(DamaReferee *self, bool waiting) {
  if (!begin(self, dama_referee_is_live(self) && waiting != self->waiting))
    return;
  self->waiting = waiting;
  release_move(self);
  end(self);
}

bool dama_referee_can_resign(DamaReferee *self) {
  return dama_referee_is_live(self) && tip(self)->parent;
}

void dama_referee_resign(DamaReferee *self, DamaSide side) {
  if (!begin(self, dama_referee_can_resign(self)))
    return;
  g_array_set_size(self->retractions, 0);
  finish(self, DAMA_ENDING_RESIGNATION, dama_loss_of(side));
  end(self);
}

/* Where a take-back by `side` leads, or NULL. */
static const DamaNode *take_back_target(DamaReferee *self, DamaSide side) {
  const DamaEnding ending = self->details.ending;
  if (self->sealed || is_overruled(self) || ending == DAMA_ENDING_TIME ||
      ending == DAMA_ENDING_AGREEMENT)
    return NULL;
  if (ending == DAMA_ENDING_RESIGNATION)
    return self->result == dama_loss_of(side) ? tip(self) : NULL;
  const DamaNode *node = self->details.touch_move ? NULL : tip(self)->parent;
  return node && node->position.turn != side ? node->parent : node;
}

static void rewind_clocks(DamaReferee *self) {
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    self->clocks.left_ms[side] = dama_node_clock(tip(self), side, self->details.base_ms);
}

static void take_back(DamaReferee *self, DamaSide side) {
  const DamaNode *target = take_back_target(self, side);
  end_turn(self);
  withdraw_all(self);
  const Retraction before = {tip(self)->ply,
                             {self->clocks.left_ms[0], self->clocks.left_ms[1]},
                             self->details.ending,
                             self->result};
  g_array_append_val(self->retractions, before);
  self->details.ending = DAMA_ENDING_NONE;
  self->details.help |= DAMA_HELP_TAKE_BACK;
  self->result = DAMA_RESULT_NONE;
  dama_game_set_live(self->game, true);
  if (target == tip(self))
    return;
  dama_game_retract(self->game, target);
  rewind_clocks(self);
  memset(self->next_draw_ply, 0, sizeof self->next_draw_ply);
}

bool dama_referee_can_offer(DamaReferee *self, DamaSide side, DamaOffer offer) {
  if (offer == DAMA_OFFER_REMATCH)
    return is_with_friend(self) && self->result != DAMA_RESULT_NONE && !self->dismissed &&
           (self->offer == DAMA_OFFER_NONE || self->offered_by != side);
  if (offer == DAMA_OFFER_TAKE_BACK && is_with_friend(self))
    return self->offer == DAMA_OFFER_NONE && !self->paused && !self->asked_back[side] &&
           take_back_target(self, side);
  if (offer == DAMA_OFFER_TAKE_BACK)
    return self->offer != offer && take_back_target(self, side);
  const DamaDetails *details = dama_game_get_details(self->game);
  return dama_referee_is_live(self) && !self->paused && self->offer == DAMA_OFFER_NONE &&
         (details->draw_limit == 0 || details->draws_offered[side] < details->draw_limit) &&
         tip(self)->ply >= self->next_draw_ply[side];
}

void dama_referee_offer(DamaReferee *self, DamaSide side, DamaOffer offer) {
  /* Two wishes for a rematch that cross make an agreement. */
  if (offer == DAMA_OFFER_REMATCH && self->offer == offer) {
    dama_referee_answer(self, side, true);
    return;
  }
  if (!begin(self, dama_referee_can_offer(self, side, offer)))
    return;
  self->asked_back[side] |= offer == DAMA_OFFER_TAKE_BACK;
  self->offer = offer;
  self->offered_by = side;
  if (offer == DAMA_OFFER_DRAW) {
    self->next_draw_ply[side] = tip(self)->ply + 2;
    self->details.draws_offered[side] += self->details.draw_limit > 0;
  }
  end(self);
  const DamaTurn turn = turn_for(self, dama_opponent(side));
  dama_player_consider(self->players[turn.side], offer, &turn);
}

void dama_referee_answer(DamaReferee *self, DamaSide side, bool accepted) {
  const DamaOffer offer = self->offer;
  if (!begin(self, offer != DAMA_OFFER_NONE && self->offered_by != side))
    return;
  const bool binding = accepted && !self->deputy;
  self->offer = DAMA_OFFER_NONE;
  dama_player_hear_answer(self->players[self->offered_by], offer, accepted);
  if (binding && offer == DAMA_OFFER_DRAW)
    finish(self, DAMA_ENDING_AGREEMENT, DAMA_RESULT_DRAW);
  else if (binding && take_back_target(self, self->offered_by))
    take_back(self, self->offered_by);
  end(self);
  if (!accepted)
    g_signal_emit(self, signals[DECLINED], 0, (guint)side, (guint)offer);
  else if (binding && offer == DAMA_OFFER_REMATCH)
    g_signal_emit(self, signals[REMATCH], 0); /* which may be the end of this referee */
}

bool dama_referee_can_redo(DamaReferee *self) {
  return dama_referee_is_live(self) && self->retractions->len > 0 && !is_with_friend(self);
}

void dama_referee_redo(DamaReferee *self) {
  if (!begin(self, dama_referee_can_redo(self)))
    return;
  const guint last = self->retractions->len - 1;
  const Retraction before = g_array_index(self->retractions, Retraction, last);
  g_array_set_size(self->retractions, last);
  end_turn(self);
  withdraw_all(self);
  memcpy(self->clocks.left_ms, before.left_ms, sizeof before.left_ms);
  dama_game_restore(self->game, before.plies);
  if (before.result != DAMA_RESULT_NONE)
    finish(self, before.ending, before.result);
  end(self);
}

void dama_referee_seal(DamaReferee *self) {
  if (!begin(self, !dama_referee_is_live(self) && !self->sealed))
    return;
  self->sealed = true;
  end(self);
}

/* The deputy */

static void follow_moves(DamaReferee *self, const DamaRuling *ruling) {
  const DamaNode *common = dama_game_get_root(self->game);
  size_t agreed = 0;
  for (; agreed < ruling->count && common->next &&
         dama_move_equal(common->next->move, ruling->moves[agreed]);
       agreed++)
    common = common->next;
  const bool revived = self->result != DAMA_RESULT_NONE && ruling->result == DAMA_RESULT_NONE;
  if (!common->next && agreed == ruling->count && !revived)
    return;
  /* Moves that go without anyone having asked are those that never arrived. */
  if (common->next && (self->asked_back[DAMA_WHITE] || self->asked_back[DAMA_BLACK]))
    self->details.help |= DAMA_HELP_TAKE_BACK;
  end_turn(self);
  withdraw_all(self);
  self->details.ending = DAMA_ENDING_NONE;
  self->result = DAMA_RESULT_NONE;
  self->sealed = false;
  dama_game_set_live(self->game, true);
  g_array_set_size(self->retractions, 0);
  if (common->next) {
    g_array_append_val(self->retractions, (Retraction){.plies = tip(self)->ply});
    dama_game_retract(self->game, common);
    memset(self->next_draw_ply, 0, sizeof self->next_draw_ply);
  }
  for (size_t i = agreed; i < ruling->count; i++) {
    const bool timed = is_timed(self) && i + 2 >= ruling->count;
    g_array_set_size(self->retractions, 0);
    dama_game_play(self->game, ruling->moves[i],
                   timed ? ruling->left_ms[tip(self)->position.turn] : DAMA_NO_CLOCK);
  }
}

void dama_referee_follow(DamaReferee *self, const DamaRuling *ruling) {
  self->deputy = true;
  if (!begin(self, true))
    return;
  follow_moves(self, ruling);
  if (ruling->result != DAMA_RESULT_NONE)
    finish(self, ruling->ending, ruling->result);
  dama_clocks_stop(&self->clocks, now(self));
  memcpy(self->clocks.left_ms, ruling->left_ms, sizeof ruling->left_ms);
  self->paused = ruling->paused && dama_referee_is_live(self);
  self->waiting = is_timed(self) && !ruling->running;
  self->offer = ruling->offer;
  self->offered_by = ruling->offered_by;
  if (ruling->offer == DAMA_OFFER_TAKE_BACK)
    self->asked_back[ruling->offered_by] = true;
  end(self);
}

/* What the players say */

static DamaSide side_of(DamaReferee *self, DamaPlayer *player) {
  return player == self->players[DAMA_WHITE] ? DAMA_WHITE : DAMA_BLACK;
}

static void on_decided(DamaPlayer *player, DamaReferee *self) {
  if (!begin(self, is_to_move(self, side_of(self, player)) && self->stage == TURN_ASKED))
    return;
  self->stage = TURN_DECIDED;
  end(self);
}

static void on_moved(DamaPlayer *player, const DamaMove *said, DamaReferee *self) {
  DamaMove move = *said;
  if (!begin(self, is_playable(self, side_of(self, player), &move)))
    return;
  self->held = move;
  self->stage = TURN_HELD;
  release_move(self);
  end(self);
}

static void on_offered(DamaPlayer *player, DamaReferee *self) {
  dama_referee_offer(self, side_of(self, player), DAMA_OFFER_DRAW);
}

static void on_answered(DamaPlayer *player, gboolean accepted, DamaReferee *self) {
  dama_referee_answer(self, side_of(self, player), accepted);
}

static void on_resigned(DamaPlayer *player, DamaReferee *self) {
  dama_referee_resign(self, side_of(self, player));
}

static void seat(DamaReferee *self, DamaSide side, DamaPlayer *player) {
  self->players[side] = g_object_ref(player);
  self->deputy |= DAMA_PLAYER_GET_IFACE(player)->presides;
  g_signal_connect_object(player, "decided", G_CALLBACK(on_decided), self, 0);
  g_signal_connect_object(player, "moved", G_CALLBACK(on_moved), self, 0);
  g_signal_connect_object(player, "offered", G_CALLBACK(on_offered), self, 0);
  g_signal_connect_object(player, "answered", G_CALLBACK(on_answered), self, 0);
  g_signal_connect_object(player, "resigned", G_CALLBACK(on_resigned), self, 0);
}

DamaReferee *dama_referee_new(DamaEnvironment *environment, DamaGame *game, DamaPlayer *white,
                              DamaPlayer *black) {
  const bool with_friend = dama_game_get_details(game)->mode == DAMA_MODE_FRIEND;
  const bool live = dama_game_is_unfinished(game);
  g_return_val_if_fail(live || with_friend, NULL);
  DamaReferee *self = g_object_new(DAMA_TYPE_REFEREE, NULL);
  self->environment = g_object_ref(environment);
  self->game = g_object_ref(game);
  self->alarm = dama_environment_new_alarm(environment, on_alarm, self);
  seat(self, DAMA_WHITE, white);
  seat(self, DAMA_BLACK, black);

  begin_batch(self);
  dama_game_set_live(game, live);
  self->attended = with_friend;
  self->sealed = !live;
  self->result = dama_record_result(dama_game_get_record(game));
  /* Another program may have changed or dropped these tags. */
  if (live)
    self->details.ending = DAMA_ENDING_NONE;
  if (!self->details.touch_move || !can_move_from(&tip(self)->position, self->details.touched))
    self->details.touched = DAMA_NO_SQUARE;
  memcpy(self->clocks.left_ms, self->details.clocks_ms, sizeof self->clocks.left_ms);
  if (!self->clocks.left_ms[DAMA_WHITE] && !self->clocks.left_ms[DAMA_BLACK])
    rewind_clocks(self);
  end(self);
  return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  const int64_t number = value_of(DAMA_REFEREE(object), id);
  if (G_VALUE_HOLDS_BOOLEAN(value))
    g_value_set_boolean(value, number != 0);
  else if (G_VALUE_HOLDS_ENUM(value))
    g_value_set_enum(value, (int)number);
  else
    g_value_set_int64(value, number);
}

static void finalize(GObject *object) {
  DamaReferee *self = DAMA_REFEREE(object);
  if (!self->dismissed)
    withdraw_all(self);
  g_object_unref(self->players[DAMA_WHITE]);
  g_object_unref(self->players[DAMA_BLACK]);
  dama_alarm_free(self->alarm);
  g_array_unref(self->retractions);
  g_object_unref(self->game);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_referee_parent_class)->finalize(object);
}

static GParamSpec *clock_spec(const char *name) {
  return g_param_spec_int64(name, NULL, NULL, DAMA_NO_CLOCK, G_MAXINT64, DAMA_NO_CLOCK,
                            DAMA_PARAM_READ);
}

static void dama_referee_class_init(DamaRefereeClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_LIVE] = dama_flag_spec("live", DAMA_PARAM_READ);
  specs[PROP_PAUSED] = dama_flag_spec("paused", DAMA_PARAM_READ);
  specs[PROP_OFFER] =
      g_param_spec_enum("offer", NULL, NULL, DAMA_TYPE_OFFER, DAMA_OFFER_NONE, DAMA_PARAM_READ);
  specs[PROP_WHITE_CLOCK] = clock_spec("white-clock");
  specs[PROP_BLACK_CLOCK] = clock_spec("black-clock");
  g_object_class_install_properties(object_class, PROPS, specs);
  signals[ENDED] = dama_signal_new(klass, "ended", G_TYPE_NONE);
  signals[DECLINED] = g_signal_new("declined", DAMA_TYPE_REFEREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  signals[REMATCH] = dama_signal_new(klass, "rematch", G_TYPE_NONE);
  signals[SETTLED] = dama_signal_new(klass, "settled", G_TYPE_NONE);
}

static void dama_referee_init(DamaReferee *self) {
  self->retractions = g_array_new(FALSE, FALSE, sizeof(Retraction));
}
