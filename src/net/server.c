/* The server owns each socket, so that it can always cut one, and lends libsoup a metered stream.
 * Whatever does not come from the guest waits for an idle moment, and so never holds up a frame. */
#include "net/server.h"

#include "net/door.h"
#include "net/meter.h"
#include "net/page.h"

#include <gio/gnetworking.h>
#include <libsoup/soup.h>

enum {
  BACKLOG = 256,
  SEND_BUFFER_BYTES = 64 * 1024,
  SWEEP_MS = 1000,
  MAX_BYTES_BETWEEN_MESSAGES = 256 * 1024,
};

/* What one WebSocket may send, with its frames and pings. */
static const struct {
  uint64_t burst;
  uint64_t per_sweep;
} byte_limits[] = {[DAMA_ROLE_GUEST] = {65536, 4096}, [DAMA_ROLE_WATCHER] = {8192, 256}};

/* Each has its own limits, so that no kind of connection can crowd out another. */
typedef enum { ROOM_STRANGERS, ROOM_GUEST_CALLERS, ROOM_WATCHER_CALLERS, ROOM_TABLE } Room;

typedef struct {
  DamaPeer peer;
  DamaServer *server;
  GSocketConnection *stream;
  GSocket *socket;
  GSocketAddress *remote;
  Room room;
  int64_t deadline_ms;
  GSource *source;     /* while the server itself waits for the socket */
  GByteArray *request; /* until it is judged */
  GIOStream *lent;     /* while libsoup answers the request; not owned */
  DamaMeter *meter;
  SoupWebsocketConnection *websocket;
  uint64_t allowed;    /* the count that the meter may have reached by now */
  uint64_t at_sweep;   /* its count at the last sign of life */
  uint64_t at_message; /* and at the last whole message */
} Connection;

struct DamaServer {
  DamaEnvironment *environment;
  DamaTable *table;
  const DamaSecret *tokens;
  GSocket *listener;
  GSource *arrivals;
  uint16_t port;
  SoupServer *soup;
  DamaPage *page;         /* from the first request for it */
  GPtrArray *connections; /* the oldest first */
  DamaAlarm *sweeper;
};

static int64_t now(const DamaServer *self) {
  return dama_environment_now(self->environment);
}

static GSource *watch(GSocket *socket, GIOCondition condition, int priority, GSocketSourceFunc func,
                      void *data) {
  GSource *source = g_socket_create_source(socket, condition, NULL);
  g_source_set_priority(source, priority);
  g_source_set_callback(source, G_SOURCE_FUNC(func), data, NULL);
  g_source_attach(source, g_main_context_get_thread_default());
  return source;
}

static void unwatch(GSource **source) {
  if (*source)
    g_source_destroy(*source);
  g_clear_pointer(source, g_source_unref);
}

static void on_answered(void *data, GObject *lent);

static void forget_lent(Connection *self) {
  if (self->lent)
    g_object_weak_unref(G_OBJECT(g_steal_pointer(&self->lent)), on_answered, self);
}

static void cut(Connection *self) {
  g_ptr_array_remove(self->server->connections, self);
  dama_table_leave(self->server->table, &self->peer);
  unwatch(&self->source);
  forget_lent(self);
  g_socket_shutdown(self->socket, TRUE, TRUE, NULL);
  if (self->websocket)
    g_signal_handlers_disconnect_by_data(self->websocket, self);
  g_clear_object(&self->websocket);
  g_clear_object(&self->meter);
  g_clear_pointer(&self->request, g_byte_array_unref);
  g_object_unref(self->remote);
  g_object_unref(self->stream);
  g_free(self);
}

/* Rooms */

static Room callers_of(DamaRole role) {
  return role == DAMA_ROLE_GUEST ? ROOM_GUEST_CALLERS : ROOM_WATCHER_CALLERS;
}

static void enter(Connection *self, Room room) {
  self->room = room;
  self->deadline_ms = now(self->server) + (room == ROOM_STRANGERS ? DAMA_STRANGER_MS
                                           : room == ROOM_TABLE   ? DAMA_SILENCE_MS
                                                                  : DAMA_CALLER_MS);
}

static GInetAddress *address_of(const Connection *self) {
  return g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(self->remote));
}

