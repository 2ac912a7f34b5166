/* What a button or a key can ask of a desk: when each is possible, which part carries it out, and
 * for which side it speaks. */
#pragma once

#include "session/board/desk.h"

typedef enum {
  /* The live game */
  DAMA_COMMAND_HINT,
  DAMA_COMMAND_PAUSE, /* or resume */
  DAMA_COMMAND_RESIGN,
  DAMA_COMMAND_OFFER_DRAW,
  DAMA_COMMAND_ACCEPT_DRAW,   /* or whatever else a friend has offered */
  DAMA_COMMAND_DECLINE_DRAW,  /* likewise */
  DAMA_COMMAND_OFFER_REMATCH, /* to a friend; it accepts theirs */
  DAMA_COMMAND_PLAY_ON,       /* in spite of the coach's warning */
  /* Moves while the referee takes them back; else edits */
  DAMA_COMMAND_UNDO,
  DAMA_COMMAND_REDO,
  /* Looking around */
  DAMA_COMMAND_FIRST,
  DAMA_COMMAND_PREVIOUS,
  DAMA_COMMAND_NEXT,
  DAMA_COMMAND_LAST,
  DAMA_COMMAND_OTHER_VARIATION,
  DAMA_COMMAND_REPLAY, /* or stop replaying */
  DAMA_COMMAND_FLIP,
  /* The line that holds the shown move */
  DAMA_COMMAND_KEEP,
  DAMA_COMMAND_PROMOTE,
  DAMA_COMMAND_DELETE,
  /* The review */
  DAMA_COMMAND_REVIEW,
  DAMA_COMMAND_REVIEW_DEEPER,
  DAMA_COMMAND_CANCEL_REVIEW,
  DAMA_COMMAND_PREVIOUS_MOMENT,
  DAMA_COMMAND_NEXT_MOMENT,
  DAMA_COMMAND_SHOW_SEQUEL, /* of the explained move: its refutation, or its combination */
  DAMA_COMMAND_SHOW_BETTER,
  /* The guided review */
  DAMA_COMMAND_PREVIOUS_STEP,
  DAMA_COMMAND_NEXT_STEP,
  DAMA_COMMAND_CLOSE_REVIEW,
  /* Trying one's mistakes again */
  DAMA_COMMAND_RETRY,
  DAMA_COMMAND_RETRY_HINT,
  DAMA_COMMAND_REVEAL,
  DAMA_COMMAND_NEXT_RETRY,
  DAMA_COMMAND_STOP_RETRY,
  /* The main line of a game that was played elsewhere */
  DAMA_COMMAND_ENTER_MOVES,
  DAMA_COMMAND_STOP_WRITING,
  DAMA_COMMAND_CORRECT, /* the shown move */
  DAMA_COMMAND_INSERT,  /* before it */
  DAMA_COMMAND_REMOVE,
  DAMA_COMMANDS,
} DamaDeskCommand;

/* The name of its action, such as "offer-draw". */
const char *dama_desk_command_name(DamaDeskCommand command);

bool dama_desk_can(DamaDesk *desk, DamaDeskCommand command);
/* Does nothing unless it is possible. */
void dama_desk_do(DamaDesk *desk, DamaDeskCommand command);

/* The same for resigning or offering a draw in the name of one side. Otherwise those two speak for
 * the side to move where two people share the board. */
bool dama_desk_can_say(DamaDesk *desk, DamaSide side, DamaDeskCommand command);
void dama_desk_say(DamaDesk *desk, DamaSide side, DamaDeskCommand command);
