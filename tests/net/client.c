#include "client.h"

#include <gio/gnetworking.h>

enum { FRAME_CLOSE = 0x88, RECEIVE_BUFFER_BYTES = 16384 };

DamaHost *hosting_start(Fixture *f) {
  DamaHost *host = dama_host_new(f->environment, f->library, f->session, scratch_path("table"));
  fixture_settle(f);
  dama_host_flush(host);
  return host;
}

DamaHost *hosting_open(Fixture *f, DamaSetup setup, const char *fen) {
  DamaHost *host = hosting_start(f);
  DamaPosition start;
  g_assert_true(!fen || dama_fen_parse(fen, setup.rules, &start, NULL));
  setup.start = fen ? &start : NULL;
  setup.mode = DAMA_MODE_FRIEND;
  setup.own_side = DAMA_BLACK;
  g_assert_true(dama_host_open(host, &setup, NULL));
  return host;
}

void hosting_kill(Fixture *f, DamaHost **host) {
  g_assert_finalize_object(*host);
  fixture_close(f);
  f->script.now_ms += 3600000;
  fixture_open(f);
  *host = hosting_start(f);
}

const char *hosting_token(DamaHost *host, DamaRole role) {
  g_autofree char *link = dama_host_dup_link(host, role, "127.0.0.1");
  return g_intern_string(strrchr(link, '/') + 1);
}

DamaReferee *hosting_referee(Fixture *f) {
  return dama_desk_get_referee(dama_session_get_play(f->session));
}