/* Leaves a place free. */
static void make_room(DamaServer *self, Room room) {
  g_autoptr(GPtrArray) inside = g_ptr_array_new();
  for (guint i = 0; i < self->connections->len; i++)
    if (((Connection *)self->connections->pdata[i])->room == room)
      g_ptr_array_add(inside, self->connections->pdata[i]);
  while (inside->len >= (room == ROOM_STRANGERS ? DAMA_MAX_STRANGERS : DAMA_MAX_CALLERS)) {
    guint chosen = 0, most = 0;
    for (guint i = 0; i + most < inside->len; i++) {
      guint count = 0;
      for (guint j = i; j < inside->len; j++)
        count += g_inet_address_equal(address_of(inside->pdata[i]), address_of(inside->pdata[j]));
      chosen = count > most ? i : chosen;
      most = MAX(most, count);
    }
    cut(g_ptr_array_remove_index(inside, chosen));
  }
}

void dama_server_cut_callers(DamaServer *self, DamaRole role) {
  for (guint i = self->connections->len; i > 0; i--) {
    Connection *each = self->connections->pdata[i - 1];
    if (each->room == callers_of(role) && !each->websocket)
      cut(each);
  }
}

static bool is_writable(Connection *self) {
  return g_socket_condition_check(self->socket, G_IO_OUT) & G_IO_OUT;
}

static void limit_bytes(Connection *self) {
  dama_meter_set_limit(self->meter,
                       MIN(self->allowed, self->at_message + MAX_BYTES_BETWEEN_MESSAGES));
}

static void check_life(Connection *self) {
  const uint64_t count = dama_meter_get_count(self->meter);
  if (self->room == ROOM_TABLE && count > self->at_sweep && is_writable(self)) {
    self->at_sweep = count;
    enter(self, ROOM_TABLE);
  }
  self->allowed = MIN(self->allowed + byte_limits[self->peer.role].per_sweep,
                      count + byte_limits[self->peer.role].burst);
  limit_bytes(self);
}

static void sweep(void *data) {
  DamaServer *self = data;
  for (guint i = self->connections->len; i > 0; i--) {
    Connection *each = self->connections->pdata[i - 1];
    if (each->websocket)
      check_life(each);
    if (each->deadline_ms <= now(self))
      cut(each);
  }
  if (self->connections->len > 0)
    dama_alarm_set(self->sweeper, now(self) + SWEEP_MS);
}

/* The WebSocket */

static void send_text(Connection *self, const char *text) {
  if (soup_websocket_connection_get_state(self->websocket) == SOUP_WEBSOCKET_STATE_OPEN)
    soup_websocket_connection_send_text(self->websocket, text);
}

static gboolean send_state(GSocket *socket, GIOCondition condition, void *data) {
  Connection *self = data;
  unwatch(&self->source);
  send_text(self, dama_table_get_state(self->server->table, self->peer.role));
  return G_SOURCE_REMOVE;
}

/* No state is ever queued: a slow reader gets the one that holds when it has room again. */
static void outdate(DamaPeer *peer) {
  Connection *self = (Connection *)peer;
  if (self->room != ROOM_TABLE)
    enter(self, ROOM_TABLE);
  const int priority = peer->role == DAMA_ROLE_GUEST ? G_PRIORITY_DEFAULT : G_PRIORITY_DEFAULT_IDLE;
  if (!self->source)
    self->source = watch(self->socket, G_IO_OUT, priority, send_state, self);
}

/* What is said after a change comes after its state. */
static void send_message(DamaPeer *peer, const char *text) {
  Connection *self = (Connection *)peer;
  if (self->source && is_writable(self))
    send_state(self->socket, G_IO_OUT, self);
  send_text(self, text);
}

static void hang_up(DamaPeer *peer) {
  Connection *self = (Connection *)peer;
  unwatch(&self->source);
  enter(self, callers_of(peer->role));
  if (soup_websocket_connection_get_state(self->websocket) == SOUP_WEBSOCKET_STATE_OPEN)
    soup_websocket_connection_close(self->websocket, SOUP_WEBSOCKET_CLOSE_NORMAL, NULL);
}

static void on_message(Connection *self, SoupWebsocketDataType type, GBytes *message) {
  self->at_message = dama_meter_get_count(self->meter);
  limit_bytes(self);
  const bool is_text = type == SOUP_WEBSOCKET_DATA_TEXT && g_bytes_get_size(message) > 0;
  dama_table_hear(self->server->table, &self->peer, is_text ? g_bytes_get_data(message, NULL) : "",
                  is_text ? g_bytes_get_size(message) : 0);
}

