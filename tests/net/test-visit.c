/* A joining Dama against a mock host, honest and not. */
#include "net/host.h"
#include "net/message.h"
#include "net/visit-audit.h"
#include "visit-fixture.h"
#include "visit-mock.h"

#include <glib/gstdio.h>

#define TWO "'moves':['a3-a4','h6-h5']"
#define THREE "'moves':['a3-a4','h6-h5','b3-b4']"
#define FOUR "'moves':['a3-a4','h6-h5','b3-b4','g6-g5']"
#define CLOCKS(white, black, running)                                                              \
  "'clocks':{'white':" #white ",'black':" #black ",'base':60000,'increment':0,'running':" running  \
  "}"
#define SCORE(white, black, draws)                                                                 \
  "'score':{'white':" #white ",'black':" #black ",'draws':" #draws "}"
#define OFFER(kind, by) "'offer':{'kind':'" kind "','by':'" by "'}"
#define WHITE_WINS(ending) "'result':'1-0','ending':'" ending "'," SCORE(1, 0, 0)
#define BLACK_WINS(ending) "'result':'0-1','ending':'" ending "'," SCORE(0, 1, 0)
#define AGREED "'offer':null,'result':'1/2-1/2','ending':'agreement'," SCORE(0, 0, 1)
#define REMATCH "'game':'two','you':'white','moves':[],'offer':null,'result':'*','ending':null,"

typedef struct {
  Joiner guest;
  Mock host;
  char *key;
} Visit;

static void set_up(Visit *v, const void *unused) {
  joiner_start(&v->guest);
  mock_start(&v->host);
}

static void tear_down(Visit *v, const void *unused) {
  joiner_stop(&v->guest);
  mock_stop(&v->host);
  g_free(v->key);
}

/* The key is the same whenever the guest comes. */
static void greet(Visit *v) {
  g_autofree char *key = mock_greet(&v->host);
  if (!v->key)
    v->key = g_strdup(key);
  g_assert_cmpstr(key, ==, v->key);
}

static void join(Visit *v) {
  const uint32_t joins = v->guest.joins;
  joiner_join(&v->guest, v->host.link);
  greet(v);
  SCRIPT_AWAIT(v->guest.joins > joins);
}

static void tell(Visit *v, const char *members) {
  mock_tell(&v->host, members);
  mock_sync(&v->host);
  g_assert_no_error(v->guest.error);
}

/* Up to THREE, with the guest to move. */
static void open_game(Visit *v) {
  join(v);
  tell(v, "'moves':['a3-a4']");
  fixture_play(&v->guest.f, "h6-h5");
  mock_expect(&v->host, "'type':'move','move':'h6-h5'");
  tell(v, THREE);
}

static void cut(Visit *v) {
  mock_cut(&v->host);
  SCRIPT_AWAIT(!joiner_sees_host(&v->guest));
}

static void come_back(Visit *v) {
  fixture_pass(&v->guest.f, 2000);
  greet(v);
}

/* Joining */

static void test_join(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  mock_change(&v->host,
              "'rules':'tournament','start':'W:Wb2-g2,a3-h3:Ba6-h7'," SCORE(
                  2, 1, 0) ","
                           "'names':{'white':' <b>\\u202EEleni\\n%s\\' ','black':'Fool'}");
  open_game(v);
  fixture_assert_moves(f, "1. a3-a4 h6-h5 2. b3-b4 *");
  const DamaDetails *details = fixture_details(f);
  g_assert_cmpint(details->mode, ==, DAMA_MODE_FRIEND);
  g_assert_cmpint(details->own_side, ==, DAMA_BLACK);
  g_assert_cmpint(details->handicap, ==, 2);
  g_assert_cmpuint(details->score.wins[DAMA_WHITE], ==, 2);
  g_assert_cmpint(fixture_shown(f)->position.rules, ==, DAMA_RULES_TOURNAMENT);
  g_assert_cmpstr(dama_game_get_name(fixture_game(f), DAMA_WHITE), ==, "<b>Eleni %s\"");
  g_assert_cmpstr(dama_game_get_name(fixture_game(f), DAMA_BLACK), ==, "Deniz");
  g_assert_false(fixture_can(f, DAMA_COMMAND_HINT));
  g_assert_false(fixture_can(f, DAMA_COMMAND_REVIEW));
  g_assert_false(dama_desk_is_evaluating(fixture_desk(f)));

  g_autofree char *stored = dup_stored_games(f);
  g_assert_nonnull(strstr(stored, "b3-b4"));
  g_assert_null(strstr(stored, MOCK_TOKEN));
  g_assert_null(strstr(stored, v->key));
  g_assert_null(strstr(stored, "127.0.0.1"));
  GStatBuf file;
  g_assert_cmpint(g_stat(v->guest.seats, &file), ==, 0);
  g_assert_cmpuint(file.st_mode & 0777, ==, 0600);
}

