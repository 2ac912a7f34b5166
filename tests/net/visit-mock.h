/* A host on loopback that says whatever a test tells it to. JSON is written here with single
 * quotes. */
#pragma once

#include <json-glib/json-glib.h>
#include <libsoup/soup.h>
#include <stdint.h>

#define MOCK_TOKEN "00112233445566778899aabbccddeeff"

typedef struct {
  GSocketService *server;
  GCancellable *running;
  char *link;
  guint status;         /* if set, the answer to every request */
  const char *location; /* sent with that */
  const char *welcome;  /* NULL for a guest's */
  uint32_t requests;
  SoupWebsocketConnection *socket;
  GQueue heard;      /* of JsonObject, without pings */
  JsonObject *state; /* as last changed */
  uint32_t changes;
} Mock;

/* Its game is an untimed one in which the guest has Black. */
void mock_start(Mock *self);
void mock_stop(Mock *self);
void mock_cut(Mock *self);

char *mock_dup_state(const Mock *self);

void mock_say(Mock *self, const char *json);
/* Replaces members of the state, and gives it a new `at`. A member set to "absent" is removed. */
void mock_change(Mock *self, const char *members);
/* The same, and sends it. */
void mock_tell(Mock *self, const char *members);

/* Waits for the next message, which must have these members, and the state's `at` if any. */
void mock_expect(Mock *self, const char *members);
/* Waits for a hello, answers with the state, and returns the new string of its key. */
char *mock_greet(Mock *self);
/* Returns once the guest has dealt with all that was sent, and said nothing more. */
void mock_sync(Mock *self);
