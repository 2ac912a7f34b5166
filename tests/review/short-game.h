#pragma once

#include "record/pdn.h"

/* Move 3 gives a man away, move 6 gives two and a king, and the replies are forced. */
#define SHORT_GAME "[Rules \"casual\"] 1. e3-e4 a6-a5 2. e4-e5 e6xe4 3. h3-h4 h6-h5 4. h4xh6xh8 *"

static inline DamaRecord *short_game(void) {
  return dama_pdn_parse(SHORT_GAME, NULL);
}