static void expect_refusal(Visit *v, DamaVisitError code, const char *words) {
  joiner_expect_error(&v->guest, code, words);
  g_assert_cmpint(fixture_details(&v->guest.f)->mode, ==, DAMA_MODE_COMPUTER);
  g_assert_cmpuint(count_stored_games(&v->guest.f), ==, 0);
}

static void test_refusals(Visit *v, const void *unused) {
  static const struct {
    guint status;
    const char *welcome;
    DamaVisitError code;
    const char *words;
  } cases[] = {
      {404, NULL, DAMA_VISIT_ERROR_CLOSED, "no longer works"},
      {200, NULL, DAMA_VISIT_ERROR_BROKEN, "not Dama"},
      {401, NULL, DAMA_VISIT_ERROR_BROKEN, "not Dama"},
      {503, NULL, DAMA_VISIT_ERROR_UNREACHABLE, "no answer"},
      {0, "{'type':'welcome','version':1,'role':'watcher'}", DAMA_VISIT_ERROR_WATCHING, "browser"},
      {0, "{'type':'welcome','version':2,'role':'guest'}", DAMA_VISIT_ERROR_VERSION, "version"},
      {0, "{'type':'error','code':'seat-taken'}", DAMA_VISIT_ERROR_SEAT_TAKEN, "new link"},
      {0, "{'type':'error','code':'full'}", DAMA_VISIT_ERROR_FULL, "busy"},
      {0, "{'type':'state'}", DAMA_VISIT_ERROR_BROKEN, "cannot be read"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    v->host.status = cases[i].status;
    v->host.welcome = cases[i].welcome;
    joiner_join(&v->guest, v->host.link);
    expect_refusal(v, cases[i].code, cases[i].words);
    g_assert_cmpuint(v->host.heard.length, ==, 0);
  }
}

static void test_no_redirect(Visit *v, const void *unused) {
  Mock elsewhere = {NULL};
  mock_start(&elsewhere);
  v->host.status = SOUP_STATUS_TEMPORARY_REDIRECT;
  v->host.location = elsewhere.link;
  joiner_join(&v->guest, v->host.link);
  expect_refusal(v, DAMA_VISIT_ERROR_BROKEN, "not Dama");
  g_assert_cmpuint(elsewhere.requests, ==, 0);
  mock_stop(&elsewhere);
}

/* The system's proxy, in this program. */
typedef GSimpleProxyResolver TestProxy;
typedef GSimpleProxyResolverClass TestProxyClass;

static gboolean is_supported(GProxyResolver *resolver) {
  return TRUE;
}

static void resolver_init(GProxyResolverInterface *interface) {
  interface->is_supported = is_supported;
}

GType test_proxy_get_type(void);
G_DEFINE_TYPE_WITH_CODE(TestProxy, test_proxy, G_TYPE_SIMPLE_PROXY_RESOLVER,
                        G_IMPLEMENT_INTERFACE(G_TYPE_PROXY_RESOLVER, resolver_init))

static void test_proxy_class_init(TestProxyClass *klass) {}

static void test_proxy_init(TestProxy *self) {}

static void test_no_proxy(Visit *v, const void *unused) {
  Mock proxy = {.status = SOUP_STATUS_FORBIDDEN};
  mock_start(&proxy);
  GProxyResolver *resolver = g_proxy_resolver_get_default();
  g_assert_true(G_OBJECT_TYPE(resolver) == test_proxy_get_type());
  g_simple_proxy_resolver_set_default_proxy(G_SIMPLE_PROXY_RESOLVER(resolver), proxy.link);
  joiner_join(&v->guest, v->host.link);
  SCRIPT_AWAIT(v->host.socket || v->guest.error);
  g_assert_no_error(v->guest.error);
  g_assert_cmpuint(proxy.requests, ==, 0);
  g_simple_proxy_resolver_set_default_proxy(G_SIMPLE_PROXY_RESOLVER(resolver), NULL);
  mock_stop(&proxy);
}

/* A socket that is bound refuses, and once it listens it is silent. */
static void test_unreachable(Visit *v, const void *unused) {
  g_autoptr(GSocket) socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_assert_true(g_socket_bind(socket, any, FALSE, NULL));
  g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
  g_autofree char *link =
      g_strdup_printf("http://127.0.0.1:%u/" MOCK_TOKEN,
                      g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
  joiner_join(&v->guest, link);
  expect_refusal(v, DAMA_VISIT_ERROR_UNREACHABLE, "No game is open at 127.0.0.1:");

  g_assert_true(g_socket_listen(socket, NULL));
  joiner_join(&v->guest, link);
  SCRIPT_AWAIT(g_socket_condition_check(socket, G_IO_IN));
  fixture_pass(&v->guest.f, 10000);
  expect_refusal(v, DAMA_VISIT_ERROR_UNREACHABLE, "same network");
}

static void test_cancel(Visit *v, const void *unused) {
  joiner_join(&v->guest, v->host.link);
  mock_expect(&v->host, "'type':'hello'");
  dama_visitor_cancel(v->guest.visitor);
  mock_tell(&v->host, "");
  SCRIPT_AWAIT(soup_websocket_connection_get_state(v->host.socket) == SOUP_WEBSOCKET_STATE_CLOSED);
  g_assert_cmpuint(v->guest.joins, ==, 0);
  g_assert_cmpuint(count_stored_games(&v->guest.f), ==, 0);
}

static void test_seat_file(Visit *v, const void *unused) {
  g_autofree char *folder = g_path_get_dirname(v->guest.seats);
  g_assert_true(g_file_set_contents(folder, "in the way", -1, NULL));
  open_game(v);
  g_assert_cmpuint(v->guest.unkept, ==, 1);

  joiner_restart(&v->guest, true);
  g_assert_cmpint(g_unlink(folder), ==, 0);
  g_assert_cmpint(g_mkdir(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(v->guest.seats, "[a]\nlink=\xFF\nkey=1\n[", -1, NULL));
  joiner_restart(&v->guest, true);
  g_clear_pointer(&v->key, g_free);
  join(v);
  g_assert_cmpuint(v->guest.unkept, ==, 1);
}

/* Playing */

static void test_clocks(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  mock_change(&v->host, CLOCKS(60000, 60000, "null"));
  open_game(v);
  tell(v, CLOCKS(41000, 3000, "'black'"));
  fixture_pass(f, 1000);
  g_assert_cmpint(fixture_clock(f, DAMA_WHITE), ==, 41000);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 2000);
  g_assert_false(fixture_can(f, DAMA_COMMAND_PAUSE));

  tell(v, "'paused':true," CLOCKS(41000, 1900, "null"));
  fixture_pass(f, 3000);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PAUSED);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 1900);

  tell(v, "'paused':false," CLOCKS(41000, 1900, "'black'"));
  fixture_pass(f, 3000);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 0);
  joiner_restart(&v->guest, false);
  SCRIPT_AWAIT(dama_desk_is_live(fixture_desk(f)));
  fixture_pass(f, 3000);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_PLAYING);

  /* The move comes too late for the host. */
  g_assert_cmpuint(v->guest.delays, ==, 0);
  fixture_play(f, "g6-g5");
  fixture_pass(f, 1000);
  g_assert_cmpuint(v->guest.delays, ==, 1);
  g_assert_cmpint(fixture_clock(f, DAMA_WHITE), ==, 41000);
  greet(v);
  mock_expect(&v->host, "'type':'move'");
  tell(v, CLOCKS(41000, 0, "null") "," WHITE_WINS("time"));
  fixture_assert_ended(f, DAMA_ENDING_TIME, DAMA_RESULT_WHITE);
  g_assert_cmpuint(fixture_plies(f), ==, 3);
}

