/* A seat at a friend's table, with the host as the far player. It calls until it is stopped or
 * fails, tells the host what the guest does, and has the referee follow whatever passes the audit.
 *
 * Signals:
 *   "arrived" ()               the table has a game that the visit does not sit at: the first that
 *                              it hears of, or an agreed rematch
 *   "delayed" ()               the guest has moved while the host is away
 *   "failed" (const GError *)  it has stopped. While it sits, it outlasts a lost network */
#pragma once

#include "net/visit-seats.h"
#include "session/session.h"

#define DAMA_TYPE_VISIT (dama_visit_get_type())
G_DECLARE_FINAL_TYPE(DamaVisit, dama_visit, DAMA, VISIT, GObject)

/* `seats` and `seat` are lent until it is stopped. `link` may name another address than the seat's.
 */
DamaVisit *dama_visit_new(DamaEnvironment *environment, DamaSeats *seats, DamaSeat *seat,
                          const char *link, const char *name);
/* Takes the far side of the game on Play, which is the seat's. */
void dama_visit_sit(DamaVisit *self, DamaSession *session);
void dama_visit_stop(DamaVisit *self);

DamaSeat *dama_visit_get_seat(DamaVisit *self);
/* From "arrived" until it sits, the latest state of that game; otherwise NULL. */
const DamaToldState *dama_visit_get_arrival(DamaVisit *self);
/* Whether the host has ever been reached. */
bool dama_visit_has_arrived(DamaVisit *self);
