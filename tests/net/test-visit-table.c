/* Two Damas play evenings of random games, over a line that delays and is cut, while either is now
 * and then killed. The guest must never doubt its honest host, and both must keep the same games.
 */
#include "net/host.h"
#include "net/visit-link.h"
#include "record/pdn.h"
#include "visit-fixture.h"

enum { GAMES = 4, STEP_MS = 50 };

typedef struct {
  GRand *random;
  Fixture f; /* the host's */
  DamaHost *host;
  Joiner guest;
  GSocket *relay;
  GSocket *ends[2]; /* towards the guest and the host, or NULL */
  uint32_t cuts, kills, take_backs;
} Evening;

static bool one_in(Evening *e, int32_t count) {
  return g_rand_int_range(e->random, 0, count) == 0;
}

/* The line */

static GSocket *new_socket(uint16_t port, GSocketAddress **address) {
  *address = g_inet_socket_address_new_from_string("127.0.0.1", port);
  return g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
}

static uint16_t open_relay(Evening *e) {
  g_autoptr(GSocketAddress) any = NULL;
  e->relay = new_socket(0, &any);
  g_assert_true(g_socket_bind(e->relay, any, FALSE, NULL) && g_socket_listen(e->relay, NULL));
  g_autoptr(GSocketAddress) bound = g_socket_get_local_address(e->relay, NULL);
  return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
}

static void cut(Evening *e) {
  g_clear_object(&e->ends[0]);
  g_clear_object(&e->ends[1]);
}

static void carry(Evening *e, size_t from) {
  char bytes[4096];
  if (!e->ends[from] || !g_socket_condition_check(e->ends[from], G_IO_IN))
    return;
  const gssize count = g_socket_receive(e->ends[from], bytes,
                                        g_rand_int_range(e->random, 1, sizeof bytes), NULL, NULL);
  if (count <= 0 || g_socket_send(e->ends[!from], bytes, count, NULL, NULL) != count)
    cut(e);
}

static void put_through(Evening *e) {
  if (!g_socket_condition_check(e->relay, G_IO_IN))
    return;
  g_autoptr(GSocketAddress) address = NULL;
  cut(e);
  e->ends[0] = g_socket_accept(e->relay, NULL, NULL);
  e->ends[1] = new_socket(dama_host_get_port(e->host), &address);
  if (!e->ends[0] || dama_host_is_blocked(e->host) ||
      !g_socket_connect(e->ends[1], address, NULL, NULL))
    cut(e);
}

static void pass(Evening *e) {
  put_through(e);
  carry(e, one_in(e, 2));
  e->f.script.now_ms += STEP_MS;
  fixture_pass(&e->guest.f, STEP_MS);
  g_assert_no_error(e->guest.error);
}

/* The two */

static void open_host(Evening *e) {
  fixture_open(&e->f);
  e->host = dama_host_new(e->f.environment, e->f.library, e->f.session, scratch_path("table"));
  fixture_settle(&e->f);
}

static void close_host(Evening *e) {
  cut(e);
  g_clear_object(&e->host);
  fixture_settle(&e->f);
  fixture_close(&e->f);
}

static uint32_t games_before(const Fixture *f) {
  const DamaScore *score = &fixture_details(f)->score;
  return score->wins[DAMA_WHITE] + score->wins[DAMA_BLACK] + score->draws;
}

static bool is_same(const DamaRecord *a, const DamaRecord *b) {
  const DamaDetails first = dama_record_details(a), second = dama_record_details(b);
  return dama_line_hash(a) == dama_line_hash(b) && dama_record_result(a) == dama_record_result(b) &&
         first.ending == second.ending && first.own_side != second.own_side &&
         memcmp(&first.score, &second.score, sizeof first.score) == 0;
}

/* A move that crossed with a pause waits for its end. */
static void await_agreement(Evening *e) {
  if (fixture_stage(&e->f) == DAMA_STAGE_PAUSED)
    fixture_do(&e->f, DAMA_COMMAND_PAUSE);
  while (!joiner_sees_host(&e->guest) ||
         !is_same(dama_game_get_record(fixture_game(&e->f)),
                  dama_game_get_record(fixture_game(&e->guest.f)))) {
    pass(e);
    script_turn();
  }
}

static void move(Evening *e, Fixture *f) {
  dama_desk_do(fixture_desk(f), DAMA_COMMAND_LAST);
  DAMA_LEGAL_MOVES(legal, &fixture_shown(f)->position);
  if (dama_desk_is_live(fixture_desk(f)))
    dama_desk_play_move(fixture_desk(f),
                        legal.moves[g_rand_int_range(e->random, 0, (int32_t)legal.count)]);
}