/* NULL if it has been cut meanwhile. */
static Connection *connection_of(DamaServer *self, SoupServerMessage *message) {
  for (guint i = 0; i < self->connections->len; i++) {
    Connection *each = self->connections->pdata[i];
    if (each->remote == soup_server_message_get_remote_address(message))
      return each;
  }
  return NULL;
}

static void on_websocket(SoupServer *soup, SoupServerMessage *message, const char *path,
                         SoupWebsocketConnection *websocket, void *server) {
  Connection *self = connection_of(server, message);
  if (!self)
    return;
  forget_lent(self);
  self->websocket = g_object_ref(websocket);
  self->allowed = byte_limits[self->peer.role].burst;
  limit_bytes(self);
  /* The meter is the limit, so a message that is merely too long can be told so. */
  soup_websocket_connection_set_max_incoming_payload_size(websocket, self->allowed);
  soup_websocket_connection_set_keepalive_interval(websocket, DAMA_PING_SECONDS);
  g_signal_connect_swapped(websocket, "message", G_CALLBACK(on_message), self);
  g_signal_connect_swapped(websocket, "closed", G_CALLBACK(cut), self);
  dama_table_arrive(self->server->table, &self->peer);
}

/* The request */

static void on_request(SoupServer *soup, SoupServerMessage *message, const char *path,
                       GHashTable *query, void *data) {
  static const char *const fixed[][2] = {
      {"Cache-Control", "no-store"},
      {"Connection", "close"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Referrer-Policy", "no-referrer"},
      {"X-Content-Type-Options", "nosniff"},
      {"X-Robots-Tag", "noindex"},
  };
  DamaServer *self = data;
  SoupMessageHeaders *request = soup_server_message_get_request_headers(message);
  SoupMessageHeaders *response = soup_server_message_get_response_headers(message);
  if (soup_message_headers_header_contains(request, "Upgrade", "websocket"))
    return;
  if (!self->page)
    self->page = dama_page_new();
  /* Or libsoup would serve parts, as many as were asked for. */
  soup_message_headers_remove(request, "Range");
  for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
    soup_message_headers_replace(response, fixed[i][0], fixed[i][1]);
  soup_message_headers_replace(response, "Content-Security-Policy", dama_page_policy(self->page));
  soup_message_headers_replace(response, "Content-Type", "text/html; charset=utf-8");
  g_autoptr(GBytes) html =
      dama_page_html(self->page, soup_message_headers_get_list(request, "Accept-Language"));
  soup_message_body_append_bytes(soup_server_message_get_response_body(message), html);
  soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
}

static gboolean on_readable(GSocket *socket, GIOCondition condition, void *data);

/* To close with bytes unread would reset the connection, and the answer might be lost. */
static void see_off(Connection *self) {
  g_socket_shutdown(self->socket, FALSE, TRUE, NULL);
  self->source = watch(self->socket, G_IO_IN, G_PRIORITY_DEFAULT_IDLE, on_readable, self);
}

static void on_answered(void *data, GObject *lent) {
  Connection *self = data;
  self->lent = NULL;
  see_off(self);
}

static void let_in(Connection *self, DamaRole role, GBytes *request) {
  make_room(self->server, callers_of(role));
  enter(self, callers_of(role));
  self->peer =
      (DamaPeer){.role = role, .send = send_message, .outdate = outdate, .hang_up = hang_up};
  GIOStream *stream = G_IO_STREAM(self->stream);
  self->meter = dama_meter_new(g_io_stream_get_input_stream(stream), request);
  g_autoptr(GIOStream) lent =
      g_simple_io_stream_new(G_INPUT_STREAM(self->meter), g_io_stream_get_output_stream(stream));
  /* The socket stays open for as long as libsoup may look at it. */
  g_object_set_data_full(G_OBJECT(lent), "stream", g_object_ref(stream), g_object_unref);
  self->lent = lent;
  g_object_weak_ref(G_OBJECT(lent), on_answered, self);
  g_autoptr(GSocketAddress) local = g_inet_socket_address_new_from_string("0.0.0.0", 0);
  soup_server_accept_iostream(self->server->soup, lent, local, self->remote, NULL);
}

static void judge(Connection *self) {
  DamaAdmission admission;
  if (!dama_door_judge(self->server->tokens, (const char *)self->request->data, self->request->len,
                       &admission))
    return;
  unwatch(&self->source);
  g_autoptr(GByteArray) request = g_steal_pointer(&self->request);
  if (admission.refusal) {
    g_socket_send(self->socket, admission.refusal, strlen(admission.refusal), NULL, NULL);
    see_off(self);
  } else {
    g_autoptr(GBytes) head = g_bytes_new(request->data, admission.length);
    let_in(self, admission.role, head);
  }
}

static gboolean on_readable(GSocket *socket, GIOCondition condition, void *data) {
  Connection *self = data;
  char bytes[4096];
  g_autoptr(GError) error = NULL;
  const gssize length = g_socket_receive(socket, bytes, sizeof bytes, NULL, &error);
  if (length > 0 && self->request) {
    g_byte_array_append(self->request, (const guint8 *)bytes, (guint)length);
    judge(self);
  } else if (length <= 0 && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
    cut(self);
  }
  return G_SOURCE_CONTINUE;
}

static gboolean on_arrival(GSocket *listener, GIOCondition condition, void *data) {
  DamaServer *self = data;
  g_autoptr(GSocket) socket = g_socket_accept(listener, NULL, NULL);
  GSocketAddress *remote = socket ? g_socket_get_remote_address(socket, NULL) : NULL;
  if (!remote)
    return G_SOURCE_CONTINUE;
  g_socket_set_blocking(socket, FALSE);
  g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  g_socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES, NULL);
  make_room(self, ROOM_STRANGERS);
  if (self->connections->len == 0)
    dama_alarm_set(self->sweeper, now(self) + SWEEP_MS);

  Connection *connection = g_new(Connection, 1);
  *connection = (Connection){
      .server = self,
      .stream = g_socket_connection_factory_create_connection(socket),
      .socket = socket,
      .remote = remote,
      .source = watch(socket, G_IO_IN, G_PRIORITY_DEFAULT_IDLE, on_readable, connection),
      .request = g_byte_array_new(),
  };
  enter(connection, ROOM_STRANGERS);
  g_ptr_array_add(self->connections, connection);
  return G_SOURCE_CONTINUE;
}

