#include "net/visit.h"

#include "base/i18n.h"
#include "base/json.h"
#include "net/message.h"
#include "net/visit-call.h"
#include "net/visit-error.h"
#include "session/signals.h"

/* The pause before the next call doubles up to a limit, which is longer once hope has faded. */
enum {
  FIRST_PAUSE_MS = 250,
  SHORT_PAUSE_MS = 2000,
  LONG_PAUSE_MS = 10000,
  HOPEFUL_CALLS = 150,
  REMATCH_CALLS = 20
};

/* What holds for one connection. */
typedef struct {
  DamaCall *call;
  bool welcomed;
  DamaToldState *arrival; /* of a game that the visit does not sit at yet */
  DamaToldState *state;   /* the latest that has passed the audit */
  bool move_sent;         /* in answer to that */
  bool resignation_sent;
} Connection;

struct _DamaVisit {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaSeats *seats;
  DamaSeat *seat;
  char *link;
  char *name;
  DamaAlarm *pause;
  uint32_t failed_calls;
  bool arrived;
  Connection now;

  /* While it sits */
  DamaSession *session;
  DamaReferee *referee; /* weak, since that holds the visit */
  DamaGame *game;
  bool offer_unsent;
  bool moved_unheard; /* just now */
};

static void player_init(DamaPlayerInterface *interface);
G_DEFINE_FINAL_TYPE_WITH_CODE(DamaVisit, dama_visit, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(DAMA_TYPE_PLAYER, player_init))

typedef enum { ARRIVED, DELAYED, FAILED, SIGNALS } Signal;
static guint signals[SIGNALS];

static void hang_up(DamaVisit *self) {
  const Connection old = self->now;
  self->now = (Connection){NULL};
  dama_alarm_unset(self->pause);
  if (old.call) {
    dama_call_hang_up(old.call);
    g_object_unref(old.call);
  }
  if (old.arrival)
    dama_told_state_free(old.arrival);
  if (old.state)
    dama_told_state_free(old.state);
}

static void stand_up(DamaVisit *self) {
  if (self->referee)
    g_signal_handlers_disconnect_by_data(self->referee, self);
  g_clear_weak_pointer(&self->referee);
  g_clear_object(&self->game);
  self->offer_unsent = false;
}

void dama_visit_stop(DamaVisit *self) {
  hang_up(self);
  stand_up(self);
}

/* A game that ended in an earlier run gets only a few calls, in case of a rematch. */
static bool is_passing(DamaVisit *self, const GError *error) {
  return (error->code == DAMA_VISIT_ERROR_UNREACHABLE || error->code == DAMA_VISIT_ERROR_FULL) &&
         self->game &&
         (self->arrived || !self->seat->accord.settled || self->failed_calls < REMATCH_CALLS);
}

static void fail(DamaVisit *self, const GError *error) {
  if (!is_passing(self, error)) {
    dama_visit_stop(self);
    g_signal_emit(self, signals[FAILED], 0, error);
    return;
  }
  const bool was_here = self->now.state != NULL;
  const uint32_t failures = self->failed_calls++;
  const int64_t limit = failures < HOPEFUL_CALLS ? SHORT_PAUSE_MS : LONG_PAUSE_MS;
  hang_up(self);
  dama_alarm_set(self->pause, dama_environment_now(self->environment) +
                                  MIN((int64_t)FIRST_PAUSE_MS << MIN(failures, 8), limit));
  if (was_here)
    dama_player_tell_presence(DAMA_PLAYER(self));
}

static void fail_with(DamaVisit *self, DamaVisitError code, const char *text) {
  g_autoptr(GError) error = g_error_new_literal(DAMA_VISIT_ERROR, code, text);
  fail(self, error);
}

/* What the guest says */

/* Takes `out`. */
static void send_message(DamaVisit *self, GString *out) {
  dama_json_end_object(out);
  g_autofree char *text = g_string_free(out, FALSE);
  dama_call_send(self->now.call, text);
}