static void test_resend(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  fixture_play(f, "g6-g5");
  mock_expect(&v->host, "'type':'move','move':'g6-g5'");
  tell(v, "");
  mock_say(&v->host, "{'type':'error','code':'not-allowed'}");
  greet(v);
  mock_expect(&v->host, "'type':'move','move':'g6-g5'");
  cut(v);
  come_back(v);
  mock_expect(&v->host, "'type':'move','move':'g6-g5'");

  joiner_restart(&v->guest, false);
  mock_change(&v->host, "'paused':true");
  greet(v);
  mock_sync(&v->host);
  mock_tell(&v->host, "'paused':false");
  mock_expect(&v->host, "'type':'move','move':'g6-g5'");
  tell(v, FOUR);
  fixture_assert_moves(f, "1. a3-a4 h6-h5 2. b3-b4 g6-g5 *");
  g_assert_cmpuint(count_stored_games(f), ==, 1);
}

static void test_deeds_while_away(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  cut(v);
  fixture_do(f, DAMA_COMMAND_OFFER_DRAW);
  fixture_play(f, "g6-g5");
  come_back(v);
  mock_expect(&v->host, "'type':'move'");
  mock_tell(&v->host, FOUR);
  mock_expect(&v->host, "'type':'offer','kind':'draw'");

  cut(v);
  fixture_do(f, DAMA_COMMAND_RESIGN);
  mock_change(&v->host, "'moves':['a3-a4','h6-h5','b3-b4','g6-g5','c3-c4']");
  joiner_restart(&v->guest, false);
  greet(v);
  mock_expect(&v->host, "'type':'resign','game':'one'");
  fixture_assert_ended(f, DAMA_ENDING_RESIGNATION, DAMA_RESULT_WHITE);
  tell(v, WHITE_WINS("resignation"));
  fixture_assert_moves(f, "1. a3-a4 h6-h5 2. b3-b4 g6-g5 3. c3-c4 1-0");
}

