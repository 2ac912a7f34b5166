/* The friend, as the hosting Dama's referee sees them. Nothing is sent when they are asked: every
 * state tells whose turn it is and what is on offer. The table speaks for them. */
#pragma once

#include "session/game/player.h"

#define DAMA_TYPE_GUEST (dama_guest_get_type())
G_DECLARE_FINAL_TYPE(DamaGuest, dama_guest, DAMA, GUEST, GObject)

DamaPlayer *dama_guest_new(void);
void dama_guest_set_presence(DamaGuest *self, DamaPresence presence);
