/* What the port refuses, and its limits. */
#include "client.h"
#include "net/door.h"
#include "net/server.h"

#define HEADERS " HTTP/1.1\r\nHost: 127.0.0.1:1\r\n"
#define UPGRADE                                                                                    \
  "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"                     \
  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"

static const DamaSetup untimed = {.base_ms = 0};

static GPtrArray *new_crowd(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)client_free);
}

static guint count_connected(GPtrArray *crowd) {
  guint count = 0;
  for (guint i = 0; i < crowd->len; i++)
    count += !client_has_ended(crowd->pdata[i]);
  return count;
}

static void assert_can_play(DamaHost *host) {
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  client_say(guest, "{'type': 'move', 'at': '$', 'move': 'a3-a4'}");
  client_sync(guest);
  assert_sees(guest, "moves", "['a3-a4']");
}

static void test_secrets(void) {
  const DamaSecret first = dama_secret_new(), second = dama_secret_new();
  DamaSecret copy = {""};
  g_assert_false(dama_secret_matches(&copy, (char[DAMA_SECRET_LENGTH]){0}, DAMA_SECRET_LENGTH));
  g_assert_false(dama_secret_parse(&copy, KEY "0"));
  g_assert_false(dama_secret_parse(&copy, KEY "\n"));
  g_assert_true(dama_secret_parse(&copy, first.text));
  g_assert_true(dama_secret_matches(&first, copy.text, DAMA_SECRET_LENGTH));
  g_assert_false(dama_secret_matches(&first, second.text, DAMA_SECRET_LENGTH));
  g_assert_false(dama_secret_matches(&first, first.text, DAMA_SECRET_LENGTH - 1));
  for (size_t i = 0; i < DAMA_SECRET_LENGTH; i++) {
    copy = first;
    copy.text[i] ^= 1;
    g_assert_false(dama_secret_matches(&first, copy.text, DAMA_SECRET_LENGTH));
  }
}

/* Or a stranger could learn a token digit by digit, from when the refusal comes. */
static void test_no_early_refusal(void) {
  const DamaSecret tokens[DAMA_ROLES] = {{KEY}, {KEY}};
  static const char request[] = "GET /" OTHER_KEY HEADERS "\r\n";
  DamaAdmission admission;
  for (size_t length = 1; length <= strlen(request); length++)
    g_assert_true(dama_door_judge(tokens, request, length, &admission) ==
                  (length == strlen(request)));
}

static void test_one_refusal(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  const char *token = hosting_token(host, DAMA_ROLE_GUEST);
  g_autofree char *filler = g_strnfill(DAMA_MAX_REQUEST_BYTES, 'a');
  g_autofree char *endless = g_strconcat("GET /" KEY HEADERS "Cookie: ", filler, NULL);
  /* KEY stands for the token. */
  const char *const requests[] = {
      "GET /" HEADERS "\r\n",
      "GET / HTTP/1.0\n\n",
      "HEAD /favicon.ico" HEADERS "\r\n",
      "GET /../table" HEADERS "\r\n",
      "GET /%zz" HEADERS "Range: bytes=0-1\r\n\r\n",
      "GET /" OTHER_KEY HEADERS "\r\n",
      "GET /" OTHER_KEY HEADERS UPGRADE "\r\n",
      "GET /" OTHER_KEY HEADERS "Origin: null\r\nContent-Length: 5\r\n\r\n",
      "GET /" KEY "0" HEADERS "\r\n",
      "GET /" KEY "/" HEADERS "\r\n",
      "GET /a/../" KEY HEADERS "\r\n",
      "GET /?" KEY HEADERS "\r\n",
      "POST /" KEY HEADERS "Content-Length: 1000000000\r\n\r\nabc",
      "OPTIONS *" HEADERS "\r\n",
      "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
      "\x16\x03\x01",
      endless,
  };
  for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
    g_autoptr(GString) request = g_string_new(requests[i]);
    g_string_replace(request, KEY, token, 0);
    g_autofree char *answer = client_request(host, "%s", request->str);
    g_assert_cmpstr(answer, ==,
                    "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nCache-Control: no-store\r\n"
                    "Connection: close\r\n\r\n");
  }
}

