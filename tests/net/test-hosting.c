/* A table's life: its links, a killed host, a taken port, and games that rest. */
#include "client.h"

#include <glib/gstdio.h>

static const DamaSetup untimed = {.base_ms = 0};

static Client *join_and_move(DamaHost *host) {
  Client *guest = client_join(host, DAMA_ROLE_GUEST);
  client_say(guest, "{'type': 'move', 'at': '$', 'move': 'a3-a4'}");
  client_sync(guest);
  return guest;
}

static bool leads_to_page(DamaHost *host, const char *token) {
  g_autofree char *answer = client_request(host, "HEAD /%s HTTP/1.0\r\n\r\n", token);
  return g_str_has_prefix(answer + strlen("HTTP/1.0 "), "200");
}

/* NULL if something listens there. */
static GSocket *take_port(uint16_t port) {
  g_autoptr(GSocket) socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string("127.0.0.1", port);
  return g_socket_bind(socket, address, TRUE, NULL) && g_socket_listen(socket, NULL)
             ? g_steal_pointer(&socket)
             : NULL;
}

static void assert_says_hello(DamaHost *host, const char *key, const char *answer) {
  g_autoptr(Client) client = client_open(host, DAMA_ROLE_GUEST);
  client_say(client, "{'type': 'hello', 'version': 1, 'seat': '%s'}", key);
  client_say(client, "{'type': 'ping'}");
  client_expect(client, answer);
}

static void test_close(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = join_and_move(host);
  g_autoptr(Client) watcher = client_join(host, DAMA_ROLE_WATCHER);
  const char *token = hosting_token(host, DAMA_ROLE_GUEST);
  const uint16_t port = dama_host_get_port(host);
  g_assert_null(take_port(port));
  uint32_t notified = 0;
  g_signal_connect_swapped(host, "notify::open", G_CALLBACK(script_count), &notified);
  dama_host_close(host);
  g_assert_cmpuint(notified, ==, 1);
  client_expect(guest, "closed");
  client_expect(watcher, "closed");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_UNFINISHED);

  hosting_kill(f, &host);
  g_assert_false(dama_host_is_open(host));
  g_assert_finalize_object(take_port(port));
  g_assert_true(dama_host_open(host, NULL, NULL));
  g_assert_cmpuint(dama_host_get_port(host), ==, port);
  g_assert_false(leads_to_page(host, token));
  g_autoptr(Client) again = client_join(host, DAMA_ROLE_GUEST);
  assert_sees(again, "moves", "['a3-a4']");
}

static void test_withdraw(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = join_and_move(host);
  g_autoptr(Client) unseated = client_open(host, DAMA_ROLE_GUEST);
  g_autoptr(Client) watcher = client_join(host, DAMA_ROLE_WATCHER);
  const char *tokens[] = {hosting_token(host, DAMA_ROLE_GUEST),
                          hosting_token(host, DAMA_ROLE_WATCHER)};
  g_assert_true(dama_host_renew_link(host, DAMA_ROLE_WATCHER, NULL));
  client_expect(watcher, "closed");
  client_sync(guest);
  g_assert_false(leads_to_page(host, tokens[DAMA_ROLE_WATCHER]));
  g_assert_true(leads_to_page(host, tokens[DAMA_ROLE_GUEST]));

  g_assert_true(dama_host_renew_link(host, DAMA_ROLE_GUEST, NULL));
  client_say(unseated, "{'type': 'hello', 'version': 1, 'seat': '" KEY "'}");
  client_expect(guest, "closed");
  client_expect(unseated, "closed");
  g_assert_false(leads_to_page(host, tokens[DAMA_ROLE_GUEST]));
  g_assert_false(dama_host_is_joined(host));
  hosting_kill(f, &host);
  g_assert_false(leads_to_page(host, tokens[DAMA_ROLE_GUEST]));
  assert_says_hello(host, OTHER_KEY, "pong");
}

static void test_killed(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, (DamaSetup){.base_ms = 60000}, NULL);
  g_autofree char *link = dama_host_dup_link(host, DAMA_ROLE_GUEST, "127.0.0.1");
  hosting_kill(f, &host);
  g_autoptr(Client) guest = join_and_move(host);
  hosting_kill(f, &host);
  g_assert_null(client_next(guest));
  g_autofree char *same = dama_host_dup_link(host, DAMA_ROLE_GUEST, "127.0.0.1");
  g_assert_cmpstr(same, ==, link);
  GStatBuf status;
  g_assert_cmpint(g_stat(scratch_path("table"), &status), ==, 0);
  g_assert_cmpint(status.st_mode & 0777, ==, 0600);

  fixture_play(f, "h6-h5");
  fixture_pass(f, 3600000);
  assert_says_hello(host, OTHER_KEY, "seat-taken");
  g_autoptr(Client) back = client_join(host, DAMA_ROLE_GUEST);
  assert_sees(back, "game", client_sees(guest, "game"));
  assert_sees(back, "moves", "['a3-a4','h6-h5']");
  assert_sees(back, "clocks.white", "60000");
  assert_sees(back, "clocks.running", "'white'");
}

static GSocket *start_with_port_taken(Fixture *f, DamaHost **host) {
  const uint16_t port = dama_host_get_port(*host);
  g_assert_finalize_object(*host);
  fixture_close(f);
  GSocket *squatter = take_port(port);
  fixture_open(f);
  *host = hosting_start(f);
  g_assert_true(dama_host_is_blocked(*host));
  return squatter;
}

