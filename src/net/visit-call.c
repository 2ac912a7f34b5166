/* A SoupSession would hand over a connection that reads without any limit, so the upgrade is asked
 * for here, and libsoup then reads through a meter. */
#include "net/visit-call.h"

#include "base/i18n.h"
#include "net/message.h"
#include "net/meter.h"
#include "net/secret.h"
#include "net/visit-error.h"
#include "net/visit-link.h"
#include "session/library/questions.h"
#include "session/signals.h"

#include <libsoup/soup.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

enum {
  MAX_HEAD_BYTES = 4096,
  ANSWER_MS = 10000,
  QUIET_MS = 5000, /* before a ping */
  /* A host may send so many messages at once, then one every so often, and a few for each of ours.
   */
  BURST = 200,
  MESSAGE_MS = 20,
  REPLIES = 4,
};

struct _DamaCall {
  GObject parent_instance;
  DamaEnvironment *environment;
  char *link;
  DamaAlarm *alarm;
  GCancellable *opening;
  GSocketConnection *connection;
  char head[MAX_HEAD_BYTES];
  size_t head_length;
  DamaMeter *meter;
  SoupWebsocketConnection *socket;
  bool expecting; /* an answer, by the alarm */
  int64_t busy_until_ms;
  GError *loss; /* to be told by the alarm */
};

G_DEFINE_FINAL_TYPE(DamaCall, dama_call, G_TYPE_OBJECT)
G_DEFINE_QUARK(dama_visit_error, dama_visit_error)

typedef enum { HEARD, LOST, SIGNALS } Signal;
static guint signals[SIGNALS];

void dama_call_hang_up(DamaCall *self) {
  dama_alarm_unset(self->alarm);
  g_clear_error(&self->loss);
  dama_cancellable_clear(&self->opening);
  if (self->socket) {
    g_signal_handlers_disconnect_by_data(self->socket, self);
    if (soup_websocket_connection_get_state(self->socket) == SOUP_WEBSOCKET_STATE_OPEN)
      soup_websocket_connection_close(self->socket, SOUP_WEBSOCKET_CLOSE_NORMAL, NULL);
  }
  g_clear_object(&self->socket);
  g_clear_object(&self->meter);
  g_clear_object(&self->connection);
}

/* libsoup reports a failed write at once, and the sender must not be pulled from under itself. */
static void lose(DamaCall *self, DamaVisitError code, const char *text) {
  dama_call_hang_up(self);
  self->loss = g_error_new_literal(DAMA_VISIT_ERROR, code, text);
  dama_alarm_set(self->alarm, dama_environment_now(self->environment));
}

/* `cause` is NULL for silence. */
static void lose_touch(DamaCall *self, const GError *cause) {
  g_autofree char *plain = dama_link_dup_place(self->link);
  g_autofree char *place = dama_isolate(plain);
  g_autofree char *text = g_strdup_printf(
      g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED)
          /* Translators: in this and the next, %s is a computer's address and port */
          ? _("No game is open at %s. Ask your friend to start Dama, or to send a new link.")
          : _("There is no answer from %s. You must be on the same network as your friend, or "
              "share a VPN, and their firewall must let Dama be reached."),
      place);
  lose(self, DAMA_VISIT_ERROR_UNREACHABLE, text);
}

static void expect(DamaCall *self, bool expecting) {
  self->expecting = expecting;
  dama_alarm_set(self->alarm,
                 dama_environment_now(self->environment) + (expecting ? ANSWER_MS : QUIET_MS));
}

void dama_call_send(DamaCall *self, const char *text) {
  self->busy_until_ms -= REPLIES * MESSAGE_MS;
  if (self->socket &&
      soup_websocket_connection_get_state(self->socket) == SOUP_WEBSOCKET_STATE_OPEN)
    soup_websocket_connection_send_text(self->socket, text);
}