static void test_page(Fixture *f, const void *unused) {
  static const char *const parts[] = {
      "HTTP/1.1 200",
      "Content-Security-Policy: default-src 'none';",
      "frame-ancestors 'none'",
      "Referrer-Policy: no-referrer",
      "Cache-Control: no-store",
      "X-Content-Type-Options: nosniff",
  };
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  for (DamaRole role = DAMA_ROLE_GUEST; role <= DAMA_ROLE_WATCHER; role++) {
    const char *token = hosting_token(host, role);
    g_autofree char *page = client_request(
        host, "GET /%s?from=chat" HEADERS "Range: bytes=0-1,3-4\r\n\r\nGET /" HEADERS "\r\n",
        token);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
      g_assert_nonnull(strstr(page, parts[i]));
    g_assert_true(g_str_has_suffix(g_strchomp(page), "</html>"));
    g_autofree char *head = client_request(host, "HEAD /%s" HEADERS "\r\n", token);
    g_assert_true(g_str_has_prefix(head, "HTTP/1.1 200") && g_str_has_suffix(head, "\r\n\r\n"));
  }
  g_assert_false(dama_host_is_joined(host));
}

static void test_origin_and_bodies(Fixture *f, const void *unused) {
  static const char *const cases[][2] = {
      {UPGRADE "Origin: http://127.0.0.2:1\r\n", "403"},
      {UPGRADE "Origin: http://127.0.0.1:10\r\n", "403"},
      {UPGRADE "Origin: https://127.0.0.1:1\r\n", "403"},
      {UPGRADE "Origin: null\r\n", "403"},
      {UPGRADE "Origin: null\r\nOrigin: http://127.0.0.1:1\r\n", "403"},
      {"Origin: null\r\n", "403"},
      {"Content-Length: 1000000000\r\n", "400"},
      {"Transfer-Encoding: chunked\r\n", "400"},
      {"Upgrade: websocket\r\n", "400"},
  };
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *answer = client_request(host, "GET /%s" HEADERS "%s\r\n",
                                             hosting_token(host, DAMA_ROLE_GUEST), cases[i][0]);
    g_autofree char *status = g_strndup(answer + strlen("HTTP/1.1 "), 3);
    g_assert_cmpstr(status, ==, cases[i][1]);
  }
  g_autofree char *hostless =
      client_request(host, "GET /%s HTTP/1.1\r\n\r\n", hosting_token(host, DAMA_ROLE_GUEST));
  g_assert_true(g_str_has_prefix(hostless, "HTTP/1.1 400"));
}

static void test_strangers(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) slow = client_connect(host, "127.0.0.2");
  client_write(slow, "HEAD /", 6);
  g_autoptr(GPtrArray) crowd = new_crowd();
  for (guint i = 0; i < 3 * DAMA_MAX_STRANGERS; i++) {
    g_ptr_array_add(crowd, client_connect(host, NULL));
    client_write(crowd->pdata[i], "GET /", i % 5);
    script_turn();
  }
  SCRIPT_AWAIT(count_connected(crowd) == DAMA_MAX_STRANGERS - 1);
  assert_can_play(host);
  g_autofree char *rest = g_strconcat(hosting_token(host, DAMA_ROLE_GUEST), HEADERS "\r\n", NULL);
  client_write(slow, rest, strlen(rest));
  SCRIPT_AWAIT(client_has_ended(slow));
  g_assert_true(g_str_has_prefix(slow->unread->str, "HTTP/1.1 200"));

  /* A trickle buys no time. */
  fixture_pass(f, DAMA_STRANGER_MS - 1000);
  g_assert_cmpuint(count_connected(crowd), >, 0);
  client_write(crowd->pdata[crowd->len - 2], "G", 1);
  fixture_pass(f, 1000);
  SCRIPT_AWAIT(count_connected(crowd) == 0);
}

static void test_callers(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  g_autoptr(GPtrArray) crowd = new_crowd();
  for (guint i = 0; i < 2 * DAMA_MAX_CALLERS; i++)
    g_ptr_array_add(crowd, client_open(host, DAMA_ROLE_GUEST));
  SCRIPT_AWAIT(count_connected(crowd) == DAMA_MAX_CALLERS);
  for (int64_t ms = 0; ms < DAMA_CALLER_MS; ms += 1000) {
    client_sync(guest);
    client_sync(crowd->pdata[crowd->len - 1]);
    fixture_pass(f, 1000);
  }
  SCRIPT_AWAIT(count_connected(crowd) == 0);
  client_sync(guest);
}

static void test_full_gallery(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) early = client_open(host, DAMA_ROLE_GUEST);
  g_autoptr(GPtrArray) crowd = new_crowd();
  for (guint i = 0; i < DAMA_MAX_WATCHERS + 2 * DAMA_MAX_CALLERS; i++) {
    g_ptr_array_add(crowd, client_open(host, DAMA_ROLE_WATCHER));
    if (i >= DAMA_MAX_WATCHERS)
      client_expect(crowd->pdata[i], "full");
  }
  g_assert_cmpuint(dama_host_count_watchers(host), ==, DAMA_MAX_WATCHERS);
  client_sync(early);
  assert_can_play(host);
}

