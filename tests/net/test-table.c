/* The messages of docs/protocol.md. */
#include "client.h"
#include "net/table.h"
#include "record/pdn.h"

static const DamaSetup untimed = {.names[DAMA_BLACK] = "Ayşe"};
static const DamaSetup timed = {.base_ms = 15000, .increment_ms = 1000};

static void move(Client *guest, const char *text) {
  client_say(guest, "{'type': 'move', 'at': '$', 'move': '%s'}", text);
  client_sync(guest);
}

static void reply(Fixture *f, Client *guest, const char *text) {
  fixture_play(f, text);
  client_sync(guest);
}

static void offer(Client *guest, const char *kind) {
  client_say(guest, "{'type': 'offer', 'at': '$', 'kind': '%s'}", kind);
  client_sync(guest);
}

static void answer(Client *guest, const char *kind, bool accepted) {
  client_sync(guest);
  client_say(guest, "{'type': 'answer', 'at': '$', 'kind': '%s', 'accept': %s}", kind,
             accepted ? "true" : "false");
  client_sync(guest);
}

static void test_seat(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) first = client_open(host, DAMA_ROLE_GUEST);
  client_say(first, "{'type': 'resign', 'game': ''}");
  client_expect(first, "not-allowed");
  g_assert_null(first->state);
  g_assert_false(dama_host_is_joined(host));

  client_say(first, "{'type': 'hello', 'version': 1, 'seat': '" KEY "', 'name': 'Ali'}");
  client_sync(first);
  assert_sees(first, "names", "{'white':'Ali','black':'Ayşe'}");
  assert_sees(first, "you", "'white'");
  g_assert_true(dama_host_is_present(host));

  static const char *const intruders[][2] = {
      {"'version': 1, 'seat': '" OTHER_KEY "'", "seat-taken"},
      {"'version': 2, 'seat': '" KEY "'", "version"}};
  for (size_t i = 0; i < G_N_ELEMENTS(intruders); i++) {
    g_autoptr(Client) other = client_open(host, DAMA_ROLE_GUEST);
    client_say(other, "{'type': 'hello', %s, 'name': 'Eleni'}", intruders[i][0]);
    client_expect(other, intruders[i][1]);
    client_await_close(other);
    g_assert_null(other->state);
  }

  Client *second = client_join(host, DAMA_ROLE_GUEST);
  client_expect(first, "replaced");
  client_await_close(first);
  assert_sees(second, "names.white", "'Ali'");
  client_free(second);
  SCRIPT_AWAIT(!dama_host_is_present(host));
  g_assert_true(dama_host_is_joined(host));
  g_assert_cmpint(dama_player_get_presence(dama_session_get_far(f->session)), ==,
                  DAMA_PRESENCE_AWAY);
}

static void test_names_stay_text(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  g_autofree char *long_name = g_strnfill(1000, 'a');
  const char *const names[][2] = {
      {" <b>\\']\\n\\t\\u202e{%s}\\\\ ", "<b>\"] {%s}\\"},
      {"علي \\ud83d\\ude00", "علي 😀"},
      {long_name, long_name + 1000 - DAMA_MAX_NAME_LENGTH},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    client_say(guest, "{'type': 'hello', 'version': 1, 'seat': '" KEY "', 'name': '%s'}",
               names[i][0]);
    client_sync(guest);
    g_assert_cmpstr(dama_game_get_name(fixture_game(f), DAMA_WHITE), ==, names[i][1]);
    g_autoptr(DamaGame) copy = script_game(dama_message_text(guest->state, "pdn"));
    g_assert_cmpstr(dama_record_tag(dama_game_get_record(copy), "White"), ==, names[i][1]);
  }
}

