/* Where the game stands, in two short lines. */
#pragma once

#include "session/board/desk.h"

/* Translated, and not to be freed. */
typedef struct {
  const char *title;
  const char *detail;
} DamaStatusText;

DamaStatusText dama_status_text(DamaDesk *desk);

/* A decided game as those at the screen feel it. It is a loss only against the computer. */
typedef enum { DAMA_FORTUNE_WIN, DAMA_FORTUNE_LOSS, DAMA_FORTUNE_DRAW } DamaFortune;

DamaFortune dama_fortune_of(DamaDesk *desk);