static void test_winning_move_is_resent(Visit *v, const void *unused) {
  mock_change(&v->host, "'start':'B:Wa4:Ba5,h7'");
  join(v);
  cut(v);
  fixture_play(&v->guest.f, "a5xa3");
  joiner_restart(&v->guest, false);
  greet(v);
  mock_expect(&v->host, "'type':'move','move':'a5xa3'");
  tell(v, "'moves':['a5xa3']," BLACK_WINS("no-pieces"));
  fixture_assert_ended(&v->guest.f, DAMA_ENDING_NO_PIECES, DAMA_RESULT_BLACK);
}

static void test_silence(Visit *v, const void *unused) {
  open_game(v);
  fixture_pass(&v->guest.f, 5000);
  g_assert_true(joiner_sees_host(&v->guest));
  fixture_pass(&v->guest.f, 10000);
  g_assert_false(joiner_sees_host(&v->guest));
  come_back(v);
  SCRIPT_AWAIT(joiner_sees_host(&v->guest));

  for (uint32_t i = 0; i < 300; i++)
    mock_say(&v->host, "{'type':'pong'}");
  SCRIPT_AWAIT(!joiner_sees_host(&v->guest));
}

static void test_take_backs(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  tell(v, OFFER("take-back", "white"));
  fixture_do(f, DAMA_COMMAND_ACCEPT_DRAW);
  mock_expect(&v->host, "'type':'answer','kind':'take-back','accept':true");
  g_assert_cmpuint(fixture_plies(f), ==, 3);
  joiner_restart(&v->guest, false);
  mock_change(&v->host, "'offer':null,'moves':['a3-a4','h6-h5','c3-c4']");
  greet(v);
  mock_sync(&v->host);
  fixture_assert_moves(f, "1. a3-a4 h6-h5 2. c3-c4 *");

  fixture_do(f, DAMA_COMMAND_UNDO);
  mock_expect(&v->host, "'type':'offer','kind':'take-back'");
  tell(v, OFFER("take-back", "black"));
  g_assert_cmpuint(fixture_plies(f), ==, 3);
  tell(v, "'offer':null,'moves':['a3-a4']");
  fixture_assert_moves(f, "1. a3-a4 *");
  g_assert_true(fixture_details(f)->help & DAMA_HELP_TAKE_BACK);

  /* One consent allows one take-back. */
  mock_tell(&v->host, "'moves':[]");
  joiner_expect_error(&v->guest, DAMA_VISIT_ERROR_DISPUTED, "1. a3-a4");
}

static void test_take_back_too_far(Visit *v, const void *unused) {
  open_game(v);
  fixture_do(&v->guest.f, DAMA_COMMAND_UNDO);
  mock_expect(&v->host, "'type':'offer'");
  mock_tell(&v->host, "'moves':[]");
  joiner_expect_error(&v->guest, DAMA_VISIT_ERROR_DISPUTED, "no take-back");
  g_assert_cmpuint(fixture_plies(&v->guest.f), ==, 3);
}

static void test_declined_draw_is_spent(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  fixture_do(f, DAMA_COMMAND_OFFER_DRAW);
  mock_expect(&v->host, "'type':'offer','kind':'draw'");
  mock_say(&v->host, "{'type':'declined','kind':'draw'}");
  mock_sync(&v->host);
  g_assert_cmpuint(f->notices, ==, 1);
  tell(v, OFFER("draw", "black"));
  g_assert_cmpint(joiner_offer(&v->guest), ==, DAMA_OFFER_NONE);
  mock_tell(&v->host, AGREED);
  joiner_expect_error(&v->guest, DAMA_VISIT_ERROR_DISPUTED, "did not agree");
}

static void draw_and_ask_for_more(Visit *v) {
  open_game(v);
  tell(v, OFFER("draw", "white"));
  fixture_do(&v->guest.f, DAMA_COMMAND_ACCEPT_DRAW);
  mock_expect(&v->host, "'type':'answer','kind':'draw','accept':true");
  tell(v, AGREED);
  fixture_assert_ended(&v->guest.f, DAMA_ENDING_AGREEMENT, DAMA_RESULT_DRAW);
  fixture_do(&v->guest.f, DAMA_COMMAND_OFFER_REMATCH);
  mock_expect(&v->host, "'type':'offer','kind':'rematch'");
}

