/* Where the game stands, in words for the people at the board. All text is translated and plain. */
#pragma once

#include "session/board/desk.h"

typedef struct {
  char *title;
  char *detail;
} DamaStatusText;

/* Two short lines. */
DamaStatusText dama_status_text(DamaDesk *desk);
void dama_status_text_clear(DamaStatusText *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaStatusText, dama_status_text_clear)

/* What is on offer in a game with a friend, by either side, or NULL. */
char *dama_offer_text(DamaDesk *desk);

/* A decided game as those at the screen feel it. It is a loss only against the computer
 * or a friend far away. */
typedef enum { DAMA_FORTUNE_WIN, DAMA_FORTUNE_LOSS, DAMA_FORTUNE_DRAW } DamaFortune;

DamaFortune dama_fortune_of(DamaDesk *desk);

/* "Practice game", "Rated game" and so on for a game against the computer; else NULL. */
const char *dama_standing_text(DamaGame *game);

/* A side's points, with a draw as half of one: "2½". */
char *dama_points_of(DamaScore score, DamaSide side);
/* "Ayşe 2 – 1 Nour", the leader first; and in `spoken`, which may be NULL, "Ayşe 2, Nour 1". */
char *dama_score_line(const DamaRecord *record, DamaScore score, char **spoken);
