/* A hosted game with its seat and its watchers. It speaks the messages of docs/protocol.md, over
 * whatever carries them, and follows the game on Play through rematches, rests and returns.
 *
 * Signals:
 *   "changed" ()    the game, the seat, the epoch, or who is here
 *   "abandoned" ()  the game has left Play, and there is nothing to come back to */
#pragma once

#include "net/scene.h"
#include "net/secret.h"
#include "session/session.h"

enum {
  DAMA_MAX_MESSAGE_BYTES = 4096,
  DAMA_MAX_WATCHERS = 100,
  /* From one connection. A move that is played does not count. */
  DAMA_MESSAGES_PER_SECOND = 10,
  DAMA_MESSAGE_BURST = 40,
  DAMA_MAX_HASTY_MESSAGES = 100, /* beyond that rate, before the connection is ended */
};

/* One connection. Its owner fills in the role and the functions, which must not call the table. */
typedef struct DamaPeer DamaPeer;
struct DamaPeer {
  DamaRole role;
  void (*send)(DamaPeer *self, const char *text);
  /* There is a new state, to be fetched whenever the peer can take it. */
  void (*outdate)(DamaPeer *self);
  /* The table has forgotten the peer. */
  void (*hang_up)(DamaPeer *self);

  /* The table's own. */
  int64_t busy_until_ms;
  uint32_t hasty;
};

#define DAMA_TYPE_TABLE (dama_table_get_type())
G_DECLARE_FINAL_TYPE(DamaTable, dama_table, DAMA, TABLE, GObject)

/* For a game with a friend, which rests unless it is the one on Play. `seat` and `epoch` are those
 * of an earlier table, or else empty and 0. Its peers must have left before it is released. */
DamaTable *dama_table_new(DamaEnvironment *environment, DamaSession *session, DamaGame *game,
                          const DamaSecret *seat, uint32_t epoch);

void dama_table_arrive(DamaTable *self, DamaPeer *peer);
/* Both do nothing for a peer that the table has forgotten. */
void dama_table_hear(DamaTable *self, DamaPeer *peer, const char *text, size_t length);
void dama_table_leave(DamaTable *self, DamaPeer *peer);

/* Lent until the table is next called, or the game changes. */
const char *dama_table_get_state(DamaTable *self, DamaRole role);

/* Tells everyone in that role that their link is closed. For the guest, that frees the seat. */
void dama_table_send_away(DamaTable *self, DamaRole role);
/* Sends everyone away, and lets the game rest. */
void dama_table_close(DamaTable *self);

/* Both are lent. */
const DamaScene *dama_table_get_scene(DamaTable *self);
const DamaSecret *dama_table_get_seat(DamaTable *self);
