/* A player at this screen. The board speaks for them to the referee; by itself the object only
 * plays a sole forced capture, if the options ask for that, and lets an opponent at the same screen
 * take moves back. */
#pragma once

#include "session/environment.h"
#include "session/game/player.h"

#define DAMA_TYPE_PERSON (dama_person_get_type())
G_DECLARE_FINAL_TYPE(DamaPerson, dama_person, DAMA, PERSON, GObject)

DamaPlayer *dama_person_new(DamaEnvironment *environment);
/* One whose opponent is far away, and so has to be asked about a take-back. */
DamaPlayer *dama_person_new_apart(DamaEnvironment *environment);