static void test_rematch(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  draw_and_ask_for_more(v);
  tell(v, REMATCH "'names':{'white':'Deniz','black':'Eleni'}");
  g_assert_cmpint(fixture_details(f)->own_side, ==, DAMA_WHITE);
  g_assert_cmpuint(fixture_details(f)->score.draws, ==, 1);
  fixture_play(f, "e3-e4");
  mock_expect(&v->host, "'type':'move','move':'e3-e4'");
  g_assert_cmpuint(count_stored_games(f), ==, 2);
}

static void test_edited_result(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  fixture_do(f, DAMA_COMMAND_RESIGN);
  mock_expect(&v->host, "'type':'resign'");
  tell(v, WHITE_WINS("resignation"));
  dama_library_edit(f->library, dama_game_get_ref(fixture_game(f)),
                    &(DamaEdit){.sets_result = true, .result = DAMA_RESULT_DRAW});
  tell(v, "'watchers':1");
  joiner_restart(&v->guest, false);
  greet(v);
  tell(v, OFFER("rematch", "white"));
  g_assert_cmpint(dama_record_result(dama_game_get_record(fixture_game(f))), ==, DAMA_RESULT_DRAW);

  fixture_do(f, DAMA_COMMAND_ACCEPT_DRAW);
  mock_expect(&v->host, "'type':'answer','kind':'rematch','accept':true");
  tell(v, REMATCH SCORE(0, 1, 0));
  g_assert_cmpuint(count_stored_games(f), ==, 2);
}

static void test_unfair_rematch(Visit *v, const void *members) {
  draw_and_ask_for_more(v);
  mock_change(&v->host, REMATCH "'paused':false");
  mock_tell(&v->host, members);
  joiner_expect_error(&v->guest, DAMA_VISIT_ERROR_DISPUTED, "The host has");
  g_assert_cmpuint(count_stored_games(&v->guest.f), ==, 1);
}

/* Coming back */

static void test_same_game_again(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  join(v);
  g_autoptr(DamaGameRef) ref = g_object_ref(dama_game_get_ref(fixture_game(f)));
  fixture_start(f, two_players, NULL);
  fixture_play(f, "e3-e4");
  SCRIPT_AWAIT(soup_websocket_connection_get_state(v->host.socket) == SOUP_WEBSOCKET_STATE_CLOSED);
  dama_session_open(f->session, ref);
  fixture_settle(f);
  dama_session_continue(f->session);
  greet(v);
  SCRIPT_AWAIT(joiner_sees_host(&v->guest));

  fixture_start(f, two_players, NULL);
  joiner_restart(&v->guest, true);
  join(v);
  fixture_play(f, "g6-g5");
  mock_expect(&v->host, "'type':'move','move':'g6-g5'");
  g_assert_cmpuint(count_stored_games(f), ==, 2);
}

static void test_new_link(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  mock_say(&v->host, "{'type':'closed'}");
  joiner_expect_error(&v->guest, DAMA_VISIT_ERROR_CLOSED, "withdrawn");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_UNFINISHED);
  joiner_restart(&v->guest, true);

  v->host.link[strlen(v->host.link) - 1] = '0';
  g_autofree char *old_key = g_steal_pointer(&v->key);
  join(v);
  g_assert_cmpstr(v->key, !=, old_key);
  g_assert_cmpuint(v->host.requests, ==, 2);
  g_assert_cmpuint(count_stored_games(f), ==, 1);

  v->host.status = SOUP_STATUS_NOT_FOUND;
  cut(v);
  fixture_pass(f, 2000);
  joiner_expect_error(&v->guest, DAMA_VISIT_ERROR_CLOSED, "no longer works");
}

static void test_finished_game_is_given_up(Visit *v, const void *unused) {
  open_game(v);
  tell(v, BLACK_WINS("resignation"));
  v->host.status = SOUP_STATUS_SERVICE_UNAVAILABLE;
  joiner_restart(&v->guest, true);
  SCRIPT_AWAIT(v->host.requests == 2);
  while (dama_session_get_far(v->guest.f.session)) {
    fixture_pass(&v->guest.f, 10);
    script_turn();
  }
  g_assert_cmpuint(v->host.requests, >, 2);
}

static void test_replaced(Visit *v, const void *unused) {
  open_game(v);
  mock_say(&v->host, "{'type':'error','code':'replaced'}");
  joiner_expect_error(&v->guest, DAMA_VISIT_ERROR_REPLACED, "somewhere else");
  g_assert_null(dama_session_get_far(v->guest.f.session));
  dama_visitor_return(v->guest.visitor, false);
  greet(v);
  SCRIPT_AWAIT(joiner_sees_host(&v->guest));
}

