/* Moves as text, apart from any game: what is typed, and the rest that a game keeps until it is
 * legal. Unlike a file's syntax, it goes on after a bad word and knows where each token stands, so
 * that the text can be cut at a move. */
#pragma once

#include "record/pdn/game.h"

/* Stands for a move that the numbers show to be missing. */
#define DAMA_SHEET_GAP "--"

/* Offsets into the text. */
typedef struct {
  uint32_t start; /* of the number before a move, if there is one */
  uint32_t word;
  uint32_t end;
} DamaSheetPlace;

typedef struct {
  const char *text; /* lent */
  DamaPdnGame game;
  GArray *places; /* of DamaSheetPlace, one for each token */
  DamaResult result;
} DamaSheet;

typedef enum {
  DAMA_SHEET_WRITTEN, /* words without a move among them are a comment */
  DAMA_SHEET_TYPED,   /* they are a slip of the hand */
} DamaSheetOrigin;

DamaSheet dama_sheet_scan(const char *text, DamaSheetOrigin origin);
void dama_sheet_clear(DamaSheet *self);

/* Past the last token, the end of the text. */
DamaSheetPlace dama_sheet_place(const DamaSheet *self, guint index);
/* The first move or bad word of the main line from token `index` on, or the count of tokens. */
guint dama_sheet_find_move(const DamaSheet *self, guint index);

/* A new text, with a gap for each move that the numbers skip. If `node` is given, the first
 * number must fit there too. */
char *dama_sheet_mark_gaps(const char *text, const DamaNode *node);

/* What is not legal in a variation waits in a comment, between "⟦" and "⟧". The first appends it to
 * a comment's text; the second gives PDN in which all such moves are in their places again. */
void dama_sheet_fold(GString *comment, const char *start, const char *end);
char *dama_sheet_unfold(const char *pdn);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaSheet, dama_sheet_clear)