static GString *begin_reply(DamaVisit *self, const char *type) {
  GString *out = dama_message_begin(type);
  dama_json_string(out, "at", self->now.state->at);
  return out;
}

static void say_hello(DamaVisit *self) {
  GString *out = dama_message_begin("hello");
  dama_json_int(out, "version", DAMA_PROTOCOL_VERSION);
  dama_json_string(out, "seat", self->seat->key.text);
  dama_json_string(out, "name", self->name);
  send_message(self, out);
}

static uint32_t told_plies(const DamaToldState *state) {
  return dama_record_last(state->record)->ply;
}

static bool is_in_step(DamaVisit *self) {
  return self->now.state && told_plies(self->now.state) == dama_game_get_tip(self->game)->ply;
}

static void set_consent(DamaVisit *self, DamaOffer offer, DamaSide by, bool given) {
  self->seat->accord.consents[offer][by] =
      (DamaConsent){.given = given, .ply = told_plies(self->now.state)};
  dama_seats_save(self->seats);
}

static DamaOffer own_offer(DamaVisit *self) {
  DamaSide by;
  const DamaOffer offer = dama_referee_get_offer(self->referee, &by);
  return by == dama_game_get_details(self->game)->own_side ? offer : DAMA_OFFER_NONE;
}

static void send_move(DamaVisit *self) {
  const DamaNode *tip = dama_game_get_tip(self->game);
  char text[DAMA_MOVE_TEXT_SIZE];
  GString *out = begin_reply(self, "move");
  dama_json_string(out, "move", dama_move_format(&tip->parent->position, tip->move, text));
  self->now.move_sent = true;
  send_message(self, out);
}

static void send_offer(DamaVisit *self) {
  const DamaOffer offer = own_offer(self);
  self->offer_unsent = false;
  if (offer == DAMA_OFFER_NONE)
    return;
  set_consent(self, offer, self->now.state->own_side, true);
  GString *out = begin_reply(self, "offer");
  dama_json_string(out, "kind", dama_offer_word(offer));
  send_message(self, out);
}

static void send_resignation(DamaVisit *self) {
  GString *out = dama_message_begin("resign");
  dama_json_string(out, "game", self->now.state->game);
  self->now.resignation_sent = true;
  send_message(self, out);
}

/* All that the host lacks shows in the difference between the two games, so nothing is queued. */
static void catch_host_up(DamaVisit *self) {
  const DamaToldState *state = self->now.state;
  if (!state)
    return;
  if (!is_in_step(self) && !self->now.move_sent && !state->paused)
    send_move(self);
  if (is_in_step(self) && self->offer_unsent &&
      (own_offer(self) != DAMA_OFFER_REMATCH || state->ending != DAMA_ENDING_NONE))
    send_offer(self);
  if (state->ending == DAMA_ENDING_NONE && !self->now.resignation_sent &&
      dama_has_resigned(dama_game_get_record(self->game)))
    send_resignation(self);
}

/* The host's clock does not start until it has the move. */
static void on_settled(DamaVisit *self) {
  catch_host_up(self);
  if (!self->moved_unheard)
    return;
  self->moved_unheard = false;
  dama_referee_set_waiting(self->referee, true);
  g_signal_emit(self, signals[DELAYED], 0);
}

static void ask(DamaPlayer *player, const DamaTurn *turn) {
  DamaVisit *self = DAMA_VISIT(player);
  self->moved_unheard = self->referee && !self->now.state;
}

static void withdraw(DamaPlayer *player) {}

static void consider(DamaPlayer *player, DamaOffer offer, const DamaTurn *turn) {
  DAMA_VISIT(player)->offer_unsent = true;
  catch_host_up(DAMA_VISIT(player));
}

