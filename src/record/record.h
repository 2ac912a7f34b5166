/* A game as it is kept: tags, a start position and a tree of moves. */
#pragma once

#include "rules/rules.h"

#include <glib.h>

typedef enum {
  DAMA_RESULT_NONE,
  DAMA_RESULT_WHITE,
  DAMA_RESULT_BLACK,
  DAMA_RESULT_DRAW
} DamaResult;

static inline DamaResult dama_loss_of(DamaSide side) {
  return side == DAMA_WHITE ? DAMA_RESULT_BLACK : DAMA_RESULT_WHITE;
}

typedef enum {
  DAMA_SHAPE_GREEN,
  DAMA_SHAPE_RED,
  DAMA_SHAPE_BLUE,
  DAMA_SHAPE_YELLOW
} DamaShapeColor;

/* An arrow drawn on the board, or a circle where both squares are the same. */
typedef struct {
  DamaSquare from;
  DamaSquare to;
  DamaShapeColor color;
} DamaShape;

/* The six NAGs that judge a move. All others describe the position. */
typedef enum {
  DAMA_MARK_NONE,
  DAMA_MARK_GOOD,        /* ! */
  DAMA_MARK_MISTAKE,     /* ? */
  DAMA_MARK_BRILLIANT,   /* !! */
  DAMA_MARK_BLUNDER,     /* ?? */
  DAMA_MARK_INTERESTING, /* !? */
  DAMA_MARK_DUBIOUS,     /* ?! */
} DamaMoveMark;

enum { DAMA_MAX_NAGS = 8, DAMA_NO_CLOCK = -1 };

/* A position in the tree, with the move that led to it. Read the fields freely; change the links
 * only through the functions below. */
typedef struct DamaNode DamaNode;
struct DamaNode {
  DamaNode *parent;  /* NULL at the root, which has no move */
  DamaNode *next;    /* the main continuation */
  DamaNode *sibling; /* the next alternative to this move */
  DamaPosition position;
  DamaMove move;
  uint32_t ply;                 /* moves from the root */
  uint32_t number;              /* of the move, as written: a game need not begin with 1 */
  int64_t clock_ms;             /* left to the mover afterwards, or DAMA_NO_CLOCK */
  uint16_t nags[DAMA_MAX_NAGS]; /* 0 ends them */
  char *comment;                /* after the move, or before the game at the root; or NULL */
  char *preface;                /* before the first move of a variation, or NULL */
  char *afterword;              /* after the variation that this move begins, or NULL */
  GArray *shapes;               /* of DamaShape, or NULL */
};

/* Moves that do not follow legally on the main line, as text: see correction.h. */
#define DAMA_TAG_REST "DamaRest"
/* Of a review, and so of one main line. */
#define DAMA_TAG_WHITE_ACCURACY "DamaWhiteAccuracy"
#define DAMA_TAG_BLACK_ACCURACY "DamaBlackAccuracy"

typedef struct DamaRecord DamaRecord;

DamaRecord *dama_record_new(const DamaPosition *start);
DamaRecord *dama_record_copy(const DamaRecord *self);
void dama_record_free(DamaRecord *self);

DamaNode *dama_record_root(const DamaRecord *self);
/* The end of the main line. */
DamaNode *dama_record_last(const DamaRecord *self);
/* Tells main lines apart, by their positions and rule set. Libraries store it, so it must stay. */
int64_t dama_line_hash(const DamaRecord *record);
/* The main line's node after so many plies, or its last. */
DamaNode *dama_record_node_at(const DamaRecord *self, uint32_t ply);

DamaResult dama_record_result(const DamaRecord *self);
void dama_record_set_result(DamaRecord *self, DamaResult result);

/* NULL if absent. Result, GameType, Rules and FEN are not tags here: they follow from the result
 * and the root. */
const char *dama_record_tag(const DamaRecord *self, const char *name);
/* A NULL `value` removes the tag. */
void dama_record_set_tag(DamaRecord *self, const char *name, const char *value);

typedef struct {
  char *name;
  char *value;
} DamaTag;

/* All tags, in the order in which they are written; valid until one is set. */
const DamaTag *dama_record_tags(const DamaRecord *self, size_t *count);

/* The node after `self` in a walk of the whole tree, parents first; NULL after the last. */
DamaNode *dama_node_walk(const DamaNode *self);

/* Where the main continuations from `self` end. */
DamaNode *dama_node_line_end(const DamaNode *self);

/* The child of `self` that has this legal move; if new, it is added as the last alternative. */
DamaNode *dama_node_play(DamaNode *self, DamaMove move);
/* Adds the move as the last alternative, even if another is the same move. That is how analysis
 * goes on past the end of a game without lengthening it. */
DamaNode *dama_node_branch(DamaNode *self, DamaMove move);
/* The alternative that repeats the move of `self`; if there is none, it is added. */
DamaNode *dama_node_twin(DamaNode *self);
/* Unlinks and frees a node other than the root, with all that follows it. */
void dama_node_delete(DamaNode *self);
bool dama_node_is_main_line(const DamaNode *self);
/* The node itself on the main line; else the one there from which its variation leads. */
const DamaNode *dama_node_branch_point(const DamaNode *self);

/* A detached node knows its parent, but is none of its children. A place counts the alternatives
 * from 0, and one past their number is the last. */
DamaNode *dama_node_new_child(DamaNode *parent, DamaMove move);
uint32_t dama_node_detach(DamaNode *self);
void dama_node_attach(DamaNode *parent, DamaNode *child, uint32_t place);
/* Frees a root or a detached node, with all that follows it. */
void dama_node_free_tree(DamaNode *top);

/* What `side` had left after its last move up to this node; `fallback` if none tells. */
int64_t dama_node_clock(const DamaNode *self, DamaSide side, int64_t fallback);

/* Wherever a move is shown in motion, a step or one jump takes this long. */
enum { DAMA_LEG_MS = 230 };
int64_t dama_move_travel_ms(DamaMove move);

bool dama_nag_is_mark(uint32_t nag);
/* The first of the node's NAGs that is a mark. */
DamaMoveMark dama_node_mark(const DamaNode *self);
/* Replaces its marks, and keeps its other NAGs. */
void dama_node_set_mark(DamaNode *self, DamaMoveMark mark);

/* NULL or an empty text removes it. For what a person types, see dama_node_set_remark(). */
void dama_node_set_comment(DamaNode *self, const char *comment);
/* Adds the shape; removes it if it is there; recolours one on the same squares. */
void dama_node_toggle_shape(DamaNode *self, DamaShape shape);

/* A new array of DamaPosition, from the root to this node. */
GArray *dama_node_history(const DamaNode *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaRecord, dama_record_free)