static void test_refused_messages_change_nothing(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  g_autofree char *deep = g_strnfill(2000, '[');
  g_autofree char *nested = g_strconcat("{'type': ", deep, NULL);
  g_autofree char *padded = g_strdup_printf("{'type': 'ping'%*s}", DAMA_MAX_MESSAGE_BYTES, "");
  const char *const cases[][2] = {
      {"", "malformed"},
      {"[]", "malformed"},
      {"{'type': 7}", "malformed"},
      {"{'type': 'state'}", "malformed"},
      {"{'type': 'ping'} {}", "malformed"},
      {"var a = {'type': 'ping'};", "malformed"},
      {nested, "malformed"},
      {padded, "malformed"},
      {"{'type': 'hello', 'version': 1, 'seat': 'abc'}", "malformed"},
      {"{'type': 'hello', 'version': 1, 'seat': '" KEY "', 'name': '\\777'}", "malformed"},
      {"{'type': 'ping', 'a': '\\ud83d\\u0041'}", "malformed"},
      {"{'type': 'ping', 'a': '\\ud83d', 'b': ''}", "malformed"},
      {"{'type': 'ping', 'a': '\\ude00x'}", "malformed"},
      {"{'type': 'ping', 'a': '\\u12x'}", "malformed"},
      {"{'type': 'move', 'move': 'e3-e4'}", "malformed"},
      {"{'type': 'move', 'at': '$', 'move': ['e3-e4']}", "malformed"},
      {"{'type': 'move', 'at': '$', 'move': 'e3-e5'}", "illegal"},
      {"{'type': 'move', 'at': '$', 'move': 'e6-e5'}", "illegal"},
      {"{'type': 'move', 'at': '$0', 'move': 'e3-e4'}", "stale"},
      {"{'type': 'why', 'at': '$', 'path': []}", "malformed"},
      {"{'type': 'why', 'at': '$', 'path': [20, 64]}", "malformed"},
      {"{'type': 'why', 'at': '$', 'path': [null]}", "malformed"},
      {"{'type': 'why', 'at': '$', 'path': [20, 28]}", "malformed"},
      {"{'type': 'offer', 'at': '$', 'kind': 'win'}", "malformed"},
      {"{'type': 'offer', 'at': '$', 'kind': 'rematch'}", "not-allowed"},
      {"{'type': 'offer', 'at': '$', 'kind': 'take-back'}", "not-allowed"},
      {"{'type': 'answer', 'at': '$', 'kind': 'draw', 'accept': 1}", "malformed"},
      {"{'type': 'answer', 'at': '$', 'kind': 'draw', 'accept': true}", "not-allowed"},
      {"{'type': 'resign', 'game': 'another'}", "stale"},
  };
  g_autoptr(JsonObject) before = json_object_ref(guest->state);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    client_say(guest, "%s", cases[i][0]);
    client_expect(guest, cases[i][1]);
  }
  client_frame(guest, FRAME_BINARY, "{\"type\": \"ping\"}", 16);
  client_expect(guest, "malformed");
  g_assert_true(guest->state == before);
  fixture_assert_moves(f, "*");

  move(guest, "e3-e4");
  client_say(guest, "{'type': 'move', 'at': '$', 'move': 'e6-e5'}");
  client_expect(guest, "out-of-turn");
  fixture_assert_moves(f, "1. e3-e4 *");
}

static void test_a_move_is_played_once(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  g_autofree char *message =
      g_strdup_printf("{'type': 'move', 'at': %s, 'move': 'a3-a4'}", client_sees(guest, "at"));
  client_say(guest, "%s", message);
  client_say(guest, "%s", message);
  client_sync(guest);
  reply(f, guest, "h6-h5");
  client_say(guest, "%s", message);
  client_sync(guest);
  assert_sees(guest, "moves", "['a3-a4','h6-h5']");

  offer(guest, "take-back");
  dama_referee_answer(hosting_referee(f), DAMA_BLACK, true);
  client_say(guest, "%s", message);
  client_expect(guest, "stale");
  assert_sees(guest, "moves", "[]");
}

