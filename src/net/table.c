#include "net/table.h"

#include "base/json.h"
#include "net/guest.h"
#include "net/message.h"
#include "session/signals.h"

/* Watchers who come and go are told of no oftener, or they could keep everyone busy. */
enum { CROWD_NEWS_MS = 1000 };

struct _DamaTable {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaSession *session;
  DamaPlayer *player;
  GSignalGroup *game_signals;
  GSignalGroup *referee_signals;
  DamaScene scene;
  DamaSecret seat;
  char *name; /* the guest's, until the game is on Play to take it */
  GPtrArray *peers;
  DamaPeer *guest; /* the one of them who has shown the key to the seat */

  char *states[DAMA_ROLES]; /* as of `stated_ms`, or NULL */
  int64_t stated_ms;
  DamaAlarm *crowd_news;
  int64_t next_crowd_news_ms;
};

G_DEFINE_FINAL_TYPE(DamaTable, dama_table, G_TYPE_OBJECT)

typedef enum { CHANGED, ABANDONED, SIGNALS } Signal;
static guint signals[SIGNALS];

static int64_t now(DamaTable *self) {
  return dama_environment_now(self->environment);
}

static const DamaNode *tip(DamaTable *self) {
  return dama_game_get_tip(self->scene.game);
}

static const char *id_of(DamaGame *game) {
  return dama_record_tag(dama_game_get_record(game), DAMA_TAG_ID);
}

/* What the table says */

static void forget_states(DamaTable *self) {
  for (size_t role = 0; role < DAMA_ROLES; role++)
    g_clear_pointer(&self->states[role], g_free);
}

const char *dama_table_get_state(DamaTable *self, DamaRole role) {
  if (self->stated_ms != now(self) && dama_game_get_details(self->scene.game)->base_ms > 0)
    forget_states(self);
  if (!self->states[role]) {
    self->states[role] = dama_scene_state(&self->scene, role);
    self->stated_ms = now(self);
  }
  return self->states[role];
}

static void publish(DamaTable *self) {
  forget_states(self);
  for (guint i = 0; i < self->peers->len; i++) {
    DamaPeer *peer = self->peers->pdata[i];
    if (peer->role == DAMA_ROLE_WATCHER || peer == self->guest)
      peer->outdate(peer);
  }
}

static void send_message(DamaPeer *peer, GString *out) {
  dama_json_end_object(out);
  peer->send(peer, out->str);
  g_string_free(out, TRUE);
}

static void refuse(DamaPeer *peer, const char *code, const char *why) {
  GString *out = dama_message_begin("error");
  dama_json_string(out, "code", code);
  dama_json_string(out, "message", why);
  send_message(peer, out);
}

/* Who is here */

/* Clocks stand until the guest has come. The referee forgets that at each move. */
static void hold_clocks(DamaTable *self) {
  if (self->scene.referee && dama_game_get_details(self->scene.game)->base_ms > 0)
    dama_referee_set_waiting(self->scene.referee, self->scene.standing);
}