static void on_alarm(void *data) {
  DamaCall *self = data;
  g_autoptr(GError) loss = g_steal_pointer(&self->loss);
  if (loss) {
    g_signal_emit(self, signals[LOST], 0, loss);
  } else if (self->expecting) {
    lose_touch(self, NULL);
  } else {
    expect(self, true);
    dama_call_send(self, "{\"type\":\"ping\"}");
  }
}

static void allow_a_message(DamaCall *self) {
  dama_meter_set_limit(self->meter,
                       dama_meter_get_count(self->meter) + DAMA_CALL_MAX_MESSAGE_BYTES);
}

static void on_message(DamaCall *self, int type, GBytes *bytes) {
  const int64_t now = dama_environment_now(self->environment);
  self->busy_until_ms = MAX(self->busy_until_ms, now) + MESSAGE_MS;
  if (self->busy_until_ms > now + BURST * MESSAGE_MS) {
    lose_touch(self, NULL);
    return;
  }
  size_t length;
  const char *text = g_bytes_get_data(bytes, &length);
  g_autoptr(JsonObject) message =
      type == SOUP_WEBSOCKET_DATA_TEXT && length > 0 ? dama_message_parse(text, length) : NULL;
  if (!message) {
    lose(self, DAMA_VISIT_ERROR_BROKEN, _("The host has sent a message that cannot be read."));
    return;
  }
  expect(self, false);
  allow_a_message(self);
  g_signal_emit(self, signals[HEARD], 0, message);
}

static void on_error(DamaCall *self, const GError *error) {
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE) ||
      g_error_matches(error, SOUP_WEBSOCKET_ERROR, SOUP_WEBSOCKET_CLOSE_TOO_BIG))
    lose(self, DAMA_VISIT_ERROR_BROKEN, _("The host has sent a message that is too large."));
  else if (error->domain == SOUP_WEBSOCKET_ERROR)
    lose(self, DAMA_VISIT_ERROR_BROKEN, _("The host has sent a message that cannot be read."));
  else
    lose_touch(self, error);
}

static void on_closed(DamaCall *self) {
  lose_touch(self, NULL);
}

static void open_socket(DamaCall *self, size_t head_length) {
  GIOStream *connection = G_IO_STREAM(self->connection);
  g_autoptr(GBytes) early = g_bytes_new(self->head + head_length, self->head_length - head_length);
  self->meter = dama_meter_new(g_io_stream_get_input_stream(connection), early);
  allow_a_message(self);
  g_autoptr(GIOStream) stream = g_simple_io_stream_new(G_INPUT_STREAM(self->meter),
                                                       g_io_stream_get_output_stream(connection));
  /* libsoup closes the stream in its own time, and the socket must last until then. */
  g_object_set_data_full(G_OBJECT(stream), "connection", g_object_ref(connection), g_object_unref);
  g_autoptr(GUri) uri = g_uri_parse(self->link, G_URI_FLAGS_NONE, NULL);
  self->socket = soup_websocket_connection_new(stream, uri, SOUP_WEBSOCKET_CONNECTION_CLIENT, NULL,
                                               NULL, NULL);
  soup_websocket_connection_set_max_incoming_payload_size(self->socket,
                                                          DAMA_CALL_MAX_MESSAGE_BYTES);
  g_signal_connect_swapped(self->socket, "message", G_CALLBACK(on_message), self);
  g_signal_connect_swapped(self->socket, "error", G_CALLBACK(on_error), self);
  g_signal_connect_swapped(self->socket, "closed", G_CALLBACK(on_closed), self);
}

static void take_head(DamaCall *self, size_t length) {
  g_autoptr(SoupMessageHeaders) headers = soup_message_headers_new(SOUP_MESSAGE_HEADERS_RESPONSE);
  guint status = SOUP_STATUS_NONE;
  if (length > 0)
    soup_headers_parse_response(self->head, (int)length, headers, NULL, &status, NULL);
  if (status == SOUP_STATUS_SWITCHING_PROTOCOLS)
    open_socket(self, length);
  else if (status == SOUP_STATUS_NOT_FOUND || status == SOUP_STATUS_FORBIDDEN)
    lose(self, DAMA_VISIT_ERROR_CLOSED,
         _("This link no longer works. Ask your friend for a new one."));
  else if (SOUP_STATUS_IS_SERVER_ERROR(status))
    lose_touch(self, NULL);
  else
    lose(self, DAMA_VISIT_ERROR_BROKEN, _("What answers at this link is not Dama."));
}

