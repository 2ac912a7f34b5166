#include "visit-mock.h"

#include "net/message.h"
#include "session/script.h"

#include <netinet/in.h>
#include <netinet/tcp.h>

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

/* A request is small, and sent all at once. */
static void on_request(GObject *input, GAsyncResult *result, void *data) {
  g_autoptr(GIOStream) stream = data;
  g_autoptr(GBytes) request = g_input_stream_read_bytes_finish(G_INPUT_STREAM(input), result, NULL);
  if (!request || g_bytes_get_size(request) == 0)
    return;
  Mock *self = g_object_get_data(G_OBJECT(stream), "mock");
  self->requests++;
  g_output_stream_printf(g_io_stream_get_output_stream(stream), NULL, NULL, NULL,
                         "HTTP/1.1 %u Answer\r\nLocation: %s\r\n\r\n",
                         self->status ? self->status : SOUP_STATUS_SWITCHING_PROTOCOLS,
                         self->location ? self->location : "/");
  if (self->status)
    return;
  mock_cut(self);
  g_autoptr(GUri) uri = g_uri_parse(self->link, G_URI_FLAGS_NONE, NULL);
  self->socket = soup_websocket_connection_new(stream, uri, SOUP_WEBSOCKET_CONNECTION_SERVER, NULL,
                                               NULL, NULL);
  g_signal_connect_swapped(self->socket, "message", G_CALLBACK(on_message), self);
  mock_say(self, self->welcome ? self->welcome : "{'type':'welcome','version':1,'role':'guest'}");
}

static gboolean on_incoming(Mock *self, GSocketConnection *connection) {
  g_object_set_data(G_OBJECT(connection), "mock", self);
  g_socket_set_option(g_socket_connection_get_socket(connection), IPPROTO_TCP, TCP_NODELAY, 1,
                      NULL);
  g_input_stream_read_bytes_async(g_io_stream_get_input_stream(G_IO_STREAM(connection)), 4096,
                                  G_PRIORITY_DEFAULT, self->running, on_request,
                                  g_object_ref(connection));
  return TRUE;
}

/* SoupServer would do, but it leaks a socket for each connection. */
void mock_start(Mock *self) {
  g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_autoptr(GSocketAddress) bound = NULL;
  self->running = g_cancellable_new();
  self->server = g_socket_service_new();
  g_signal_connect_swapped(self->server, "incoming", G_CALLBACK(on_incoming), self);
  g_assert_true(g_socket_listener_add_address(G_SOCKET_LISTENER(self->server), any,
                                              G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL,
                                              &bound, NULL));
  self->link = g_strdup_printf("http://127.0.0.1:%u/" MOCK_TOKEN,
                               g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
  self->state = parse_members(
      "'type':'state','at':'0','game':'one','you':'black','rules':'casual',"
      "'start':'W:Wa2-h3:Ba6-h7','names':{'white':'Eleni','black':'Deniz'},'moves':[],"
      "'clocks':null,'paused':false,'offer':null,'result':'*','ending':null,"
      "'score':{'white':0,'black':0,'draws':0}");
}

void mock_stop(Mock *self) {
  mock_cut(self);
  g_signal_handlers_disconnect_by_data(self->server, self);
  g_socket_service_stop(self->server);
  g_cancellable_cancel(self->running);
  g_object_unref(self->running);
  g_object_unref(self->server);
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

char *mock_dup_state(const Mock *self) {
  g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), self->state);
  return json_to_string(node, FALSE);
}

static void send_state(Mock *self) {
  g_autofree char *text = mock_dup_state(self);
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