static void note_change(DamaTable *self) {
  self->scene.presence = self->guest        ? DAMA_PRESENCE_HERE
                         : *self->seat.text ? DAMA_PRESENCE_AWAY
                                            : DAMA_PRESENCE_AWAITED;
  self->scene.standing &= !self->guest;
  publish(self);
  hold_clocks(self);
  dama_guest_set_presence(DAMA_GUEST(self->player), self->scene.presence);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void tell_crowd(void *data) {
  DamaTable *self = data;
  self->next_crowd_news_ms = now(self) + CROWD_NEWS_MS;
  publish(self);
}

static void count_watchers(DamaTable *self, uint32_t count) {
  self->scene.watchers = count;
  forget_states(self);
  dama_alarm_set(self->crowd_news, self->next_crowd_news_ms);
  g_signal_emit(self, signals[CHANGED], 0);
}

void dama_table_leave(DamaTable *self, DamaPeer *peer) {
  if (!g_ptr_array_remove(self->peers, peer))
    return;
  if (peer->role == DAMA_ROLE_WATCHER) {
    count_watchers(self, self->scene.watchers - 1);
  } else if (peer == self->guest) {
    self->guest = NULL;
    note_change(self);
  }
}

static void turn_out(DamaTable *self, DamaPeer *peer, const char *code, const char *why) {
  refuse(peer, code, why);
  dama_table_leave(self, peer);
  peer->hang_up(peer);
}

void dama_table_arrive(DamaTable *self, DamaPeer *peer) {
  const bool watches = peer->role == DAMA_ROLE_WATCHER;
  GString *out = dama_message_begin("welcome");
  dama_json_int(out, "version", DAMA_PROTOCOL_VERSION);
  dama_json_string(out, "role", watches ? "watcher" : "guest");
  send_message(peer, out);
  if (watches && self->scene.watchers == DAMA_MAX_WATCHERS) {
    turn_out(self, peer, "full", "There is no room for another watcher");
    return;
  }
  peer->busy_until_ms = now(self);
  peer->hasty = 0;
  g_ptr_array_add(self->peers, peer);
  if (watches) {
    count_watchers(self, self->scene.watchers + 1);
    peer->outdate(peer);
  }
}

void dama_table_send_away(DamaTable *self, DamaRole role) {
  for (guint i = self->peers->len; i > 0; i--) {
    DamaPeer *peer = self->peers->pdata[i - 1];
    if (peer->role != role)
      continue;
    send_message(peer, dama_message_begin("closed"));
    dama_table_leave(self, peer);
    peer->hang_up(peer);
  }
  if (role != DAMA_ROLE_GUEST)
    return;
  self->seat = (DamaSecret){""};
  self->scene.standing = true;
  note_change(self);
}

/* What the guest says. Each function checks all before it changes anything. */

static void name_guest(DamaTable *self) {
  if (!self->name || !self->scene.referee)
    return;
  g_autofree char *name = g_steal_pointer(&self->name);
  dama_session_name_friend(self->session, name);
}

static void hear_hello(DamaTable *self, DamaPeer *peer, JsonObject *message) {
  const char *name = dama_message_text(message, "name");
  int64_t version;
  DamaSecret key;
  if (dama_message_number(message, "version", &version) && version != DAMA_PROTOCOL_VERSION) {
    turn_out(self, peer, "version", "The host speaks another version of the protocol");
    return;
  }
  if (!dama_message_number(message, "version", &version) ||
      !dama_secret_parse(&key, dama_message_text(message, "seat")) ||
      (!name && json_object_has_member(message, "name"))) {
    refuse(peer, "malformed", "A hello needs a version and a seat of 32 lower-case hex digits");
    return;
  }
  if (*self->seat.text && !dama_secret_matches(&self->seat, key.text, DAMA_SECRET_LENGTH)) {
    turn_out(self, peer, "seat-taken", "Somebody else holds the seat");
    return;
  }
  DamaPeer *earlier = self->guest;
  self->seat = key;
  self->guest = peer;
  if (earlier && earlier != peer)
    turn_out(self, earlier, "replaced", "The game goes on over a newer connection");
  g_free(self->name);
  self->name = dama_message_clean_name(name ? name : "");
  name_guest(self);
  note_change(self);
}

/* Refuses a message that does not answer the present state. */
static bool is_current(DamaTable *self, DamaPeer *peer, const char *at) {
  const bool current = dama_scene_is_at(&self->scene, tip(self), at);
  if (!current)
    refuse(peer, "stale", "The game has gone on since that state");
  return current;
}

static bool is_to_move(DamaTable *self, DamaPeer *peer, const char *at) {
  if (!is_current(self, peer, at))
    return false;
  if (!dama_scene_is_in_play(&self->scene))
    refuse(peer, "not-allowed", "The game is paused or over");
  else if (tip(self)->position.turn != dama_scene_guest_side(&self->scene))
    refuse(peer, "out-of-turn", "It is the host's turn");
  else
    return true;
  return false;
}

static bool was_played(DamaTable *self, const char *at, const char *text) {
  const DamaNode *node = tip(self)->parent;
  while (node && !dama_scene_is_at(&self->scene, node, at))
    node = node->parent;
  DamaMove move;
  return node && node->position.turn == dama_scene_guest_side(&self->scene) &&
         dama_message_find_move(&node->position, text, &move) &&
         dama_move_equal(move, node->next->move);
}

static void hear_move(DamaTable *self, DamaPeer *peer, JsonObject *message) {
  const char *at = dama_message_text(message, "at");
  const char *text = dama_message_text(message, "move");
  DamaMove move;
  if (!at || !text) {
    refuse(peer, "malformed", "A move needs at and move");
  } else if (was_played(self, at, text)) {
    peer->outdate(peer);
  } else if (!is_to_move(self, peer, at)) {
    return;
  } else if (!dama_message_find_move(&tip(self)->position, text, &move)) {
    refuse(peer, "illegal", "That is none of the legal moves");
  } else {
    peer->busy_until_ms -= 1000 / DAMA_MESSAGES_PER_SECOND;
    dama_player_move(self->player, move);
  }
}

enum { MAX_PATH = DAMA_MAX_PIECES + 2 };

/* Returns 0 unless it is a list of squares. */
static size_t read_path(JsonArray *array, DamaSquare path[MAX_PATH]) {
  const guint count = array ? json_array_get_length(array) : 0;
  for (guint i = 0; i < count; i++) {
    JsonNode *node = json_array_get_element(array, i);
    const int64_t square =
        json_node_get_value_type(node) == G_TYPE_INT64 ? json_node_get_int(node) : -1;
    if (i == MAX_PATH || square < 0 || square >= DAMA_SQUARES)
      return 0;
    path[i] = (DamaSquare)square;
  }
  return count;
}

static void hear_why(DamaTable *self, DamaPeer *peer, JsonObject *message) {
  const char *at = dama_message_text(message, "at");
  DamaSquare path[MAX_PATH];
  const size_t count = read_path(dama_message_array(message, "path"), path);
  if (!at || count == 0) {
    refuse(peer, "malformed", "A why needs at and a path of squares from 0 to 63");
    return;
  }
  if (!is_to_move(self, peer, at))
    return;
  g_autofree char *refusal = dama_scene_refusal(&self->scene, path, count);
  if (refusal)
    peer->send(peer, refusal);
  else
    refuse(peer, "malformed", "Nothing speaks against that path");
}

static void hear_offer(DamaTable *self, DamaPeer *peer, JsonObject *message) {
  const char *at = dama_message_text(message, "at");
  const DamaOffer offer = dama_offer_from_word(dama_message_text(message, "kind"));
  if (!at || offer == DAMA_OFFER_NONE) {
    refuse(peer, "malformed", "An offer needs at and a known kind");
    return;
  }
  if (!is_current(self, peer, at))
    return;
  const DamaSide side = dama_scene_guest_side(&self->scene);
  if (self->scene.referee && dama_referee_can_offer(self->scene.referee, side, offer))
    dama_referee_offer(self->scene.referee, side, offer);
  else
    refuse(peer, "not-allowed", "That cannot be offered now");
}

static void hear_answer(DamaTable *self, DamaPeer *peer, JsonObject *message) {
  const char *at = dama_message_text(message, "at");
  const DamaOffer offer = dama_offer_from_word(dama_message_text(message, "kind"));
  bool accepted;
  if (!at || offer == DAMA_OFFER_NONE || !dama_message_flag(message, "accept", &accepted)) {
    refuse(peer, "malformed", "An answer needs at, a known kind and accept");
    return;
  }
  if (!is_current(self, peer, at))
    return;
  DamaSide by;
  if (self->scene.referee && dama_referee_get_offer(self->scene.referee, &by) == offer &&
      by != dama_scene_guest_side(&self->scene))
    dama_player_answer(self->player, accepted);
  else
    refuse(peer, "not-allowed", "The host has made no such offer");
}

static void hear_resign(DamaTable *self, DamaPeer *peer, JsonObject *message) {
  const char *game = dama_message_text(message, "game");
  if (!game)
    refuse(peer, "malformed", "A resignation names its game");
  else if (g_strcmp0(game, id_of(self->scene.game)) != 0)
    refuse(peer, "stale", "Another game has begun");
  else if (!self->scene.referee || !dama_referee_can_resign(self->scene.referee))
    refuse(peer, "not-allowed", "The game is not being played");
  else
    dama_player_resign(self->player);
}

static void hear_ping(DamaTable *self, DamaPeer *peer, JsonObject *message) {
  send_message(peer, dama_message_begin("pong"));
}

static void hear_guest(DamaTable *self, DamaPeer *peer, JsonObject *message) {
  static const struct {
    const char *type;
    void (*hear)(DamaTable *self, DamaPeer *peer, JsonObject *message);
    bool needs_seat;
  } kinds[] = {
      {"hello", hear_hello, false},  {"ping", hear_ping, false},  {"move", hear_move, true},
      {"why", hear_why, true},       {"offer", hear_offer, true}, {"answer", hear_answer, true},
      {"resign", hear_resign, true},
  };
  const char *type = message ? dama_message_text(message, "type") : NULL;
  size_t i = 0;
  while (i < G_N_ELEMENTS(kinds) && g_strcmp0(type, kinds[i].type) != 0)
    i++;
  if (i == G_N_ELEMENTS(kinds))
    refuse(peer, "malformed", "A message is a JSON object of a known type, in at most 4096 bytes");
  else if (kinds[i].needs_seat && peer != self->guest)
    refuse(peer, "not-allowed", "Say hello first");
  else
    kinds[i].hear(self, peer, message);
}

/* Each message keeps its sender busy for a while, and only so many can wait their turn. */
static bool keeps_pace(DamaTable *self, DamaPeer *peer) {
  const int64_t each_ms = 1000 / DAMA_MESSAGES_PER_SECOND;
  if (peer->busy_until_ms <= now(self)) {
    peer->busy_until_ms = now(self);
    peer->hasty = 0;
  }
  if (peer->busy_until_ms + each_ms - now(self) > DAMA_MESSAGE_BURST * each_ms)
    return false;
  peer->busy_until_ms += each_ms;
  return true;
}

void dama_table_hear(DamaTable *self, DamaPeer *peer, const char *text, size_t length) {
  if (!g_ptr_array_find(self->peers, peer, NULL))
    return;
  if (!keeps_pace(self, peer)) {
    if (++peer->hasty < DAMA_MAX_HASTY_MESSAGES)
      refuse(peer, "too-fast", "Too many messages");
    else
      turn_out(self, peer, "too-fast", "Far too many messages");
  } else if (peer->role == DAMA_ROLE_WATCHER) {
    refuse(peer, "watching", "A watcher can send nothing");
  } else {
    /* A rematch puts another referee in the place of the one who is being spoken to. */
    g_autoptr(DamaReferee) referee = self->scene.referee ? g_object_ref(self->scene.referee) : NULL;
    g_autoptr(JsonObject) message =
        length <= DAMA_MAX_MESSAGE_BYTES ? dama_message_parse(text, length) : NULL;
    hear_guest(self, peer, message);
  }
}

/* What happens at the host's */

static void on_settled(DamaTable *self) {
  publish(self);
  hold_clocks(self);
}

static void on_declined(DamaTable *self, guint side, guint offer) {
  if (!self->guest || side == dama_scene_guest_side(&self->scene))
    return;
  GString *out = dama_message_begin("declined");
  dama_json_string(out, "kind", dama_offer_word(offer));
  send_message(self->guest, out);
}

/* A move that arrives after it was taken back must not be played again. */
static void on_removing(DamaTable *self, const DamaNode *node) {
  if (!dama_node_is_main_line(node))
    return;
  self->scene.epoch++;
  g_signal_emit(self, signals[CHANGED], 0);
}

static void attend(DamaTable *self, DamaGame *game, DamaReferee *referee) {
  g_signal_group_set_target(self->game_signals, game);
  g_signal_group_set_target(self->referee_signals, referee);
  g_set_object(&self->scene.game, game);
  g_set_object(&self->scene.referee, referee);
  note_change(self);
}

static void take_up_play(DamaTable *self) {
  DamaDesk *play = dama_session_get_play(self->session);
  self->scene.standing = true;
  dama_session_seat(self->session, self->player);
  attend(self, dama_desk_get_game(play), dama_desk_get_referee(play));
  name_guest(self);
}

static void on_laid(DamaTable *self) {
  DamaGame *game = dama_desk_get_game(dama_session_get_play(self->session));
  const bool rematch = dama_session_get_far(self->session) == self->player;
  self->scene.epoch += rematch;
  if (rematch || (dama_game_get_details(game)->mode == DAMA_MODE_FRIEND &&
                  g_strcmp0(id_of(game), id_of(self->scene.game)) == 0))
    take_up_play(self);
  else if (*self->seat.text && dama_game_is_unfinished(self->scene.game))
    attend(self, self->scene.game, NULL);
  else
    g_signal_emit(self, signals[ABANDONED], 0);
}

DamaTable *dama_table_new(DamaEnvironment *environment, DamaSession *session, DamaGame *game,
                          const DamaSecret *seat, uint32_t epoch) {
  DamaTable *self = g_object_new(DAMA_TYPE_TABLE, NULL);
  self->environment = g_object_ref(environment);
  self->session = g_object_ref(session);
  self->crowd_news = dama_environment_new_alarm(environment, tell_crowd, self);
  self->seat = *seat;
  self->scene.epoch = epoch;
  attend(self, game, NULL);
  if (game == dama_desk_get_game(dama_session_get_play(session)))
    take_up_play(self);
  g_signal_connect_object(session, "laid", G_CALLBACK(on_laid), self, G_CONNECT_SWAPPED);
  return self;
}

void dama_table_close(DamaTable *self) {
  g_signal_handlers_disconnect_by_data(self->session, self);
  g_signal_group_set_target(self->referee_signals, NULL);
  g_clear_object(&self->scene.referee);
  dama_table_send_away(self, DAMA_ROLE_WATCHER);
  dama_table_send_away(self, DAMA_ROLE_GUEST);
  if (dama_session_get_far(self->session) == self->player)
    dama_session_seat(self->session, NULL);
}

const DamaScene *dama_table_get_scene(DamaTable *self) {
  return &self->scene;
}

const DamaSecret *dama_table_get_seat(DamaTable *self) {
  return &self->seat;
}

static void finalize(GObject *object) {
  DamaTable *self = DAMA_TABLE(object);
  forget_states(self);
  g_free(self->name);
  dama_alarm_free(self->crowd_news);
  g_ptr_array_unref(self->peers);
  g_object_unref(self->game_signals);
  g_object_unref(self->referee_signals);
  g_clear_object(&self->scene.referee);
  g_object_unref(self->scene.game);
  g_object_unref(self->player);
  g_object_unref(self->session);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_table_parent_class)->finalize(object);
}

static void dama_table_class_init(DamaTableClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
  signals[ABANDONED] = dama_signal_new(klass, "abandoned", G_TYPE_NONE);
}

static void dama_table_init(DamaTable *self) {
  self->player = dama_guest_new();
  self->peers = g_ptr_array_new();
  self->game_signals = g_signal_group_new(DAMA_TYPE_GAME);
  g_signal_group_connect_swapped(self->game_signals, "changed", G_CALLBACK(publish), self);
  g_signal_group_connect_swapped(self->game_signals, "removing", G_CALLBACK(on_removing), self);
  self->referee_signals = g_signal_group_new(DAMA_TYPE_REFEREE);
  g_signal_group_connect_swapped(self->referee_signals, "settled", G_CALLBACK(on_settled), self);
  g_signal_group_connect_swapped(self->referee_signals, "declined", G_CALLBACK(on_declined), self);
}