/* If the host does not hear it, the offer is still there to be answered when it is back. */
static void hear_answer(DamaPlayer *player, DamaOffer offer, bool accepted) {
  DamaVisit *self = DAMA_VISIT(player);
  if (!is_in_step(self))
    return;
  if (accepted)
    set_consent(self, offer, dama_opponent(self->now.state->own_side), true);
  GString *out = begin_reply(self, "answer");
  dama_json_string(out, "kind", dama_offer_word(offer));
  dama_json_bool(out, "accept", accepted);
  send_message(self, out);
}

static DamaPresence get_presence(DamaPlayer *player) {
  const Connection *now = &DAMA_VISIT(player)->now;
  return now->state || now->arrival ? DAMA_PRESENCE_HERE : DAMA_PRESENCE_AWAY;
}

static void player_init(DamaPlayerInterface *interface) {
  interface->ask = ask;
  interface->consider = consider;
  interface->withdraw = withdraw;
  interface->hear_answer = hear_answer;
  interface->get_presence = get_presence;
  interface->presides = true;
}

/* What the host says */

static void rule(DamaVisit *self, DamaRuling ruling, const DamaRecord *line) {
  g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(DamaMove));
  for (const DamaNode *node = dama_record_root(line)->next; node; node = node->next)
    g_array_append_val(moves, node->move);
  ruling.moves = (const DamaMove *)(void *)moves->data;
  ruling.count = moves->len;
  dama_referee_follow(self->referee, &ruling);
}

/* The guest's copy as it is, with its clocks standing. */
static DamaRuling own_ruling(DamaVisit *self) {
  const DamaDetails *details = dama_game_get_details(self->game);
  return (DamaRuling){.left_ms = {details->clocks_ms[DAMA_WHITE], details->clocks_ms[DAMA_BLACK]},
                      .offer = self->offer_unsent ? own_offer(self) : DAMA_OFFER_NONE,
                      .offered_by = details->own_side,
                      .ending = details->ending,
                      .result = dama_record_result(dama_game_get_record(self->game))};
}

/* Once the result is `settled`, the guest's copy keeps its own, which they may have edited. */
static void follow(DamaVisit *self, DamaAudit audit, bool settled) {
  const DamaToldState *state = self->now.state;
  const DamaRecord *own = dama_game_get_record(self->game);
  DamaRuling ruling = own_ruling(self);
  memcpy(ruling.left_ms, state->left_ms, sizeof ruling.left_ms);
  ruling.paused = state->paused;
  if (audit == DAMA_AUDIT_BEHIND) {
    rule(self, ruling, own);
    return;
  }
  ruling.running = state->running;
  if (!settled &&
      (state->ending != DAMA_ENDING_NONE || !dama_has_resigned(own) || told_plies(state) == 0)) {
    ruling.ending = state->ending;
    ruling.result = dama_record_result(state->record);
  }
  /* An offer that is not sent yet lapses like any other. */
  if (ruling.offer == DAMA_OFFER_REMATCH ? ruling.result == DAMA_RESULT_NONE
                                         : !is_in_step(self) || ruling.result != DAMA_RESULT_NONE)
    ruling.offer = DAMA_OFFER_NONE;
  if (state->offer != DAMA_OFFER_NONE && (settled || ruling.ending == state->ending) &&
      (state->offered_by != state->own_side ||
       self->seat->accord.consents[state->offer][state->own_side].given)) {
    ruling.offer = state->offer;
    ruling.offered_by = state->offered_by;
    self->offer_unsent = false;
  }
  rule(self, ruling, state->record);
}

static void arrive(DamaVisit *self, DamaToldState *state) {
  const bool first = !self->now.arrival;
  g_clear_pointer(&self->now.arrival, dama_told_state_free);
  g_clear_pointer(&self->now.state, dama_told_state_free);
  self->now.arrival = state;
  self->now.resignation_sent = false;
  stand_up(self);
  if (first)
    g_signal_emit(self, signals[ARRIVED], 0);
}