static void test_port_taken(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  client_free(join_and_move(host));
  const char *token = hosting_token(host, DAMA_ROLE_GUEST);
  const uint16_t port = dama_host_get_port(host);
  g_object_unref(start_with_port_taken(f, &host));
  fixture_pass(f, 3000);
  g_assert_false(dama_host_is_blocked(host));
  g_assert_true(leads_to_page(host, token));

  g_autoptr(GSocket) squatter = start_with_port_taken(f, &host);
  g_assert_true(dama_host_renew_link(host, DAMA_ROLE_GUEST, NULL));
  g_assert_cmpuint(dama_host_get_port(host), !=, port);
  g_assert_false(leads_to_page(host, token));
  assert_says_hello(host, OTHER_KEY, "pong");
  fixture_assert_moves(f, "1. a3-a4 *");
}

static void test_rest(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  client_free(join_and_move(host));
  fixture_play(f, "h6-h5");
  fixture_settle(f);
  fixture_start(f, two_players, NULL);
  g_assert_true(dama_host_is_resting(host));
  hosting_kill(f, &host);
  g_assert_true(dama_host_is_resting(host));

  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  assert_sees(guest, "paused", "true");
  client_say(guest, "{'type': 'hello', 'version': 1, 'seat': '" KEY "', 'name': 'Ali'}");
  client_say(guest, "{'type': 'move', 'at': '$', 'move': 'b3-b4'}");
  client_expect(guest, "not-allowed");
  dama_host_show_game(host);
  fixture_settle(f);
  g_assert_false(dama_host_is_resting(host));
  client_say(guest, "{'type': 'move', 'at': '$', 'move': 'b3-b4'}");
  client_sync(guest);
  fixture_assert_moves(f, "1. a3-a4 h6-h5 2. b3-b4 *");
  assert_sees(guest, "names.white", "'Ali'");

  dama_referee_resign(hosting_referee(f), DAMA_BLACK);
  fixture_start(f, two_players, NULL);
  client_expect(guest, "closed");
  assert_sees(guest, "result", "'1-0'");
  assert_sees(guest, "paused", "false");
  g_assert_false(dama_host_is_open(host));
}

static int64_t id_on_play(Fixture *f) {
  fixture_settle(f);
  return dama_game_ref_id(dama_game_get_ref(fixture_game(f)));
}

static void delete_game(Fixture *f, int64_t id) {
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof id);
  g_array_append_val(ids, id);
  dama_library_set_deleted_async(f->library, ids, true, NULL, NULL, NULL);
  fixture_settle(f);
}

static void test_abandoned(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  fixture_start(f, two_players, NULL);
  g_assert_false(dama_host_is_open(host));

  g_assert_true(dama_host_open(host, &(DamaSetup){.mode = DAMA_MODE_FRIEND}, NULL));
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  delete_game(f, id_on_play(f));
  client_expect(guest, "closed");
}

static void test_deleted_at_rest(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  client_free(join_and_move(host));
  const int64_t id = id_on_play(f);
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  hosting_kill(f, &host);
  delete_game(f, id_on_play(f));
  g_assert_true(dama_host_is_resting(host));

  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  delete_game(f, id);
  g_assert_false(dama_host_is_open(host));
  client_expect(guest, "closed");
  hosting_kill(f, &host);
  g_assert_false(dama_host_is_open(host));
}

/* Another profile takes over only a game against the computer, so the table is at rest then. */
static void test_other_profile(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, (DamaSetup){.profiles[DAMA_BLACK] = 1}, NULL);
  g_autoptr(Client) guest = join_and_move(host);
  fixture_start(f, against_computer, NULL);
  DamaSetup fresh = against_computer;
  fresh.profiles[fresh.own_side] = 2;
  dama_session_hand_over(f->session, &fresh, NULL);
  fixture_settle(f);
  g_assert_true(dama_host_is_resting(host));

  dama_host_show_game(host);
  fixture_settle(f);
  fixture_play(f, "h6-h5");
  client_sync(guest);
  assert_sees(guest, "moves", "['a3-a4','h6-h5']");
  g_assert_cmpint(fixture_details(f)->profiles[DAMA_BLACK], ==, 1);
}

static void test_damaged_file(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  client_free(join_and_move(host));
  dama_host_flush(host);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(scratch_path("table"), &text, NULL, NULL));
  const char *const cuts[] = {text, strstr(text, "guest-link=") + 20, strstr(text, "seat=") + 10};
  for (size_t i = 0; i < G_N_ELEMENTS(cuts); i++) {
    dama_host_flush(host);
    g_assert_true(g_file_set_contents(scratch_path("table"), text, cuts[i] - text, NULL));
    hosting_kill(f, &host);
    g_assert_false(dama_host_is_open(host));
    fixture_assert_moves(f, "1. a3-a4 *");
  }
}

static void test_unwritable(Fixture *f, const void *unused) {
  g_assert_cmpint(g_mkdir(scratch_path("table"), 0700), ==, 0);
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  uint32_t failures = 0;
  g_signal_connect_swapped(host, "failed", G_CALLBACK(script_count), &failures);
  g_autoptr(Client) guest = join_and_move(host);
  dama_host_flush(host);
  g_assert_cmpuint(failures, ==, 1);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/hosting/close", test_close);
  fixture_add("/hosting/withdraw", test_withdraw);
  fixture_add("/hosting/killed", test_killed);
  fixture_add("/hosting/port-taken", test_port_taken);
  fixture_add("/hosting/rest", test_rest);
  fixture_add("/hosting/abandoned", test_abandoned);
  fixture_add("/hosting/deleted-at-rest", test_deleted_at_rest);
  fixture_add("/hosting/other-profile", test_other_profile);
  fixture_add("/hosting/damaged-file", test_damaged_file);
  fixture_add("/hosting/unwritable", test_unwritable);
  return g_test_run();
}