/* `*port` gets the one that was given out. */
static GSocket *listen_on(uint16_t *port, GError **error) {
  g_autoptr(GSocket) socket =
      g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
  if (!socket)
    return NULL;
  g_socket_set_blocking(socket, FALSE);
  g_socket_set_listen_backlog(socket, BACKLOG);
  g_autoptr(GSocketAddress) wanted = g_inet_socket_address_new_from_string("0.0.0.0", *port);
  if (!g_socket_bind(socket, wanted, TRUE, error) || !g_socket_listen(socket, error))
    return NULL;
  g_autoptr(GSocketAddress) given = g_socket_get_local_address(socket, error);
  if (!given)
    return NULL;
  *port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(given));
  return g_steal_pointer(&socket);
}

DamaServer *dama_server_new(DamaEnvironment *environment, DamaTable *table,
                            const DamaSecret tokens[DAMA_ROLES], uint16_t port, GError **error) {
  GSocket *listener = listen_on(&port, error);
  if (!listener)
    return NULL;
  DamaServer *self = g_new(DamaServer, 1);
  *self = (DamaServer){
      .environment = g_object_ref(environment),
      .table = g_object_ref(table),
      .tokens = tokens,
      .listener = listener,
      .arrivals = watch(listener, G_IO_IN, G_PRIORITY_DEFAULT_IDLE, on_arrival, self),
      .port = port,
      .soup = soup_server_new(NULL, NULL),
      .connections = g_ptr_array_new(),
      .sweeper = dama_environment_new_alarm(environment, sweep, self),
  };
  /* A few compressed bytes could stand for a great many. */
  soup_server_remove_websocket_extension(self->soup, SOUP_TYPE_WEBSOCKET_EXTENSION_DEFLATE);
  soup_server_add_handler(self->soup, NULL, on_request, self, NULL);
  soup_server_add_websocket_handler(self->soup, NULL, NULL, NULL, on_websocket, self, NULL);
  return self;
}

void dama_server_free(DamaServer *self) {
  unwatch(&self->arrivals);
  g_object_unref(self->listener);
  while (self->connections->len > 0)
    cut(self->connections->pdata[0]);
  soup_server_disconnect(self->soup);
  g_object_unref(self->soup);
  g_clear_pointer(&self->page, dama_page_free);
  dama_alarm_free(self->sweeper);
  g_ptr_array_unref(self->connections);
  g_object_unref(self->table);
  g_object_unref(self->environment);
  g_free(self);
}

uint16_t dama_server_get_port(const DamaServer *self) {
  return self->port;
}
