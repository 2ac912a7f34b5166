/* A game tree laid out as the rows of the move list: the main line in pairs, broken by comments and
 * by variations, which are indented by their depth. A row holds all that it shows, and its nodes
 * are only compared or handed back. */
#pragma once

#include "session/board/desk.h"
#include "ui/play/move-marks.h"

typedef enum {
  DAMA_ROW_PAIR,
  DAMA_ROW_COMMENT,
  DAMA_ROW_VARIATION,
  DAMA_ROW_TRIAL,
} DamaRowKind;

typedef struct {
  const DamaNode *node; /* NULL where the cell is empty */
  char text[DAMA_MOVE_TEXT_SIZE];
  DamaMark mark;
  char signs[DAMA_SIGNS_SIZE]; /* what it says of the position, such as "± +0.35" */
  const char *signs_meaning;   /* translated, or NULL */
  bool long_capture;
} DamaMoveCell;

typedef enum { DAMA_SPAN_NUMBER, DAMA_SPAN_MOVE, DAMA_SPAN_REMARK } DamaSpanKind;

/* Bytes of a row's text. */
typedef struct {
  const DamaNode *node; /* of a move */
  uint32_t start;
  uint32_t end;
  DamaSpanKind kind;
} DamaSpan;

typedef struct {
  DamaRowKind kind;
  /* A pair */
  uint32_t number;
  DamaMoveCell cells[2];
  /* Any other */
  GString *text;
  GArray *spans; /* of DamaSpan */
  uint32_t depth;
} DamaMoveRow;

/* A new array of DamaMoveRow, each counted by reference. */
GPtrArray *dama_move_rows_new(DamaDesk *desk);
DamaMoveRow *dama_move_row_ref(DamaMoveRow *row);
void dama_move_row_unref(DamaMoveRow *row);

/* Whether both look the same and stand for the same nodes. */
bool dama_move_row_equal(const DamaMoveRow *a, const DamaMoveRow *b);
bool dama_move_row_has(const DamaMoveRow *row, const DamaNode *node);