static void test_rate(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  for (guint i = 1; i < DAMA_MESSAGE_BURST; i++)
    client_sync(guest);
  client_say(guest, "{'type': 'move', 'at': '$', 'move': 'h3-h4'}");
  client_expect(guest, "too-fast");
  fixture_pass(f, 1000);
  for (guint i = 0; i < DAMA_MESSAGES_PER_SECOND; i++)
    client_sync(guest);
  for (guint i = 1; i < DAMA_MAX_HASTY_MESSAGES; i++) {
    client_say(guest, "?");
    client_expect(guest, "too-fast");
  }
  g_assert_null(client_next(guest));
  assert_can_play(host);
}

/* None of these ever makes a whole message. */
static void test_bytes(Fixture *f, const void *unused) {
  static const char filler[1000] = {0};
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  for (DamaRole role = DAMA_ROLE_GUEST; role <= DAMA_ROLE_WATCHER; role++) {
    g_autoptr(Client) huge = client_join(host, role);
    client_write(huge, (uint8_t[14]){FRAME_TEXT, 0x80 | 127, 0, 0, 0, 1}, 14);
    client_await_close(huge);

    g_autoptr(Client) pinger = client_join(host, role);
    for (guint i = 0; i < 600; i++)
      client_frame(pinger, FRAME_PING, filler, 120);
    client_await_close(pinger);

    g_autoptr(Client) hasty = client_join(host, role);
    for (guint i = 0; i < 70; i++)
      client_frame(hasty, i == 0 ? FRAME_TEXT & 0x0F : FRAME_MORE, filler, sizeof filler);
    client_await_close(hasty);
  }

  g_autoptr(Client) patient = client_join(host, DAMA_ROLE_GUEST);
  guint kilobytes = 0;
  for (; !client_has_ended(patient); kilobytes++) {
    g_assert_cmpuint(kilobytes, <, 1000);
    client_frame(patient, kilobytes == 0 ? FRAME_TEXT & 0x0F : FRAME_MORE, filler, sizeof filler);
    fixture_pass(f, 500);
  }
  g_assert_cmpuint(kilobytes, >, 250);
  assert_can_play(host);
}

static void test_silence(Fixture *f, const void *unused) {
  g_autoptr(DamaHost) host = hosting_open(f, untimed, NULL);
  g_autoptr(Client) guest = client_join(host, DAMA_ROLE_GUEST);
  g_autoptr(Client) watcher = client_join(host, DAMA_ROLE_WATCHER);
  fixture_pass(f, 1000);
  for (int64_t ms = 0; ms < DAMA_SILENCE_MS; ms += 1000) {
    g_assert_true(dama_host_is_present(host));
    client_sync(watcher);
    fixture_pass(f, 1000);
  }
  client_await_close(guest);
  client_sync(watcher);
  assert_sees(watcher, "guest", "'away'");
}

static void test_slow_reader(Fixture *f, const void *unused) {
  enum { CHANGES = 1000 };
  g_autoptr(DamaHost) host = hosting_open(f, (DamaSetup){.base_ms = 3600000}, NULL);
  g_autoptr(Client) slow = client_join(host, DAMA_ROLE_WATCHER);
  g_autoptr(Client) deaf = client_join(host, DAMA_ROLE_GUEST);
  for (guint i = 0; i < CHANGES; i++) {
    dama_referee_set_paused(hosting_referee(f), i % 2 == 0);
    fixture_pass(f, 0);
  }
  client_say(deaf, "{'type': 'move', 'at': '$', 'move': 'a3-a4'}");
  SCRIPT_AWAIT(fixture_plies(f) == 1);

  guint states = 0;
  for (; !g_str_equal(client_sees(slow, "moves"), "['a3-a4']"); states++)
    client_next(slow);
  g_assert_cmpuint(states, <, CHANGES / 4);

  /* To talk without ever reading is no sign of life. */
  for (guint i = 0; dama_host_is_present(host); i++) {
    g_assert_cmpuint(i, <, CHANGES);
    dama_referee_set_paused(hosting_referee(f), i % 2 == 0);
    client_say(deaf, "{'type': 'ping'}");
    fixture_pass(f, 1000);
  }
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/guards/secrets", test_secrets);
  g_test_add_func("/guards/no-early-refusal", test_no_early_refusal);
  fixture_add("/guards/one-refusal", test_one_refusal);
  fixture_add("/guards/page", test_page);
  fixture_add("/guards/origin-and-bodies", test_origin_and_bodies);
  fixture_add("/guards/strangers", test_strangers);
  fixture_add("/guards/callers", test_callers);
  fixture_add("/guards/full-gallery", test_full_gallery);
  fixture_add("/guards/rate", test_rate);
  fixture_add("/guards/bytes", test_bytes);
  fixture_add("/guards/silence", test_silence);
  fixture_add("/guards/slow-reader", test_slow_reader);
  return g_test_run();
}
