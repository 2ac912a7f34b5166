/* A table's port: it lets in those who show a link, hands them the page, carries the table's
 * messages, and keeps every connection within its limits. */
#pragma once

#include "net/table.h"

enum {
  /* Those who have shown no link. A newcomer takes the place of the oldest from the busiest
   * address, so that nobody can keep the guest out. */
  DAMA_MAX_STRANGERS = 64,
  DAMA_STRANGER_MS = 10000,
  /* Likewise for each link, those who fetch the page, have not said hello, or are leaving. */
  DAMA_MAX_CALLERS = 32,
  DAMA_CALLER_MS = 30000,
  /* The guest and the watchers are pinged, and dropped if they neither answer nor read. */
  DAMA_PING_SECONDS = 5,
  DAMA_SILENCE_MS = 20000,
};

typedef struct DamaServer DamaServer;

/* Listens on all IPv4 addresses; on any free port if `port` is 0. `tokens` are borrowed. */
DamaServer *dama_server_new(DamaEnvironment *environment, DamaTable *table,
                            const DamaSecret tokens[DAMA_ROLES], uint16_t port, GError **error);
/* Cuts all connections. */
void dama_server_free(DamaServer *self);

uint16_t dama_server_get_port(const DamaServer *self);
/* Cuts those who came by a link that is now withdrawn, and have not reached the table yet. */
void dama_server_cut_callers(DamaServer *self, DamaRole role);
