/* The coach beside a practice game. It has each of the person's moves judged before the computer
 * replies, keeps the reply back while it warns of a blunder, and praises a combination.
 *
 * Signals:
 *   "changed" ()  it has other advice, or none any more */
#pragma once

#include "session/game/referee.h"
#include "session/review/reviewer.h"

typedef enum { DAMA_ADVICE_NONE, DAMA_ADVICE_WARNING, DAMA_ADVICE_PRAISE } DamaAdviceKind;

typedef struct {
  DamaAdviceKind kind;
  char *sentence;      /* translated plain text */
  DamaMove punishment; /* of a warning: the reply that it fears */
} DamaAdvice;

#define DAMA_TYPE_MENTOR (dama_mentor_get_type())
G_DECLARE_FINAL_TYPE(DamaMentor, dama_mentor, DAMA, MENTOR, GObject)

DamaMentor *dama_mentor_new(DamaReviewer *reviewer, DamaGame *game, DamaReferee *referee);

/* Looks at the move that the person has just played. */
void dama_mentor_watch(DamaMentor *self);
/* The person stands by the move, and the game goes on. */
void dama_mentor_overrule(DamaMentor *self);

/* Lent until "changed". A warning lasts until it is overruled or the move is taken back, and praise
 * until the person's next move. */
const DamaAdvice *dama_mentor_get_advice(DamaMentor *self);
