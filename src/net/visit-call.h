/* One WebSocket connection to a host. It follows no redirect and uses no proxy, and it ends when
 * the host falls silent or says too much. Hang up before releasing it.
 *
 * Signals:
 *   "heard" (JsonObject *)
 *   "lost" (const GError *)  a DamaVisitError; nothing follows it. It comes from the main loop */
#pragma once

#include "session/environment.h"

#include <json-glib/json-glib.h>

enum { DAMA_CALL_MAX_MESSAGE_BYTES = 1000 * 1000 };

#define DAMA_TYPE_CALL (dama_call_get_type())
G_DECLARE_FINAL_TYPE(DamaCall, dama_call, DAMA, CALL, GObject)

/* `link` comes from dama_link_find(). */
DamaCall *dama_call_new(DamaEnvironment *environment, const char *link);
/* Once the host has been heard. */
void dama_call_send(DamaCall *self, const char *text);
/* No signal follows. */
void dama_call_hang_up(DamaCall *self);