static void read_head(DamaCall *self);

/* Whether the step has worked, and the call is still wanted. It holds a reference meanwhile. */
static bool goes_on(DamaCall *self, bool worked, const GError *error) {
  if (self->opening && !worked)
    lose_touch(self, error);
  return self->opening && worked;
}

static void on_read(GObject *stream, GAsyncResult *result, void *data) {
  g_autoptr(DamaCall) self = data;
  const gssize count = g_input_stream_read_finish(G_INPUT_STREAM(stream), result, NULL);
  if (!goes_on(self, count > 0, NULL))
    return;
  self->head_length += (size_t)count;
  const char *end = g_strstr_len(self->head, (gssize)self->head_length, "\r\n\r\n");
  if (end || self->head_length == sizeof self->head)
    take_head(self, end ? (size_t)(end - self->head) + strlen("\r\n\r\n") : 0);
  else
    read_head(self);
}

static void read_head(DamaCall *self) {
  g_input_stream_read_async(g_io_stream_get_input_stream(G_IO_STREAM(self->connection)),
                            self->head + self->head_length, sizeof self->head - self->head_length,
                            G_PRIORITY_DEFAULT, self->opening, on_read, g_object_ref(self));
}

/* The request is far smaller than a new socket's buffer, so it need not wait. */
static bool ask_for_upgrade(DamaCall *self) {
  enum { NONCE_BYTES = 16 };
  const DamaSecret nonce = dama_secret_new();
  g_autofree char *key = g_base64_encode((const guchar *)nonce.text, NONCE_BYTES);
  g_autofree char *place = dama_link_dup_place(self->link);
  g_autofree char *request = g_strdup_printf(
      "GET /%s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Key: %s\r\nSec-WebSocket-Version: 13\r\n\r\n",
      dama_link_token(self->link), place, key);
  GSocket *socket = g_socket_connection_get_socket(self->connection);
  g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
  return g_socket_send_with_blocking(socket, request, strlen(request), FALSE, NULL, NULL) ==
         (gssize)strlen(request);
}

static void on_connected(GObject *client, GAsyncResult *result, void *data) {
  g_autoptr(DamaCall) self = data;
  g_autoptr(GError) error = NULL;
  self->connection = g_socket_client_connect_finish(G_SOCKET_CLIENT(client), result, &error);
  if (goes_on(self, self->opening && self->connection && ask_for_upgrade(self), error))
    read_head(self);
}

DamaCall *dama_call_new(DamaEnvironment *environment, const char *link) {
  DamaCall *self = g_object_new(DAMA_TYPE_CALL, NULL);
  self->environment = g_object_ref(environment);
  self->link = g_strdup(link);
  self->alarm = dama_environment_new_alarm(environment, on_alarm, self);
  expect(self, true);
  g_autoptr(GSocketClient) client = g_object_new(G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
  g_autofree char *place = dama_link_dup_place(link);
  g_socket_client_connect_to_host_async(client, place, 0, dama_cancellable_renew(&self->opening),
                                        on_connected, g_object_ref(self));
  return self;
}

static void finalize(GObject *object) {
  DamaCall *self = DAMA_CALL(object);
  dama_call_hang_up(self);
  dama_alarm_free(self->alarm);
  g_free(self->link);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_call_parent_class)->finalize(object);
}

static void dama_call_class_init(DamaCallClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[HEARD] = dama_signal_new(klass, "heard", G_TYPE_POINTER);
  signals[LOST] = dama_signal_new(klass, "lost", G_TYPE_POINTER);
}

static void dama_call_init(DamaCall *self) {}
