/* What a review says about one move. */
#pragma once

#include "engine/engine.h"

typedef enum {
  DAMA_JUDGEMENT_PENDING, /* not reviewed yet */
  DAMA_JUDGEMENT_FORCED,  /* the only legal move, which is never judged */
  DAMA_JUDGEMENT_GOOD,
  DAMA_JUDGEMENT_BEST,
  DAMA_JUDGEMENT_ONLY_MOVE,   /* a good find: every other move is much worse */
  DAMA_JUDGEMENT_COMBINATION, /* a good find: it starts a sound combination */
  DAMA_JUDGEMENT_INACCURACY,
  DAMA_JUDGEMENT_MISTAKE,
  DAMA_JUDGEMENT_BLUNDER,
  DAMA_JUDGEMENTS,
} DamaJudgement;

/* Stored in users' libraries: add only at the end. */
typedef enum {
  DAMA_MISTAKE_ALLOWS_COMBINATION,
  DAMA_MISTAKE_MISSES_COMBINATION,
  DAMA_MISTAKE_LOSES_MAN,
  DAMA_MISTAKE_LETS_THROUGH,
  DAMA_MISTAKE_SPOILS_ENDING,
  DAMA_MISTAKE_MISSES_WIN, /* of the game, or of material */
  DAMA_MISTAKE_POSITIONAL,
  DAMA_MISTAKE_REPETITION,
  DAMA_MISTAKE_OPENS_BACK_RANK,
  DAMA_MISTAKE_RUNAWAY, /* a man that cannot be stopped */
  DAMA_MISTAKE_SHUTS_IN,
  DAMA_MISTAKE_BAD_EXCHANGE,
  DAMA_MISTAKE_MISSES_CROWNING,
  DAMA_MISTAKE_CEDES_GROUND,
  DAMA_MISTAKE_ALLOWS_WIN,
  DAMA_MISTAKE_MISSES_EXCHANGE,
  DAMA_MISTAKE_MISSES_ADVANCE,
  DAMA_MISTAKE_KINDS,
} DamaMistakeKind;

/* What one side trades in a run of moves. */
typedef struct {
  uint32_t gives;
  uint32_t takes;
  bool gives_king; /* one that was a king at the start */
  bool takes_king;
  bool crowns; /* and keeps the new king */
} DamaTrade;

/* Both lines start in the position before the move, and are scored for the side that moved.
 * Both have at least one move. */
typedef struct {
  DamaJudgement judgement;
  DamaLine best;   /* the better line */
  DamaLine played; /* the move, and then its refutation */
  /* Of a bad move only. */
  DamaMistakeKind kind;
  DamaTrade trade;   /* the combination allowed or missed, or what the opponent wins */
  DamaSquare square; /* of the piece that the sentence names, if it names one; else a1 */
} DamaVerdict;

/* An inaccuracy, a mistake or a blunder. */
static inline bool dama_judgement_is_bad(DamaJudgement judgement) {
  return judgement >= DAMA_JUDGEMENT_INACCURACY;
}

/* Bad, or a good find: the moves that get a mark, and are a game's key moments. */
static inline bool dama_judgement_is_marked(DamaJudgement judgement) {
  return judgement >= DAMA_JUDGEMENT_ONLY_MOVE;
}

/* For files, JSON and style classes: "blunder", "only-move". */
const char *dama_judgement_id(DamaJudgement judgement);
/* Translated: "Blunder". Empty while pending. */
const char *dama_judgement_name(DamaJudgement judgement);
/* "??", "!" and so on; empty if it is not marked. */
const char *dama_judgement_sign(DamaJudgement judgement);

/* "allows-combination"; and translated, as a heading: "Combinations allowed". */
const char *dama_mistake_kind_id(DamaMistakeKind kind);
const char *dama_mistake_kind_name(DamaMistakeKind kind);
/* A translated sentence: what to practise against it. */
const char *dama_mistake_kind_advice(DamaMistakeKind kind);

/* The points of winning chance, from 0 to 100, that the move gave away. */
double dama_verdict_loss(const DamaVerdict *self, DamaRules rules);

/* The length of a line up to the first pause in its captures, from `plies` on. */
uint32_t dama_line_calm_length(const DamaLine *line, uint32_t plies);

/* The translated plain sentence for a marked move played in `before`; else NULL. */
char *dama_verdict_sentence(const DamaVerdict *self, const DamaPosition *before);
/* The same for a wrong try: it tells what the move leads to, and keeps the better one secret. */
char *dama_verdict_refutation(const DamaVerdict *self, const DamaPosition *before);

/* Which of its two lines shows what the sentence says: the best for what was missed. */
const DamaLine *dama_verdict_proof(const DamaVerdict *self);
