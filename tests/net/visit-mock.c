#include "visit-mock.h"

#include "net/message.h"
#include "session/script.h"

static char *dup_json(const char *text) {
  return g_strdelimit(g_strdup(text), "'", '"');
}

static JsonObject *parse_members(const char *members) {
  g_autofree char *braced = g_strconcat("{", members, "}", NULL);
  g_autofree char *text = dup_json(braced);
  JsonObject *object = dama_message_parse(text, strlen(text));
  g_assert_nonnull(object);
  return object;
}

void mock_say(Mock *self, const char *json) {
  g_autofree char *text = dup_json(json);
  soup_websocket_connection_send_text(self->socket, text);
}

static void on_message(Mock *self, int type, GBytes *bytes) {
  JsonObject *message = dama_message_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  if (g_str_equal(dama_message_text(message, "type"), "ping"))
    json_object_unref(message);
  else
    g_queue_push_tail(&self->heard, message);
}

void mock_cut(Mock *self) {
  if (self->socket)
    g_signal_handlers_disconnect_by_data(self->socket, self);
  g_clear_object(&self->socket);
  g_queue_clear_full(&self->heard, (GDestroyNotify)json_object_unref);
}

static void on_socket(SoupServer *server, SoupServerMessage *message, const char *path,
                      SoupWebsocketConnection *socket, void *data) {
  Mock *self = data;
  mock_cut(self);
  self->socket = g_object_ref(socket);
  g_signal_connect_swapped(socket, "message", G_CALLBACK(on_message), self);
  mock_say(self, self->welcome ? self->welcome : "{'type':'welcome','version':1,'role':'guest'}");
}

static void on_request(SoupServer *server, SoupServerMessage *message, const char *path,
                       GHashTable *query, void *data) {
  Mock *self = data;
  self->requests++;
  if (self->location)
    soup_server_message_set_redirect(message, self->status, self->location);
  else if (self->status)
    soup_server_message_set_status(message, self->status, NULL);
}

void mock_start(Mock *self) {
  self->server = soup_server_new(NULL, NULL);
  soup_server_add_early_handler(self->server, NULL, on_request, self, NULL);
  soup_server_add_websocket_handler(self->server, NULL, NULL, NULL, on_socket, self, NULL);
  g_assert_true(soup_server_listen_local(self->server, 0, SOUP_SERVER_LISTEN_IPV4_ONLY, NULL));
  g_autoslist(GUri) uris = soup_server_get_uris(self->server);
  self->link = g_strdup_printf("http://127.0.0.1:%d/" MOCK_TOKEN, g_uri_get_port(uris->data));
  self->state = parse_members(
      "'type':'state','at':'0','game':'one','you':'black','rules':'casual',"
      "'start':'W:Wa2-h3:Ba6-h7','names':{'white':'Eleni','black':'Deniz'},'moves':[],"
      "'clocks':null,'paused':false,'offer':null,'result':'*','ending':null,"
      "'score':{'white':0,'black':0,'draws':0}");
}

void mock_stop(Mock *self) {
  mock_cut(self);
  soup_server_disconnect(self->server);
  g_clear_object(&self->server);
  json_object_unref(self->state);
  g_free(self->link);
}

static void change_member(JsonObject *changes, const char *key, JsonNode *value, void *state) {
  if (g_strcmp0(dama_message_text(changes, key), "absent") == 0)
    json_object_remove_member(state, key);
  else
    json_object_set_member(state, key, json_node_copy(value));
}

void mock_change(Mock *self, const char *members) {
  g_autoptr(JsonObject) changes = parse_members(members);
  g_autofree char *at = g_strdup_printf("%u", ++self->changes);
  json_object_set_string_member(self->state, "at", at);
  json_object_foreach_member(changes, change_member, self->state);
}

static void send_state(Mock *self) {
  g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), self->state);
  g_autofree char *text = json_to_string(node, FALSE);
  soup_websocket_connection_send_text(self->socket, text);
}

void mock_tell(Mock *self, const char *members) {
  mock_change(self, members);
  send_state(self);
}

static void assert_member(JsonObject *wanted, const char *key, JsonNode *value, void *message) {
  g_assert_true(json_object_has_member(message, key));
  g_autofree char *expected = json_to_string(value, FALSE);
  g_autofree char *found = json_to_string(json_object_get_member(message, key), FALSE);
  g_assert_cmpstr(found, ==, expected);
}

static JsonObject *take(Mock *self, const char *members) {
  SCRIPT_AWAIT(self->heard.length > 0);
  JsonObject *message = g_queue_pop_head(&self->heard);
  g_autoptr(JsonObject) wanted = parse_members(members);
  json_object_foreach_member(wanted, assert_member, message);
  if (json_object_has_member(message, "at"))
    g_assert_cmpstr(dama_message_text(message, "at"), ==, dama_message_text(self->state, "at"));
  return message;
}

void mock_expect(Mock *self, const char *members) {
  json_object_unref(take(self, members));
}

char *mock_greet(Mock *self) {
  g_autoptr(JsonObject) hello = take(self, "'type':'hello','version':1,'name':'Deniz'");
  send_state(self);
  return g_strdup(dama_message_text(hello, "seat"));
}

/* The guest's libsoup answers a ping only after all that came before it. */
void mock_sync(Mock *self) {
  static const uint8_t ping[] = {0x89, 0};
  uint32_t pongs = 0;
  const gulong handler =
      g_signal_connect_swapped(self->socket, "pong", G_CALLBACK(script_count), &pongs);
  GIOStream *stream = soup_websocket_connection_get_io_stream(self->socket);
  g_assert_true(g_output_stream_write_all(g_io_stream_get_output_stream(stream), ping, sizeof ping,
                                          NULL, NULL, NULL));
  SCRIPT_AWAIT(pongs > 0 ||
               soup_websocket_connection_get_state(self->socket) != SOUP_WEBSOCKET_STATE_OPEN);
  g_signal_handler_disconnect(self->socket, handler);
  g_assert_cmpuint(pongs, ==, 1);
  g_assert_cmpuint(self->heard.length, ==, 0);
}
