/* Whole games, while connections are cut and the host is killed at random. The guest knows no
 * rules, and sends its last move again after each cut. DAMA_RANDOM_SEED chooses other games. */
#include "client.h"
#include "record/pdn.h"

enum { GAMES = 4, LONGEST_GAME = 300 };

typedef struct {
  Fixture *f;
  GRand *random;
  DamaHost *host;
  Client *guest;
  Client *watcher;
  GPtrArray *moves; /* as the players chose them */
  uint32_t cuts;
  uint32_t kills;
} Run;

static bool chance(Run *self, int32_t percent) {
  return g_rand_int_range(self->random, 0, 100) < percent;
}

static void rejoin(Run *self, Client **client, DamaRole role) {
  /* The host may learn of a cut only after the client is back. */
  g_autoptr(Client) old = *client;
  if (old && chance(self, 50))
    g_socket_close(old->socket, NULL);
  for (int32_t turns = g_rand_int_range(self->random, 0, 4); turns > 0; turns--)
    g_main_context_iteration(NULL, FALSE);
  *client = client_join(self->host, role);
}

static bool have_trouble(Run *self) {
  const bool killed = chance(self, 2), cut = chance(self, 20);
  if (killed)
    hosting_kill(self->f, &self->host);
  if (killed || chance(self, 10))
    rejoin(self, &self->watcher, DAMA_ROLE_WATCHER);
  if (killed || cut)
    rejoin(self, &self->guest, DAMA_ROLE_GUEST);
  self->kills += killed;
  self->cuts += cut;
  return killed || cut;
}

static void guest_moves(Run *self) {
  JsonArray *routes = dama_message_array(self->guest->state, "routes");
  const guint choice = g_rand_int(self->random) % json_array_get_length(routes);
  const char *text = dama_message_text(json_array_get_object_element(routes, choice), "text");
  g_ptr_array_add(self->moves, g_strdup(text));
  g_autofree char *message = g_strdup_printf("{'type': 'move', 'at': %s, 'move': '%s'}",
                                             client_sees(self->guest, "at"), text);
  while (chance(self, 5)) {
    client_write(self->guest, (uint8_t[]){FRAME_TEXT, 0x80 | 60, 0, 0, 0, 0, '{'}, 7);
    rejoin(self, &self->guest, DAMA_ROLE_GUEST);
  }
  do {
    client_say(self->guest, "%s", message);
    if (chance(self, 50))
      client_sync(self->guest);
  } while (have_trouble(self));
}

static void host_moves(Run *self) {
  const DamaPosition *position = &dama_game_get_tip(fixture_game(self->f))->position;
  DAMA_LEGAL_MOVES(legal, position);
  const DamaMove move = legal.moves[g_rand_int(self->random) % legal.count];
  char text[DAMA_MOVE_TEXT_SIZE];
  g_ptr_array_add(self->moves, g_strdup(dama_move_format(position, move, text)));
  dama_desk_play_move(fixture_desk(self->f), move);
  have_trouble(self);
}

static void take_back(Run *self) {
  const bool guests_turn = json_array_get_length(dama_message_array(self->guest->state, "routes"));
  client_say(self->guest, "{'type': 'offer', 'at': '$', 'kind': 'take-back'}");
  client_sync(self->guest);
  dama_referee_answer(hosting_referee(self->f), fixture_details(self->f)->own_side, true);
  g_ptr_array_set_size(self->moves, (int)self->moves->len - (guests_turn ? 2 : 1));
  have_trouble(self);
}

static void assert_all_agree(Run *self) {
  client_sync(self->guest);
  client_sync(self->watcher);
  JsonArray *seen = dama_message_array(self->guest->state, "moves");
  g_assert_cmpuint(fixture_plies(self->f), ==, self->moves->len);
  g_assert_cmpuint(json_array_get_length(seen), ==, self->moves->len);
  for (guint i = 0; i < self->moves->len; i++)
    g_assert_cmpstr(json_array_get_string_element(seen, i), ==, self->moves->pdata[i]);
  g_assert_cmpstr(dama_message_text(self->watcher->state, "pdn"), ==,
                  dama_message_text(self->guest->state, "pdn"));
  g_assert_true(dama_host_is_present(self->host));
}

static void play_game(Run *self) {
  g_ptr_array_set_size(self->moves, 0);
  for (assert_all_agree(self); dama_desk_is_live(fixture_desk(self->f)); assert_all_agree(self)) {
    if (self->moves->len == LONGEST_GAME)
      client_say(self->guest, "{'type': 'resign', 'game': %s}", client_sees(self->guest, "game"));
    else if (chance(self, 3) && g_str_equal(client_sees(self->guest, "can.take_back"), "true"))
      take_back(self);
    else if (client_sees(self->guest, "turn") == client_sees(self->guest, "you"))
      guest_moves(self);
    else
      host_moves(self);
    fixture_pass(self->f, 1000);
  }
  const DamaRecord *record = dama_game_get_record(fixture_game(self->f));
  g_autoptr(DamaRecord) told = dama_pdn_parse(dama_message_text(self->guest->state, "pdn"), NULL);
  g_assert_cmpint(dama_line_hash(told), ==, dama_line_hash(record));
  g_assert_cmpint(dama_record_result(told), ==, dama_record_result(record));
}

static void test_games(Fixture *f, const void *unused) {
  const char *seed = g_getenv("DAMA_RANDOM_SEED");
  g_autoptr(GRand) random = g_rand_new_with_seed(seed ? (guint32)strtoul(seed, NULL, 10) : 1);
  g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func(g_free);
  const DamaSetup setup = {.rules = g_rand_int(random) % 3, .base_ms = 600000};
  Run self = {.f = f, .random = random, .host = hosting_open(f, setup, NULL), .moves = moves};
  rejoin(&self, &self.guest, DAMA_ROLE_GUEST);
  rejoin(&self, &self.watcher, DAMA_ROLE_WATCHER);
  int64_t guests_wins = 0;
  for (uint32_t game = 0; game < GAMES; game++) {
    play_game(&self);
    const bool white = game % 2 == 0;
    guests_wins += g_str_equal(client_sees(self.guest, "result"), white ? "'1-0'" : "'0-1'");
    g_assert_cmpint(
        g_ascii_strtoll(client_sees(self.guest, white ? "score.white" : "score.black"), NULL, 10),
        ==, guests_wins);
    client_say(self.guest, "{'type': 'offer', 'at': '$', 'kind': 'rematch'}");
    client_sync(self.guest);
    dama_referee_offer(hosting_referee(f), fixture_details(f)->own_side, DAMA_OFFER_REMATCH);
    have_trouble(&self);
  }
  g_test_message("%u cuts and %u kills", self.cuts, self.kills);
  client_free(self.guest);
  client_free(self.watcher);
  g_object_unref(self.host);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/cuts/games", test_games);
  return g_test_run();
}