static void test_hosting_it_oneself(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  DamaHost *host = dama_host_new(f->environment, f->library, f->session, scratch_path("table"));
  g_assert_true(dama_host_open(host, NULL, NULL));
  SCRIPT_AWAIT(soup_websocket_connection_get_state(v->host.socket) == SOUP_WEBSOCKET_STATE_CLOSED);
  dama_host_close(host);
  g_object_unref(host);
  dama_visitor_return(v->guest.visitor, false);
  g_assert_null(dama_session_get_far(f->session));
}

static void test_hosts_version(Visit *v, const void *unused) {
  Fixture *f = &v->guest.f;
  open_game(v);
  g_autofree char *before = dup_stored_games(f);
  mock_tell(&v->host, TWO);
  joiner_expect_error(&v->guest, DAMA_VISIT_ERROR_DISPUTED, "2. b3-b4");
  dama_visitor_return(v->guest.visitor, true);
  greet(v);
  SCRIPT_AWAIT(joiner_sees_host(&v->guest));
  fixture_assert_moves(f, "1. a3-a4 h6-h5 *");
  g_autofree char *after = dup_stored_games(f);
  g_assert_true(g_str_has_prefix(after, before));
  g_assert_cmpuint(count_stored_games(f), ==, 2);
}

/* Lies */

typedef struct {
  DamaVisitError code;
  const char *words;
  const char *text; /* members of the state, or with braces a whole message */
} Lie;

#define BROKEN DAMA_VISIT_ERROR_BROKEN
#define DISPUTED DAMA_VISIT_ERROR_DISPUTED

/* After each, the guest returns to an honest host. */
static void assert_harmless(Visit *v, const Lie *lies, size_t count) {
  g_autofree char *before = dup_stored_games(&v->guest.f);
  g_autofree char *honest = mock_dup_state(&v->host);
  honest[strlen(honest) - 1] = '\0';
  for (size_t i = 0; i < count; i++) {
    g_test_message("%.100s", lies[i].text);
    if (*lies[i].text == '\'')
      mock_tell(&v->host, lies[i].text);
    else
      mock_say(&v->host, lies[i].text);
    joiner_expect_error(&v->guest, lies[i].code, lies[i].words);
    g_autofree char *after = dup_stored_games(&v->guest.f);
    g_assert_cmpstr(after, ==, before);
    mock_change(&v->host, honest + 1);
    dama_visitor_return(v->guest.visitor, false);
    greet(v);
    SCRIPT_AWAIT(joiner_sees_host(&v->guest));
  }
}

static void test_lies(Visit *v, const void *unused) {
  static const Lie lies[] = {
      {DISPUTED, "played 2... g6-g5 for you", FOUR},
      {DISPUTED, "undone 2. b3-b4", TWO},
      {DISPUTED, "undone 2. b3-b4", "'moves':['a3-a4','h6-h5','c3-c4']"},
      {DISPUTED, "undone 1... h6-h5", "'moves':['a3-a4','g6-g5','b3-b4']"},
      {DISPUTED, "you resigned", WHITE_WINS("resignation")},
      {DISPUTED, "did not agree", AGREED},
      {DISPUTED, "colours", "'you':'white'"},
      {DISPUTED, "rules", "'rules':'tournament'"},
      {DISPUTED, "first position", "'start':'W:Wa2-h3:Ba6-g7'"},
      {DISPUTED, "clocks", CLOCKS(1, 1, "null")},
      {DISPUTED, "begun a game", "'game':'two'"},
      {DISPUTED, "legal move", "{'type':'error','code':'illegal'}"},
      {BROKEN, "move 2 is against", "'moves':['a3-a4','h6-h5','b3-b5']"},
      {BROKEN, "move 1 is against", "'moves':['h6-h5']"},
      {BROKEN, "move 1 is against", "'moves':['a3-a4',null]"},
      {BROKEN, "move 1 is against", "'moves':[['a3-a4']]"},
      {BROKEN, "move 2 is against", "'moves':['a3-a4','a6-a5','h3-h4']"},
      {BROKEN, "move 5 is against",
       "'moves':['a3-a4','h6-h5','a4-b4','h5-g5','b4-a4','g5-h5','a4-b4','h5-g5','b4-b6']"},
      {BROKEN, "contradict", WHITE_WINS("no-pieces")},
      {BROKEN, "contradict", WHITE_WINS("time")},
      {BROKEN, "contradict", WHITE_WINS("agreement")},
      {BROKEN, "“ending”", "'result':'1-0'"},
      {BROKEN, "“ending”", "'ending':'time'"},
      {BROKEN, "“result”", "'result':1"},
      {BROKEN, "“moves”", "'moves':'a3-a4'"},
      {BROKEN, "“moves”", "'moves':'absent'"},
      {BROKEN, "“at”", "'at':7"},
      {BROKEN, "“game”", "'game':'a\\nb'"},
      {BROKEN, "“you”", "'you':null"},
      {BROKEN, "“rules”", "'rules':'chess'"},
      {BROKEN, "“start”", "'start':'W:Wa8:Ba1'"},
      {BROKEN, "“names”", "'names':{'white':{}}"},
      {BROKEN, "“paused”", "'paused':'no'"},
      {BROKEN, "“clocks”", CLOCKS(-1, 1, "null")},
      {BROKEN, "“clocks”", CLOCKS(9223372036854775807, 1, "null")},
      {BROKEN, "“offer”", OFFER("rematch", "white")},
      {BROKEN, "“offer”", "'offer':[]"},
      {BROKEN, "“score”", SCORE(100000, 0, 0)},
      {BROKEN, "cannot be read", "not JSON"},
      {BROKEN, "cannot be read", ""},
      {BROKEN, "cannot be read", "{'type':5}"},
      {BROKEN, "cannot be read", "{'type':'welcome','version':1,'role':'guest'}"},
  };
  open_game(v);
  assert_harmless(v, lies, G_N_ELEMENTS(lies));
}