/* Takes `told`. */
static void take_state(DamaVisit *self, DamaToldState *told) {
  g_autoptr(DamaToldState) state = told;
  g_autoptr(GError) error = NULL;
  const DamaRecord *own = self->game ? dama_game_get_record(self->game) : NULL;
  DamaAccord *accord = &self->seat->accord;
  self->arrived = true;
  if (!own || !g_str_equal(state->game, self->seat->game)) {
    if (!own || dama_audit_rematch(state, own, accord, &error))
      arrive(self, g_steal_pointer(&state));
    else
      fail(self, error);
    return;
  }

  const bool was_settled = accord->settled;
  g_autoptr(DamaToldState) before = g_steal_pointer(&self->now.state);
  const DamaAudit audit =
      dama_audit_state(state, own, before ? told_plies(before) : 0, accord, &error);
  if (audit == DAMA_AUDIT_FAILED) {
    fail(self, error);
    return;
  }
  self->now.move_sent &= audit == DAMA_AUDIT_BEHIND && !state->paused;
  if (audit == DAMA_AUDIT_TAKEN_BACK)
    dama_referee_note_help(self->referee, DAMA_HELP_TAKE_BACK);
  if (!was_settled)
    dama_session_name_friend(self->session, state->host_name);
  self->now.state = g_steal_pointer(&state);
  self->failed_calls = 0;
  follow(self, audit, was_settled && dama_record_result(own) != DAMA_RESULT_NONE);
  dama_seats_save(self->seats);
  if (!before)
    dama_player_tell_presence(DAMA_PLAYER(self));
}

static void hear_state(DamaVisit *self, JsonObject *message) {
  g_autoptr(GError) error = NULL;
  DamaToldState *state = dama_told_state_read(message, &error);
  if (state)
    take_state(self, state);
  else
    fail(self, error);
}

static void fail_for_version(DamaVisit *self) {
  fail_with(self, DAMA_VISIT_ERROR_VERSION,
            _("Your friend has another version of Dama. Open the link in a web browser instead."));
}

static void hear_welcome(DamaVisit *self, JsonObject *message) {
  int64_t version = 0;
  self->now.welcomed = true;
  if (!dama_message_number(message, "version", &version) || version != DAMA_PROTOCOL_VERSION)
    fail_for_version(self);
  else if (g_strcmp0(dama_message_text(message, "role"), "guest") != 0)
    fail_with(self, DAMA_VISIT_ERROR_WATCHING,
              _("This link is for watching. Open it in a web browser."));
  else
    say_hello(self);
}

static void hear_refusal(DamaVisit *self, JsonObject *message) {
  const DamaOffer offer = dama_offer_from_word(dama_message_text(message, "kind"));
  if (!self->now.state || offer == DAMA_OFFER_NONE)
    return;
  if (offer != DAMA_OFFER_REMATCH)
    set_consent(self, offer, self->now.state->own_side, false);
  if (own_offer(self) == offer && !self->offer_unsent)
    dama_player_answer(DAMA_PLAYER(self), false);
}

static void hear_error(DamaVisit *self, JsonObject *message) {
  static const struct {
    const char *word;
    DamaVisitError code;
    const char *text;
  } errors[] = {
      {"seat-taken", DAMA_VISIT_ERROR_SEAT_TAKEN,
       N_("Someone has already joined by this link, perhaps you in a web browser. Ask your friend "
          "for a new link.")},
      {"replaced", DAMA_VISIT_ERROR_REPLACED, N_("The game has been opened somewhere else.")},
      {"illegal", DAMA_VISIT_ERROR_DISPUTED, N_("The host has refused a legal move of yours.")},
      {"malformed", DAMA_VISIT_ERROR_BROKEN, N_("The host does not understand this Dama.")},
      {"full", DAMA_VISIT_ERROR_FULL, N_("Your friend’s Dama is busy. Try again in a moment.")},
      {"too-fast", DAMA_VISIT_ERROR_FULL, N_("Your friend’s Dama is busy. Try again in a moment.")},
  };
  const char *word = dama_message_text(message, "code");
  for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
    if (g_strcmp0(word, errors[i].word) == 0) {
      fail_with(self, errors[i].code, _(errors[i].text));
      return;
    }
  if (g_strcmp0(word, "version") == 0) {
    fail_for_version(self);
    return;
  }
  /* Something came at the wrong moment. The next state shows what, and a hello asks for one. */
  self->now.move_sent = self->now.resignation_sent = false;
  if (self->now.state && !self->now.state->paused)
    say_hello(self);
}

