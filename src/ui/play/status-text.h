/* Where the game stands, in two short lines. */
#pragma once

#include "session/board/desk.h"

/* Translated, and not to be freed. */
typedef struct {
  const char *title;
  const char *detail;
} DamaStatusText;

DamaStatusText dama_status_text(DamaDesk *desk);
