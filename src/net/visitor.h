/* Joins the games that friends host. Whenever such a game is on Play, also after a restart, it is
 * connected to its table.
 *
 * Signals, whose errors are DamaVisitErrors:
 *   "joined" ()                 the game that was asked for is on Play
 *   "refused" (const GError *)  it could not be joined
 *   "left" (const GError *)     the game on Play has lost its table, and rests
 *   "delayed" ()                a move waits for the connection
 *   "failed" (char *cause)      the seat could not be kept for the next start */
#pragma once

#include "net/visit-error.h"
#include "session/session.h"

#define DAMA_TYPE_VISITOR (dama_visitor_get_type())
G_DECLARE_FINAL_TYPE(DamaVisitor, dama_visitor, DAMA, VISITOR, GObject)

/* Make it right after the session, and release it before that is closed. The seats are kept at
 * `path`, or if that is NULL, in the user's state folder. */
DamaVisitor *dama_visitor_new(DamaEnvironment *environment, DamaLibrary *library,
                              DamaSession *session, const char *path);

/* `link` comes from dama_link_find(). A game that is stored already goes on, and a new one is that
 * profile's. This cancels an earlier attempt. */
void dama_visitor_join(DamaVisitor *self, const char *link, const char *name, int64_t profile);
void dama_visitor_cancel(DamaVisitor *self);

/* After "left": joins the same table again. With `afresh`, the game as the host has it is stored as
 * a new one, beside the guest's own. */
void dama_visitor_return(DamaVisitor *self, bool afresh);