static void test_routes(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, "W:WKa1,h2:Ba3,a7,h7");
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  g_autoptr(Client) watcher = client_join(host, DAMA_ROLE_WATCHER);
  assert_sees(guest, "routes",
              "[{'from':0,'landings':[24,56],'victims':[16,48],'text':'a1xa4xa8'},"
              "{'from':0,'landings':[32,56],'victims':[16,48],'text':'a1xa4xa8'},"
              "{'from':0,'landings':[40,56],'victims':[16,48],'text':'a1xa4xa8'}]");
  assert_sees(watcher, "routes", "[]");
  move(guest, "a1xa4xa8");
  assert_sees(guest, "routes", "[]");
  assert_sees(guest, "last", "{'from':0,'landings':[24,56],'victims':[16,48],'text':'a1xa4xa8'}");
  assert_sees(guest, "pieces",
              "'...............w.......................................bW.......'");
}

static void test_why(Fixture *f, const void *unused) {
  static const char *const cases[][4] = {
      {NULL, "32", "no-piece", "[]"},
      {NULL, "40", "not-your-turn", "[]"},
      {NULL, "8", "piece-blocked", "[]"},
      {NULL, "20, 29", "diagonal", "[]"},
      {NULL, "20, 12", "backward", "[]"},
      {NULL, "20, 21", "in-the-way", "[]"},
      {NULL, "20, 36", "one-square", "[]"},
      {"W:Wc4,h2:Bc5,c7,h7", "15", "must-capture", "[26]"},
      {"W:Wc4,h2:Bc5,c7,h7", "26, 34", "jump-behind", "[42]"},
      {"W:Wc4,h2:Bc5,c7,h7", "26, 42, 43", "must-capture-more", "[58]"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(DamaHost) host = hosting_open(f, untimed, cases[i][0]);
    g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
    client_say(guest, "{'type': 'why', 'at': '$', 'path': [%s]}", cases[i][1]);
    JsonObject *refusal = client_expect(guest, "refusal");
    g_autofree char *squares = json_to_string(json_object_get_member(refusal, "squares"), FALSE);
    g_assert_cmpstr(dama_message_text(refusal, "reason"), ==, cases[i][2]);
    g_assert_cmpstr(squares, ==, cases[i][3]);
    g_assert_cmpint(json_object_get_int_member(refusal, "count"), ==, cases[i][0] ? 2 : 0);
  }
}

static void test_offers_and_rematch(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  move(guest, "a3-a4");
  offer(guest, "draw");
  assert_sees(guest, "offer", "{'kind':'draw','by':'white'}");
  client_say(guest, "{'type': 'answer', 'at': '$', 'kind': 'draw', 'accept': true}");
  client_expect(guest, "not-allowed");
  dama_referee_answer(hosting_referee(f), DAMA_BLACK, false);
  g_assert_cmpstr(dama_message_text(client_expect(guest, "declined"), "kind"), ==, "draw");

  reply(f, guest, "h6-h5");
  dama_referee_offer(hosting_referee(f), DAMA_BLACK, DAMA_OFFER_TAKE_BACK);
  answer(guest, "take-back", true);
  assert_sees(guest, "moves", "['a3-a4']");
  const char *first_game = client_sees(guest, "game");
  client_say(guest, "{'type': 'resign', 'game': %s}", first_game);
  client_sync(guest);
  assert_sees(guest, "ending", "'resignation'");
  assert_sees(guest, "can", "{'draw':false,'take_back':false,'resign':false,'rematch':true}");

  dama_referee_offer(hosting_referee(f), DAMA_BLACK, DAMA_OFFER_REMATCH);
  answer(guest, "rematch", true);
  assert_sees(guest, "you", "'black'");
  assert_sees(guest, "score", "{'white':1,'black':0,'draws':0}");
  reply(f, guest, "a3-a4");
  client_say(guest, "{'type': 'resign', 'game': %s}", first_game);
  client_expect(guest, "stale");
  dama_referee_offer(hosting_referee(f), DAMA_WHITE, DAMA_OFFER_DRAW);
  answer(guest, "draw", true);
  assert_sees(guest, "result", "'1/2-1/2'");

  dama_referee_offer(hosting_referee(f), DAMA_WHITE, DAMA_OFFER_REMATCH);
  offer(guest, "rematch");
  assert_sees(guest, "score", "{'white':0,'black':1,'draws':1}");
}

static void test_clocks(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, timed, "B:Wa2,b2:Bg7,h7");
  fixture_play(f, "h7-h6");
  fixture_pass(f, 60000);
  Client *guest = client_join(host, DAMA_ROLE_GUEST);
  assert_sees(guest, "clocks",
              "{'white':15000,'black':16000,'base':15000,'increment':1000,'running':'white'}");

  dama_referee_set_paused(hosting_referee(f), true);
  client_say(guest, "{'type': 'move', 'at': '$', 'move': 'a2-a3'}");
  client_expect(guest, "not-allowed");
  assert_sees(guest, "routes", "[]");
  assert_sees(guest, "clocks.running", "null");
  dama_referee_set_paused(hosting_referee(f), false);

  client_free(guest);
  SCRIPT_AWAIT(!dama_host_is_present(host));
  fixture_pass(f, 5000);
  g_autoptr(Client) back = client_join(host, DAMA_ROLE_GUEST);
  assert_sees(back, "clocks.white", "10000");
  fixture_pass(f, 10000);
  client_sync(back);
  assert_sees(back, "result", "'0-1'");
  assert_sees(back, "ending", "'time'");
}