Client *client_connect(DamaHost *host, const char *from) {
  Client *self = g_new0(Client, 1);
  self->unread = g_string_new(NULL);
  self->socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_socket_set_option(self->socket, SOL_SOCKET, SO_RCVBUF, RECEIVE_BUFFER_BYTES, NULL);
  g_socket_set_option(self->socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  g_autoptr(GSocketAddress) near = from ? g_inet_socket_address_new_from_string(from, 0) : NULL;
  g_autoptr(GSocketAddress) far =
      g_inet_socket_address_new_from_string("127.0.0.1", dama_host_get_port(host));
  g_assert_true(!near || g_socket_bind(self->socket, near, FALSE, NULL));
  g_assert_true(g_socket_connect(self->socket, far, NULL, NULL));
  g_socket_set_blocking(self->socket, FALSE);
  return self;
}

void client_free(Client *self) {
  g_object_unref(self->socket);
  g_string_free(self->unread, TRUE);
  g_clear_pointer(&self->last, json_object_unref);
  g_clear_pointer(&self->state, json_object_unref);
  g_free(self);
}

void client_write(Client *self, const void *bytes, size_t length) {
  for (size_t sent = 0; sent < length;) {
    g_autoptr(GError) error = NULL;
    const gssize count =
        g_socket_send(self->socket, (const char *)bytes + sent, length - sent, NULL, &error);
    if (!error)
      sent += (size_t)count;
    else if (error->code == G_IO_ERROR_WOULD_BLOCK)
      script_turn();
    else
      return;
  }
}

bool client_has_ended(Client *self) {
  while (!self->ended) {
    char bytes[RECEIVE_BUFFER_BYTES];
    g_autoptr(GError) error = NULL;
    const gssize count = g_socket_receive(self->socket, bytes, sizeof bytes, NULL, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
      break;
    self->ended = count <= 0;
    g_string_append_len(self->unread, bytes, MAX(count, 0));
  }
  return self->ended;
}

/* False if so many bytes will never come. */
static bool await_bytes(Client *self, size_t count) {
  SCRIPT_AWAIT(self->unread->len >= count || client_has_ended(self));
  return self->unread->len >= count;
}

char *client_request(DamaHost *host, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *request = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autoptr(Client) self = client_connect(host, NULL);
  client_write(self, request, strlen(request));
  SCRIPT_AWAIT(client_has_ended(self));
  return g_strdup(self->unread->str);
}

Client *client_open(DamaHost *host, DamaRole role) {
  Client *self = client_connect(host, NULL);
  g_autofree char *request =
      g_strdup_printf("GET /%s HTTP/1.1\r\nHost: 127.0.0.1:1\r\nOrigin: http://127.0.0.1:1\r\n"
                      "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                      "Sec-WebSocket-Extensions: permessage-deflate\r\n"
                      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
                      hosting_token(host, role));
  client_write(self, request, strlen(request));
  while (!strstr(self->unread->str, "\r\n\r\n"))
    g_assert_true(await_bytes(self, self->unread->len + 1));
  g_assert_true(g_str_has_prefix(self->unread->str, "HTTP/1.1 101"));
  g_assert_null(strstr(self->unread->str, "deflate"));
  g_string_erase(self->unread, 0, strstr(self->unread->str, "\r\n\r\n") + 4 - self->unread->str);
  g_assert_cmpstr(dama_message_text(client_expect(self, "welcome"), "role"), ==,
                  role == DAMA_ROLE_GUEST ? "guest" : "watcher");
  return self;
}

Client *client_join(DamaHost *host, DamaRole role) {
  Client *self = client_open(host, role);
  if (role == DAMA_ROLE_GUEST)
    client_say(self, "{'type': 'hello', 'version': 1, 'seat': '" KEY "', 'name': ''}");
  client_next(self);
  g_assert_nonnull(self->state);
  return self;
}

void client_frame(Client *self, uint8_t first, const void *payload, size_t length) {
  g_assert_cmpuint(length, <=, G_MAXUINT16);
  /* A mask of zeros leaves the payload as it is. */
  const uint8_t brief[6] = {first, 0x80 | (uint8_t)length};
  const uint8_t wide[8] = {first, 0x80 | 126, (uint8_t)(length >> 8), (uint8_t)length};
  client_write(self, length < 126 ? brief : wide, length < 126 ? sizeof brief : sizeof wide);
  client_write(self, payload, length);
}

void client_say(Client *self, const char *format, ...) {
  g_autoptr(GString) text = g_string_new(NULL);
  va_list arguments;
  va_start(arguments, format);
  g_string_vprintf(text, format, arguments);
  va_end(arguments);
  g_strdelimit(text->str, "'", '"');
  g_string_replace(text, "$", self->state ? dama_message_text(self->state, "at") : "", 0);
  client_frame(self, FRAME_TEXT, text->str, text->len);
}

/* Returns its first byte, and leaves its payload at the front of what is unread. */
static uint8_t await_frame(Client *self, size_t *length) {
  if (!await_bytes(self, 2))
    return FRAME_CLOSE;
  const uint8_t first = (uint8_t)self->unread->str[0], second = (uint8_t)self->unread->str[1];
  const size_t header = second < 126 ? 2 : second == 126 ? 4 : 10;
  if (!await_bytes(self, header))
    return FRAME_CLOSE;
  *length = header == 2 ? second : 0;
  for (size_t i = 2; i < header; i++)
    *length = *length << 8 | (uint8_t)self->unread->str[i];
  g_string_erase(self->unread, 0, (gssize)header);
  return await_bytes(self, *length) ? first : FRAME_CLOSE;
}

JsonObject *client_next(Client *self) {
  g_clear_pointer(&self->last, json_object_unref);
  while (!self->last) {
    size_t length = 0;
    const uint8_t first = await_frame(self, &length);
    if (first == FRAME_CLOSE)
      return NULL;
    if (first == FRAME_TEXT)
      g_assert_nonnull(self->last = dama_message_parse(self->unread->str, length));
    g_string_erase(self->unread, 0, (gssize)length);
  }
  if (g_str_equal(dama_message_text(self->last, "type"), "state")) {
    g_clear_pointer(&self->state, json_object_unref);
    self->state = json_object_ref(self->last);
  }
  return self->last;
}

JsonObject *client_expect(Client *self, const char *word) {
  do
    g_assert_nonnull(client_next(self));
  while (self->last == self->state);
  const char *code = dama_message_text(self->last, "code");
  g_assert_cmpstr(code ? code : dama_message_text(self->last, "type"), ==, word);
  return self->last;
}

void client_sync(Client *self) {
  client_say(self, "{'type': 'ping'}");
  const bool watches = self->state && !dama_message_text(self->state, "you");
  client_expect(self, watches ? "watching" : "pong");
}

void client_await_close(Client *self) {
  while (client_next(self))
    continue;
}

const char *client_sees(const Client *self, const char *path) {
  g_auto(GStrv) keys = g_strsplit(path, ".", 2);
  JsonNode *node = json_object_get_member(self->state, keys[0]);
  if (keys[1])
    node = json_object_get_member(json_node_get_object(node), keys[1]);
  g_autofree char *json = json_to_string(node, FALSE);
  return g_intern_string(g_strdelimit(json, "\"", '\''));
}
