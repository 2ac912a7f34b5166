/* Changes to a game's main line. The later moves stay as far as they are legal. From the first that
 * is not, they are the game's rest: text that is tried again after each change. */
#pragma once

#include "record/history.h"

typedef enum {
  /* These three are about the move that follows the node, in the tree or else in the rest. */
  DAMA_CORRECT_REPLACE,
  DAMA_CORRECT_INSERT,
  DAMA_CORRECT_REMOVE,
  /* These three are at the end of the main line. */
  DAMA_CORRECT_ENTER,   /* adds `text` to a game with no rest, and fills in forced captures */
  DAMA_CORRECT_DRAFT,   /* makes `text` the rest, unread; drafts in a row are one step */
  DAMA_CORRECT_READ_ON, /* makes `text` the rest, and reads it */
  /* At the root. */
  DAMA_CORRECT_RULES,
} DamaCorrectionKind;

typedef struct {
  DamaCorrectionKind kind;
  DamaMove move; /* legal at the node */
  const char *text;
  DamaRules rules;
} DamaCorrection;

/* Makes the change after `node`, which is on the main line, as one step of `history`. */
void dama_record_correct(DamaRecord *self, DamaHistory *history, DamaNode *node,
                         const DamaCorrection *correction);

/* Whether the node's move was the only legal one, and a capture. */
bool dama_node_is_forced_capture(const DamaNode *self);

/* NULL if there is none. */
const char *dama_record_rest(const DamaRecord *self);

/* Whether a move that is played at the end of the main line is meant to replace the first of the
 * rest, or to go before it: whichever lets more be read, and in doubt that which loses nothing. */
DamaCorrectionKind dama_rest_guess(const DamaRecord *self, DamaMove move);

/* Why a text is not read on. */
typedef struct {
  char *cause;  /* translated; NULL if it can be */
  char *word;   /* its first move, as it is written; NULL if it has none */
  size_t start; /* of `word` in the text, in bytes */
  bool missing; /* `word` only marks a gap */
} DamaObstacle;

DamaObstacle dama_obstacle_find(const DamaNode *node, const char *text);
void dama_obstacle_clear(DamaObstacle *self);

/* A new string: the move after `node`, in the tree or else in the rest. NULL if it is missing. */
char *dama_record_move_after(const DamaRecord *self, const DamaNode *node);

/* For typed text. */

/* Whether it is no more than move numbers and blanks. */
bool dama_typed_is_blank(const char *text);
/* How many bytes of it can be entered at `node`. */
size_t dama_typed_reach(const DamaNode *node, const char *text);
/* The legal moves at `node` that its first move can mean. Initialises `matches`, and returns the
 * end of that move; NULL if it begins with no move. */
const char *dama_typed_move(const DamaNode *node, const char *text, DamaMoveList *matches);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaObstacle, dama_obstacle_clear)