static void on_heard(DamaVisit *visit, JsonObject *message) {
  g_autoptr(DamaVisit) self = g_object_ref(visit);
  const char *type = dama_message_text(message, "type");
  if (g_strcmp0(type, "error") == 0)
    hear_error(self, message);
  else if (!type || self->now.welcomed == g_str_equal(type, "welcome"))
    fail_with(self, DAMA_VISIT_ERROR_BROKEN, _("The host has sent a message that cannot be read."));
  else if (!self->now.welcomed)
    hear_welcome(self, message);
  else if (g_str_equal(type, "state"))
    hear_state(self, message);
  else if (g_str_equal(type, "declined"))
    hear_refusal(self, message);
  else if (g_str_equal(type, "closed"))
    fail_with(self, DAMA_VISIT_ERROR_CLOSED,
              _("Your friend has closed the game or withdrawn the link."));
}

static void call(void *data) {
  DamaVisit *self = data;
  self->now.call = dama_call_new(self->environment, self->link);
  g_signal_connect_object(self->now.call, "heard", G_CALLBACK(on_heard), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->now.call, "lost", G_CALLBACK(fail), self, G_CONNECT_SWAPPED);
}

void dama_visit_sit(DamaVisit *self, DamaSession *session) {
  G_GNUC_UNUSED g_autoptr(DamaVisit) held = g_object_ref(self); /* the audit may end the visit */

  DamaDesk *desk = dama_session_get_play(session);
  stand_up(self);
  self->session = session;
  self->game = g_object_ref(dama_desk_get_game(desk));
  dama_session_seat(session, DAMA_PLAYER(self));
  g_set_weak_pointer(&self->referee, dama_desk_get_referee(desk));
  rule(self, own_ruling(self), dama_game_get_record(self->game));
  g_signal_connect_swapped(self->referee, "settled", G_CALLBACK(on_settled), self);
  if (self->now.arrival)
    take_state(self, g_steal_pointer(&self->now.arrival));
}

DamaSeat *dama_visit_get_seat(DamaVisit *self) {
  return self->seat;
}

const DamaToldState *dama_visit_get_arrival(DamaVisit *self) {
  return self->now.arrival;
}

bool dama_visit_has_arrived(DamaVisit *self) {
  return self->arrived;
}

DamaVisit *dama_visit_new(DamaEnvironment *environment, DamaSeats *seats, DamaSeat *seat,
                          const char *link, const char *name) {
  DamaVisit *self = g_object_new(DAMA_TYPE_VISIT, NULL);
  self->environment = g_object_ref(environment);
  self->seats = seats;
  self->seat = seat;
  self->link = g_strdup(link);
  self->name = dama_message_clean_name(name);
  self->pause = dama_environment_new_alarm(environment, call, self);
  call(self);
  return self;
}

static void finalize(GObject *object) {
  DamaVisit *self = DAMA_VISIT(object);
  dama_visit_stop(self);
  dama_alarm_free(self->pause);
  g_free(self->name);
  g_free(self->link);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_visit_parent_class)->finalize(object);
}

static void dama_visit_class_init(DamaVisitClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[ARRIVED] = dama_signal_new(klass, "arrived", G_TYPE_NONE);
  signals[DELAYED] = dama_signal_new(klass, "delayed", G_TYPE_NONE);
  signals[FAILED] = dama_signal_new(klass, "failed", G_TYPE_POINTER);
}

static void dama_visit_init(DamaVisit *self) {}