static void test_watchers(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) watcher = client_join(host, DAMA_ROLE_WATCHER);
  assert_sees(watcher, "guest", "'awaited'");
  client_say(watcher, "{'type': 'hello', 'version': 1, 'seat': '" KEY "'}");
  client_expect(watcher, "watching");
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  client_say(watcher, "{'type': 'move', 'at': '$', 'move': 'a3-a4'}");
  client_expect(watcher, "watching");
  move(guest, "b3-b4");
  client_sync(watcher);
  assert_sees(watcher, "moves", "['b3-b4']");
  assert_sees(watcher, "can", "{'draw':false,'take_back':false,'resign':false,'rematch':false}");

  /* Their coming and going is told once a second. */
  const JsonObject *before = guest->state;
  g_autoptr(Client) second = client_join(host, DAMA_ROLE_WATCHER);
  client_sync(guest);
  g_assert_true(guest->state == before);
  fixture_pass(f, 1000);
  client_sync(guest);
  assert_sees(guest, "watchers", "2");
}

static void test_nothing_private_is_told(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, (DamaSetup){.profiles[DAMA_BLACK] = 2}, NULL);
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  move(guest, "a3-a4");
  dama_desk_set_comment(fixture_desk(f), "a private plan");
  dama_desk_set_mark(fixture_desk(f), DAMA_MARK_BLUNDER);
  g_autoptr(Client) watcher = client_join(host, DAMA_ROLE_WATCHER);
  const char *pdn = dama_message_text(watcher->state, "pdn");
  g_assert_true(g_str_has_suffix(pdn, "\n\n1. a3-a4 *\n\n"));
  g_assert_null(strstr(pdn, "Dama"));

  g_autofree char *stored = dama_pdn_format(dama_game_get_record(fixture_game(f)));
  g_assert_nonnull(strstr(stored, "a private plan"));
  g_assert_null(strstr(stored, hosting_token(host, DAMA_ROLE_GUEST)));
  g_assert_null(strstr(stored, KEY));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/table/seat", test_seat);
  fixture_add("/table/names-stay-text", test_names_stay_text);
  fixture_add("/table/refused-messages-change-nothing", test_refused_messages_change_nothing);
  fixture_add("/table/a-move-is-played-once", test_a_move_is_played_once);
  fixture_add("/table/routes", test_routes);
  fixture_add("/table/why", test_why);
  fixture_add("/table/offers-and-rematch", test_offers_and_rematch);
  fixture_add("/table/clocks", test_clocks);
  fixture_add("/table/watchers", test_watchers);
  fixture_add("/table/nothing-private-is-told", test_nothing_private_is_told);
  return g_test_run();
}
