/* A host on a scripted session, and clients that reach it over loopback. A client writes its own
 * requests and frames, so that it can also write bad ones. Every wait runs the main loop. */
#pragma once

#include "net/host.h"
#include "net/message.h"
#include "session/fixture.h"

/* Keys to the seat. */
#define KEY "0123456789abcdef0123456789abcdef"
#define OTHER_KEY "fedcba9876543210fedcba9876543210"

enum { FRAME_MORE = 0x00, FRAME_TEXT = 0x81, FRAME_BINARY = 0x82, FRAME_PING = 0x89 };

typedef struct {
  GSocket *socket;
  GString *unread;
  bool ended;        /* by the host */
  JsonObject *last;  /* message */
  JsonObject *state; /* the latest */
} Client;

/* A table at which the host plays Black. `fen` may be NULL. */
DamaHost *hosting_open(Fixture *f, DamaSetup setup, const char *fen);
/* Ends the program as if it were killed, with all on the disk, and starts it again. */
void hosting_kill(Fixture *f, DamaHost **host);
DamaHost *hosting_start(Fixture *f);
const char *hosting_token(DamaHost *host, DamaRole role);
DamaReferee *hosting_referee(Fixture *f);

/* `from` is an address on loopback, or NULL. */
Client *client_connect(DamaHost *host, const char *from);
void client_free(Client *self);
/* Stops early if the host has cut the connection. */
void client_write(Client *self, const void *bytes, size_t length);
/* Takes in what has come, without waiting. Returns whether the host has ended the connection. */
bool client_has_ended(Client *self);
/* All that the host answers to a request, as a new string. */
char *client_request(DamaHost *host, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A WebSocket that has been welcomed. */
Client *client_open(DamaHost *host, DamaRole role);
/* And has its first state: a guest's says hello with KEY. */
Client *client_join(DamaHost *host, DamaRole role);

void client_frame(Client *self, uint8_t first, const void *payload, size_t length);
/* Single quotes stand for double ones, and $ for the `at` of the latest state. */
void client_say(Client *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Waits for a message, and lends it; NULL once the connection is closed. */
JsonObject *client_next(Client *self);
/* The next message but for states must have this type, or be an error with this code. */
JsonObject *client_expect(Client *self, const char *word);
/* Waits until all that was said has been dealt with. Nothing but states may come meanwhile. */
void client_sync(Client *self);
void client_await_close(Client *self);
/* A member of the latest state, such as "clocks.white", as JSON with single quotes. */
const char *client_sees(const Client *self, const char *path);

#define assert_sees(client, path, json) g_assert_cmpstr(client_sees(client, path), ==, json)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Client, client_free)