static void test_lies_after_the_guests_move(Visit *v, const void *unused) {
  static const Lie lies[] = {
      {DISPUTED, "undone 2... g6-g5", THREE},
      {DISPUTED, "undone 2... g6-g5", THREE "," CLOCKS(1, 0, "null") "," WHITE_WINS("time")},
      {DISPUTED, "played 3... f6-f5", "'moves':['a3-a4','h6-h5','b3-b4','g6-g5','c3-c4','f6-f5']"},
      {BROKEN, "contradict", CLOCKS(1, 0, "null") "," WHITE_WINS("time")},
      {BROKEN, "contradict", BLACK_WINS("time")},
  };
  mock_change(&v->host, CLOCKS(60000, 60000, "null"));
  open_game(v);
  fixture_play(&v->guest.f, "g6-g5");
  mock_expect(&v->host, "'type':'move'");
  tell(v, FOUR);
  assert_harmless(v, lies, G_N_ELEMENTS(lies));
}

static void test_lies_after_the_end(Visit *v, const void *unused) {
  static const Lie lies[] = {
      {DISPUTED, "is over", "'result':'*','ending':null"},
      {DISPUTED, "is over", WHITE_WINS("resignation")},
      {DISPUTED, "is over", TWO},
      {DISPUTED, "begun a game", REMATCH SCORE(1, 0, 0)},
  };
  open_game(v);
  tell(v, BLACK_WINS("resignation"));
  joiner_restart(&v->guest, false);
  greet(v);
  tell(v, "'names':{'white':'Somebody else','black':''}");
  g_assert_cmpstr(dama_game_get_name(fixture_game(&v->guest.f), DAMA_WHITE), ==, "Eleni");
  assert_harmless(v, lies, G_N_ELEMENTS(lies));
}

static void test_lies_about_a_decided_board(Visit *v, const void *unused) {
  static const Lie lies[] = {
      {BROKEN, "contradict", "'moves':['a4xa6']"},
      {BROKEN, "contradict", "'moves':['a4xa6']," WHITE_WINS("no-pieces")},
      {BROKEN, "against the rules", "'moves':['a4xa6','h7-h6']"},
  };
  mock_change(&v->host, "'start':'W:Wa4:Ba5,h7'");
  join(v);
  assert_harmless(v, lies, G_N_ELEMENTS(lies));
}

static char *repeat(const char *before, const char *part, size_t times, const char *after) {
  GString *text = g_string_new(before);
  for (size_t i = 0; i < times; i++)
    g_string_append(text, part);
  return g_string_free(g_string_append(text, after), FALSE);
}

