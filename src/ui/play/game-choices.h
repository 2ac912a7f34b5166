/* The choices for a new game, as the form shows them and the settings remember them. */
#pragma once

#include "ui/services.h"

/* The settings' enum of the same nicks has these values. */
typedef enum { DAMA_CHOSEN_WHITE, DAMA_CHOSEN_BLACK, DAMA_CHOSEN_RANDOM } DamaChosenSide;

/* Likewise. The steps are the named strengths below level 1. */
typedef enum {
  DAMA_OPPONENT_LEVEL,
  DAMA_OPPONENT_MATCHED,
  DAMA_OPPONENT_FIRST_STEP,
} DamaOpponent;

typedef char DamaTypedName[4 * DAMA_MAX_NAME_LENGTH + 1];

/* They speak of a first and a second player: oneself and the opponent, or else White and Black. */
typedef struct {
  DamaMode mode;
  DamaChosenSide side;
  DamaOpponent opponent;
  uint32_t levels[2]; /* the first is also the opponent's */
  int32_t matched_elo;
  bool practice;
  DamaTypedName names[2]; /* of two players */
  bool federation;        /* overrides all that follows */
  int32_t handicap;       /* men that the first player (above 0) or the second gives */
  DamaRules rules;
  bool touch_move;
  int32_t clock_seconds;
  int32_t increment_seconds;
} DamaGameChoices;

DamaGameChoices dama_game_choices_load(GSettings *settings);
void dama_game_choices_save(const DamaGameChoices *self, GSettings *settings);

/* The result points into the choices, and seats no profile. A random side is drawn anew on each
 * call. */
DamaSetup dama_game_choices_setup(const DamaGameChoices *self);

/* The same with the profiles seated. `start` is NULL for the usual position; any other is given the
 * chosen rules, and the result points to it. */
DamaSetup dama_game_choices_seat(const DamaGameChoices *self, const DamaServices *services,
                                 DamaPosition *start);

/* Starts that game on Play. */
void dama_game_choices_start(const DamaGameChoices *self, const DamaServices *services,
                             DamaPosition *start);

/* Chooses the step or level above the opponent of that game, and returns whether there is one. A
 * matched opponent needs none. */
bool dama_game_choices_step_up(DamaGameChoices *self, const DamaDetails *played);

/* Like dama_setup_rematch(), but an opponent that follows the player's results has moved on. */
DamaSetup dama_game_choices_rematch(const DamaGameChoices *self, const DamaRecord *record);

/* Soon sets the strength of the matched opponent to suit the results in the library. */
void dama_game_choices_match_strength(const DamaServices *services);
