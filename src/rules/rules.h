/* libdama-rules: the rules of Turkish draughts. Installed as <dama/rules.h>; link with
 * `pkg-config --libs dama-rules`. It needs only libc, keeps no state and is safe in any thread. */
#pragma once

#include "fen.h"
#include "move.h"
#include "notation.h"
#include "outcome.h"
#include "position.h"
#include "route.h"
