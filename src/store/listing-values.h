/* What a list of games asks for, and what it shows. These need no store. */
#pragma once

#include "record/details.h"

typedef enum {
  DAMA_OUTCOME_FILTER_ANY,
  DAMA_OUTCOME_FILTER_WON, /* by the player, against the computer or a friend */
  DAMA_OUTCOME_FILTER_LOST,
  DAMA_OUTCOME_FILTER_DRAWN,
  DAMA_OUTCOME_FILTER_WHITE_WON,
  DAMA_OUTCOME_FILTER_BLACK_WON,
  DAMA_OUTCOME_FILTER_UNFINISHED,
} DamaOutcomeFilter;

typedef enum {
  DAMA_OPPONENT_ANY,
  DAMA_OPPONENT_COMPUTER, /* at `level`, or at any if that is 0 */
  DAMA_OPPONENT_PERSON,   /* two players here, a friend, or an imported game */
  DAMA_OPPONENT_NAMED,    /* `name` plays; colour, "won" and "lost" are then of the other side */
} DamaOpponentFilter;

typedef enum { DAMA_COLOR_ANY, DAMA_COLOR_WHITE, DAMA_COLOR_BLACK } DamaColorFilter;

typedef enum {
  DAMA_ORDER_ADDED, /* the latest first */
  DAMA_ORDER_NEWEST,
  DAMA_ORDER_OLDEST,
  DAMA_ORDER_LONGEST,
  DAMA_ORDER_SHORTEST,
} DamaOrder;

/* All zeros is every game. */
typedef struct {
  char *search;
  DamaOutcomeFilter outcome;
  DamaOpponentFilter opponent;
  uint32_t level;
  char *name;
  DamaColorFilter color;
  bool starred;
  DamaOrder order;
  int64_t profile; /* who "the player" is; 0 is the first */
  int64_t collection;
  char *players[2]; /* names that must play, on either side */
} DamaFilter;

/* The copy owns its texts until it is cleared. */
DamaFilter dama_filter_copy(const DamaFilter *self);
void dama_filter_clear(DamaFilter *self);

/* Whether it leaves games out, apart from its search, collection and players. */
bool dama_filter_narrows(const DamaFilter *self);

/* What a list shows of a game. */
typedef struct {
  int64_t id;
  bool damaged;     /* then only the players are known */
  char *players[2]; /* as shown, never NULL */
  char *names[2];   /* the tags; these and the next three may be NULL */
  char *event;
  char *notes;
  char *date;
  DamaResult result;
  DamaDetails details;
  uint32_t plies;
  DamaPosition last;
  double accuracy; /* of the own side, in a reviewed game that has one; else below 0 */
} DamaSummary;

void dama_summary_free(DamaSummary *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaFilter, dama_filter_clear)