static void test_sizes(Visit *v, const void *unused) {
  g_autofree char *name = repeat("'names':{'white':'", "x", 5000, "'}");
  g_autofree char *moves = repeat("'moves':[", "'a3-a4',", 5000, "'a3-a4']");
  g_autofree char *deep = repeat("{'type':", "[", 100000, "");
  g_autofree char *large = repeat("{'type':'", "x", 1000 * 1000, "'}");
  const Lie lies[] = {{BROKEN, "“names”", name},
                      {BROKEN, "“moves”", moves},
                      {BROKEN, "cannot be read", deep},
                      {BROKEN, "too large", large}};
  open_game(v);
  assert_harmless(v, lies, G_N_ELEMENTS(lies));

  /* One message in frames that never end. */
  uint8_t frame[2 + 125] = {0x01, 125};
  memset(frame + 2, ' ', sizeof frame - 2);
  GIOStream *stream = soup_websocket_connection_get_io_stream(v->host.socket);
  for (uint32_t i = 0; !v->guest.error; i++, frame[0] = 0) {
    g_assert_cmpuint(i, <, 1000 * 1000);
    g_output_stream_write_all(g_io_stream_get_output_stream(stream), frame, sizeof frame, NULL,
                              NULL, NULL);
    g_main_context_iteration(NULL, FALSE);
  }
  joiner_expect_error(&v->guest, BROKEN, "too large");
}

/* Whatever is left of a damaged state and passes, it keeps the guest's moves and adds none. */
static void test_damaged_states(Visit *v, const void *unused) {
  static const char letters[] = "abcdefgh0123456789-x\"[]{},:*\\";
  mock_change(&v->host, CLOCKS(60000, 60000, "'black'") "," OFFER("draw", "white"));
  open_game(v);
  const DamaRecord *own = dama_game_get_record(fixture_game(&v->guest.f));
  g_autofree char *honest = mock_dup_state(&v->host);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  uint32_t passed = 0, disputed = 0;
  for (uint32_t i = 0; i < 20000; i++) {
    g_autofree char *text = g_strdup(honest);
    for (uint32_t changes = 1 + i % 2; changes > 0; changes--)
      text[g_rand_int(random) % strlen(honest)] = letters[g_rand_int(random) % strlen(letters)];
    g_autoptr(JsonObject) message = dama_message_parse(text, strlen(text));
    g_autoptr(DamaToldState) state = message ? dama_told_state_read(message, NULL) : NULL;
    if (state && dama_audit_state(state, own, 3, &(DamaAccord){.settled = false}, NULL) !=
                     DAMA_AUDIT_FAILED) {
      g_assert_cmpint(dama_line_hash(state->record), ==, dama_line_hash(own));
      passed++;
    } else {
      disputed += state != NULL;
    }
  }
  g_assert_cmpuint(MIN(passed, disputed), >, 10);
}

static void add(const char *name, void (*test)(Visit *, const void *), const void *data) {
  g_autofree char *path = g_strconcat("/visit/", name, NULL);
  g_test_add(path, Visit, data, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  joiner_init(&argc, &argv);
  g_io_extension_point_register(G_PROXY_RESOLVER_EXTENSION_POINT_NAME);
  g_io_extension_point_implement(G_PROXY_RESOLVER_EXTENSION_POINT_NAME, test_proxy_get_type(),
                                 "test", G_MAXINT);
  add("join", test_join, NULL);
  add("refusals", test_refusals, NULL);
  add("no-redirect", test_no_redirect, NULL);
  add("no-proxy", test_no_proxy, NULL);
  add("unreachable", test_unreachable, NULL);
  add("cancel", test_cancel, NULL);
  add("seat-file", test_seat_file, NULL);
  add("clocks", test_clocks, NULL);
  add("resend", test_resend, NULL);
  add("deeds-while-away", test_deeds_while_away, NULL);
  add("winning-move-is-resent", test_winning_move_is_resent, NULL);
  add("silence", test_silence, NULL);
  add("take-backs", test_take_backs, NULL);
  add("take-back-too-far", test_take_back_too_far, NULL);
  add("declined-draw-is-spent", test_declined_draw_is_spent, NULL);
  add("rematch", test_rematch, NULL);
  add("edited-result", test_edited_result, NULL);
  add("rematch-with-a-false-score", test_unfair_rematch, SCORE(0, 3, 1));
  add("rematch-with-the-same-colours", test_unfair_rematch, "'you':'black'");
  add("rematch-with-a-move-made", test_unfair_rematch, "'moves':['a3-a4']");
  add("same-game-again", test_same_game_again, NULL);
  add("new-link", test_new_link, NULL);
  add("finished-game-is-given-up", test_finished_game_is_given_up, NULL);
  add("replaced", test_replaced, NULL);
  add("hosting-it-oneself", test_hosting_it_oneself, NULL);
  add("hosts-version", test_hosts_version, NULL);
  add("lies", test_lies, NULL);
  add("lies-after-the-guests-move", test_lies_after_the_guests_move, NULL);
  add("lies-after-the-end", test_lies_after_the_end, NULL);
  add("lies-about-a-decided-board", test_lies_about_a_decided_board, NULL);
  add("damaged-states", test_damaged_states, NULL);
  add("sizes", test_sizes, NULL);
  return g_test_run();
}
