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

/* One for each sentence, so that a friend's page can say it in another language. */
typedef enum {
  DAMA_REASON_NO_PIECE,
  DAMA_REASON_NOT_YOUR_TURN,
  DAMA_REASON_PIECE_BLOCKED,
  DAMA_REASON_MUST_CAPTURE,
  DAMA_REASON_MUST_CAPTURE_MORE,
  DAMA_REASON_NO_TURNING_BACK,
  DAMA_REASON_JUMP_BEHIND,
  DAMA_REASON_AMBIGUOUS,
  DAMA_REASON_BACKWARD,
  DAMA_REASON_DIAGONAL,
  DAMA_REASON_IN_THE_WAY,
  DAMA_REASON_ONE_SQUARE,
} DamaReason;

/* Why the piece on `square`, which is not pickable, cannot be moved. */
DamaReason dama_reason_against_piece(const DamaMoveEntry *entry, DamaSquare square);
/* Why the picked piece cannot go to `square`, or stop there. */
DamaReason dama_reason_against_target(const DamaMoveEntry *entry, DamaSquare square);

/* The same two in words. Free `*message`. */
DamaRefusalKind dama_explain_piece(const DamaMoveEntry *entry, DamaSquare square, char **message);
DamaRefusalKind dama_explain_target(const DamaMoveEntry *entry, DamaSquare square, char **message);
/* Why text that dama_move_parse() matches with no single move is refused. Free `*message`.
 * `entry` is left where the text went wrong. */
DamaRefusalKind dama_explain_text(DamaMoveEntry *entry, const char *text, char **message);

/* The id of the lesson that teaches the rule, or NULL. */
const char *dama_refusal_lesson(DamaRefusalKind kind);
