/* Why a move is not allowed, in words. The rules have already refused it: nothing here decides. */
#pragma once

#include "session/board/move-entry.h"

typedef enum {
  DAMA_REFUSAL_MUST_CAPTURE,
  DAMA_REFUSAL_MUST_CAPTURE_MORE,
  DAMA_REFUSAL_NO_TURNING_BACK,
  DAMA_REFUSAL_BAD_STEP,
  DAMA_REFUSAL_BLOCKED,
  DAMA_REFUSAL_NO_PIECE,
  DAMA_REFUSAL_NOT_YOUR_TURN,
  DAMA_REFUSAL_TOUCH_MOVE,
  DAMA_REFUSAL_AMBIGUOUS,
  DAMA_REFUSAL_NOT_A_MOVE, /* typed text */
} DamaRefusalKind;

typedef struct {
  DamaRefusalKind kind;
  const char *message; /* translated plain text */
} DamaRefusal;

/* Why the piece on `square`, which is not pickable, cannot be moved. Free `*message`. */
DamaRefusalKind dama_explain_piece(const DamaMoveEntry *entry, DamaSquare square, char **message);
/* Why the picked piece cannot go to `square`, or stop there. Free `*message`. */
DamaRefusalKind dama_explain_target(const DamaMoveEntry *entry, DamaSquare square, char **message);
/* Why text that dama_move_parse() matches with no single move is refused. Free `*message`.
 * `entry` is left where the text went wrong. */
DamaRefusalKind dama_explain_text(DamaMoveEntry *entry, const char *text, char **message);

/* The id of the lesson that teaches the rule, or NULL. */
const char *dama_refusal_lesson(DamaRefusalKind kind);
