/* Whatever is said at a table, all that it answers is JSON, and a message that gets an error leaves
 * the game and the seat as they were.
 *
 * Each line of the input is a turn, whose first byte tells who takes it: 0 and 1 have the guest's
 * link, 2 watches, 3 knocks at the door, and any other is the host, doing one thing for each byte.
 * In a line, $ stands for the present `at`, @ for the game, # for a legal move, % for a secret, and
 * at the door | for the end of a line. */
#include "fuzz.h"
#include "net/door.h"
#include "net/message.h"
#include "net/table.h"
#include "record/pdn.h"

#include <stdlib.h>

#define SECRET "0123456789abcdef0123456789abcdef"

typedef struct {
  DamaPeer peer;
  bool connected;
  bool refused;
} Peer;

typedef struct {
  int64_t now_ms;
  DamaEnvironment *environment;
  DamaLibrary *library;
  DamaSession *session;
  DamaTable *table;
  Peer peers[3];
} World;

static void take(DamaPeer *peer, const char *text) {
  g_autoptr(JsonObject) message = dama_message_parse(text, strlen(text));
  g_assert_nonnull(message);
  ((Peer *)peer)->refused |= g_str_equal(dama_message_text(message, "type"), "error");
}

static void outdate(DamaPeer *peer) {}

static void hang_up(DamaPeer *peer) {
  ((Peer *)peer)->connected = false;
}

static int64_t read_time(void *world) {
  return ((World *)world)->now_ms;
}

/* Without the table's own copy, which a change might have failed to renew. */
static JsonObject *fresh_state(World *self) {
  DamaScene scene = *dama_table_get_scene(self->table);
  scene.watchers = 0;
  scene.presence = DAMA_PRESENCE_HERE;
  g_autofree char *text = dama_scene_state(&scene, DAMA_ROLE_GUEST);
  JsonObject *state = dama_message_parse(text, strlen(text));
  g_assert_nonnull(state);
  return state;
}

static GString *expand(const char *line, size_t length, JsonObject *state) {
  JsonArray *routes = dama_message_array(state, "routes");
  const guint count = json_array_get_length(routes);
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < length; i++) {
    if (line[i] == '$' || line[i] == '@')
      g_string_append(text, dama_message_text(state, line[i] == '$' ? "at" : "game"));
    else if (line[i] == '#' && count > 0)
      g_string_append(text,
                      dama_message_text(json_array_get_object_element(routes, i % count), "text"));
    else if (line[i] == '%')
      g_string_append(text, SECRET);
    else
      g_string_append_c(text, line[i]);
  }
  return text;
}

static void speak(World *self, Peer *peer, const GString *text, JsonObject *before) {
  if (!peer->connected) {
    peer->connected = true;
    dama_table_arrive(self->table, &peer->peer);
  }
  const DamaSecret seat = *dama_table_get_seat(self->table);
  g_autofree char *exact = g_memdup2(text->str, MAX(text->len, 1));
  peer->refused = false;
  dama_table_hear(self->table, &peer->peer, exact, text->len);
  g_autoptr(JsonObject) after = fresh_state(self);
  g_assert_true(peer->refused || peer->peer.role == DAMA_ROLE_GUEST);
  if (peer->refused) {
    g_assert_true(json_object_equal(before, after));
    g_assert_cmpstr(seat.text, ==, dama_table_get_seat(self->table)->text);
  }
}

static void knock(GString *text) {
  g_string_replace(text, "|", "\r\n", 0);
  g_autofree char *exact = g_memdup2(text->str, MAX(text->len, 1));
  DamaAdmission admission;
  if (dama_door_judge((DamaSecret[]){{SECRET}, {""}}, exact, text->len, &admission) &&
      !admission.refusal)
    g_assert_nonnull(memmem(exact, admission.length, " /" SECRET, 2 + DAMA_SECRET_LENGTH));
}

static void act_as_host(World *self, uint8_t choice) {
  const DamaScene *scene = dama_table_get_scene(self->table);
  g_autoptr(DamaReferee) referee = g_object_ref(scene->referee);
  const DamaSide side = dama_opponent(dama_scene_guest_side(scene));
  DAMA_LEGAL_MOVES(legal, &dama_game_get_tip(scene->game)->position);
  if (choice == 'y' || choice == 'n')
    dama_referee_answer(referee, side, choice == 'y');
  else if (choice >= '1' && choice <= '3')
    dama_referee_offer(referee, side, DAMA_OFFER_DRAW + choice - '1');
  else if (choice == 'p')
    dama_referee_set_paused(referee, !dama_referee_is_paused(referee));
  else if (choice == 'w')
    dama_table_send_away(self->table, DAMA_ROLE_GUEST);
  else if (choice == 't')
    self->now_ms += 20000;
  else if (legal.count > 0)
    dama_referee_move(referee, side, legal.moves[choice % legal.count]);
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}

static void take_turn(World *self, uint8_t who, const char *line, size_t length) {
  if (who < '0' || who > '3') {
    for (size_t i = 0; i < length; i++)
      act_as_host(self, (uint8_t)line[i]);
    return;
  }
  g_autoptr(JsonObject) before = fresh_state(self);
  g_autoptr(GString) text = expand(line, length, before);
  if (who == '3')
    knock(text);
  else
    speak(self, &self->peers[who - '0'], text, before);
}

/* The session lasts for all inputs, and keeps its library where XDG_DATA_HOME says. */
static World *get_world(void) {
  static World world;
  static DamaReviewer *reviewer;
  if (!reviewer) {
    g_assert_nonnull(getenv("XDG_DATA_HOME"));
    world.environment = dama_environment_new(&(DamaSources){.time = {read_time, &world}});
    world.library = dama_library_new(NULL);
    reviewer = dama_reviewer_new(world.library);
    world.session = dama_session_new(world.environment, world.library, reviewer,
                                     &(DamaSetup){.mode = DAMA_MODE_TWO_PLAYERS});
  }
  return &world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  World *self = get_world();
  dama_session_start(
      self->session,
      &(DamaSetup){.mode = DAMA_MODE_FRIEND, .own_side = DAMA_BLACK, .base_ms = 60000});
  self->table = dama_table_new(self->environment, self->session,
                               dama_desk_get_game(dama_session_get_play(self->session)),
                               &(DamaSecret){""}, 0);
  for (size_t i = 0; i < G_N_ELEMENTS(self->peers); i++)
    self->peers[i] = (Peer){{i < 2 ? DAMA_ROLE_GUEST : DAMA_ROLE_WATCHER, take, outdate, hang_up}};

  for (size_t at = 0; at < size;) {
    const uint8_t *end = memchr(data + at, '\n', size - at);
    const size_t length = (end ? (size_t)(end - data) : size) - at;
    if (length > 0)
      take_turn(self, data[at], (const char *)data + at + 1, length - 1);
    at += length + 1;
  }

  g_autofree char *pdn =
      dama_pdn_format(dama_game_get_record(dama_table_get_scene(self->table)->game));
  g_autoptr(DamaRecord) again = dama_pdn_parse(pdn, NULL);
  g_assert_nonnull(again);
  dama_table_close(self->table);
  g_assert_finalize_object(self->table);
  dama_library_flush(self->library);
  while (g_main_context_iteration(NULL, FALSE))
    continue;
  return 0;
}