static void act(Evening *e, Fixture *f) {
  static const struct {
    DamaDeskCommand command;
    int32_t rarity;
  } deeds[] = {{DAMA_COMMAND_UNDO, 25},         {DAMA_COMMAND_OFFER_DRAW, 200},
               {DAMA_COMMAND_ACCEPT_DRAW, 2},   {DAMA_COMMAND_DECLINE_DRAW, 3},
               {DAMA_COMMAND_OFFER_REMATCH, 5}, {DAMA_COMMAND_RESIGN, 900}};
  for (size_t i = 0; i < G_N_ELEMENTS(deeds); i++)
    if (one_in(e, deeds[i].rarity))
      dama_desk_do(fixture_desk(f), deeds[i].command);
  if (f == &e->f && one_in(e, fixture_stage(f) == DAMA_STAGE_PAUSED ? 3 : 60))
    dama_desk_do(fixture_desk(f), DAMA_COMMAND_PAUSE);
  if (one_in(e, 3))
    move(e, f);
}

static void meet_fate(Evening *e) {
  if (one_in(e, 60) && e->ends[0]) {
    cut(e);
    e->cuts++;
  } else if (one_in(e, 500)) {
    close_host(e);
    open_host(e);
    SCRIPT_AWAIT(dama_host_is_open(e->host));
    e->kills++;
  } else if (one_in(e, 500)) {
    joiner_restart(&e->guest, false);
    SCRIPT_AWAIT(dama_session_get_far(e->guest.f.session));
    e->kills++;
  } else if (one_in(e, 40)) {
    await_agreement(e);
  }
}

static GPtrArray *read_stored_games(Fixture *f) {
  g_autofree char *text = dup_stored_games(f);
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  GPtrArray *records = g_ptr_array_new_with_free_func((GDestroyNotify)dama_record_free);
  for (DamaRecord *record = NULL; dama_pdn_reader_next(reader, &record, NULL); record = NULL) {
    g_assert_nonnull(record);
    g_ptr_array_add(records, record);
  }
  return records;
}

static void assert_same_libraries(Evening *e) {
  g_autoptr(GPtrArray) hosted = read_stored_games(&e->f);
  g_autoptr(GPtrArray) visited = read_stored_games(&e->guest.f);
  g_assert_cmpuint(hosted->len, >, GAMES);
  g_assert_cmpuint(visited->len, ==, hosted->len);
  for (guint i = 0; i < hosted->len; i++) {
    g_assert_true(is_same(hosted->pdata[i], visited->pdata[i]));
    g_assert_cmpstr(dama_record_tag(hosted->pdata[i], "White"), ==, i % 2 ? "Deniz" : "Eleni");
    g_assert_cmpstr(dama_record_tag(visited->pdata[i], "White"), ==, i % 2 ? "Deniz" : "Eleni");
    e->take_backs += (dama_record_details(visited->pdata[i]).help & DAMA_HELP_TAKE_BACK) != 0;
  }
}

static void play_evening(uint32_t seed, const DamaSetup *setup) {
  Evening evening = {g_rand_new_with_seed(seed)}, *e = &evening;
  e->f.path = g_strdup(scratch_path("host.db"));
  open_host(e);
  joiner_start(&e->guest);
  g_assert_true(dama_host_open(e->host, setup, NULL));
  g_autofree char *direct = dama_host_dup_link(e->host, DAMA_ROLE_GUEST, "127.0.0.1");
  g_autofree char *link =
      g_strdup_printf("http://127.0.0.1:%u/%s", open_relay(e), dama_link_token(direct));
  joiner_join(&e->guest, link);
  while (e->guest.joins == 0 && !e->guest.error) {
    put_through(e);
    carry(e, one_in(e, 2));
    script_turn();
  }

  while (games_before(&e->f) < GAMES || e->cuts < 10 || e->kills < 2) {
    act(e, one_in(e, 2) ? &e->f : &e->guest.f);
    pass(e);
    meet_fate(e);
  }
  await_agreement(e);
  cut(e);
  assert_same_libraries(e);
  g_test_message("%u games, %u with take-backs; %u cuts, %u kills", games_before(&e->f),
                 e->take_backs, e->cuts, e->kills);

  joiner_stop(&e->guest);
  close_host(e);
  g_free(e->f.path);
  g_object_unref(e->relay);
  g_rand_free(e->random);
}

static void test_evening(const void *data) {
  const uint32_t seed = GPOINTER_TO_UINT(data);
  DamaSetup setup = {.mode = DAMA_MODE_FRIEND,
                     .names[DAMA_WHITE] = "Eleni",
                     .rules = (DamaRules)(seed % 3),
                     .handicap = seed % 4 == 3 ? 2 : 0,
                     .base_ms = seed % 2 ? 15000 : 0,
                     .increment_ms = 100};
  play_evening(seed, &setup);
}

int main(int argc, char **argv) {
  joiner_init(&argc, &argv);
  for (uint32_t seed = 1; seed <= (g_test_thorough() ? 200 : 4); seed++) {
    g_autofree char *path = g_strdup_printf("/visit-table/evening-%u", seed);
    g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_evening);
  }
  return g_test_run();
}
