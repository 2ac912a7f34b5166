/* Hosts a game for a friend: the table, the links to it, and the port behind them. Nothing listens
 * until a table is open. A table that was open when the program last ran is taken up again by
 * itself, shortly after dama_host_new(). Releasing the host stops the port and keeps the table; do
 * so before the session is closed.
 *
 * When another game takes Play, a game that the friend has joined and that is unfinished rests, and
 * goes on when it is back there. Any other table closes, as does one whose game the library no
 * longer has.
 *
 * Properties:
 *   "open"      a table is open
 *   "blocked"   its port is taken, so its links lead nowhere. The port is tried again every few
 *               seconds, and renewing a link moves the table to another
 *   "resting"   its game is not on Play
 *   "joined"    somebody holds the guest's seat
 *   "present"   and is connected now
 *   "watchers"  how many are
 * Signals:
 *   "links-changed" ()
 *   "failed" (char *text)  the table could not be kept for the next start; translated plain text */
#pragma once

#include "net/role.h"
#include "session/session.h"

#define DAMA_TYPE_HOST (dama_host_get_type())
G_DECLARE_FINAL_TYPE(DamaHost, dama_host, DAMA, HOST, GObject)

/* Make it right after the session. The table is kept at `path`, or if that is NULL, in the user's
 * state folder. */
DamaHost *dama_host_new(DamaEnvironment *environment, DamaLibrary *library, DamaSession *session,
                        const char *path);

/* Closes any open table, and opens one for a new game of DAMA_MODE_FRIEND on Play. With a NULL
 * `setup` it is for the unfinished game of that mode which is there already. */
bool dama_host_open(DamaHost *self, const DamaSetup *setup, GError **error);
/* Tells the guest and the watchers, and forgets the links. The game stays in the library. */
void dama_host_close(DamaHost *self);
/* Opens the game of a resting table, as dama_session_open() does. */
void dama_host_show_game(DamaHost *self);

/* The link of an open table, for one of dama_addresses_list(). */
char *dama_host_dup_link(DamaHost *self, DamaRole role, const char *address);
/* Withdraws a link and makes another. For the guest's, that frees the seat. */
bool dama_host_renew_link(DamaHost *self, DamaRole role, GError **error);

bool dama_host_is_open(DamaHost *self);
bool dama_host_is_blocked(DamaHost *self);
bool dama_host_is_resting(DamaHost *self);
bool dama_host_is_joined(DamaHost *self);
bool dama_host_is_present(DamaHost *self);
uint32_t dama_host_count_watchers(DamaHost *self);
uint16_t dama_host_get_port(DamaHost *self);

/* Blocks until the kept table is read and written, for tests. */
void dama_host_flush(DamaHost *self);
