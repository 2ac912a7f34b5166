#include "ui/play/move-rows.h"

#include "record/annotation.h"

/* Laying out one huge paragraph would stall the window. */
enum { MAX_ROW_MOVES = 40, MAX_COMMENT_CHARS = 2000 };
enum { ISOLATE = 0x2068, END_ISOLATE = 0x2069 };

#define LEFT_TO_RIGHT "\u200e"

typedef struct {
  const DamaReview *review;
  const DamaNode *trial;
  GPtrArray *rows;
} Builder;

static void row_clear(void *data) {
  DamaMoveRow *row = data;
  if (row->text) {
    g_string_free(row->text, TRUE);
    g_array_unref(row->spans);
  }
}

DamaMoveRow *dama_move_row_ref(DamaMoveRow *row) {
  return g_rc_box_acquire(row);
}

void dama_move_row_unref(DamaMoveRow *row) {
  g_rc_box_release_full(row, row_clear);
}

static DamaMoveRow *add_row(Builder *self, DamaRowKind kind, uint32_t depth) {
  DamaMoveRow *row = g_rc_box_new0(DamaMoveRow);
  row->kind = kind;
  row->depth = depth;
  if (kind != DAMA_ROW_PAIR) {
    row->text = g_string_new(kind == DAMA_ROW_COMMENT ? "" : LEFT_TO_RIGHT);
    row->spans = g_array_new(FALSE, FALSE, sizeof(DamaSpan));
  }
  g_ptr_array_add(self->rows, row);
  return row;
}

static void end_span(DamaMoveRow *row, size_t start, DamaSpanKind kind, const DamaNode *node) {
  const DamaSpan span = {node, (uint32_t)start, (uint32_t)row->text->len, kind};
  g_array_append_val(row->spans, span);
}

static void append_remark(GString *text, const char *remark) {
  const char *end = remark;
  for (uint32_t i = 0; i < MAX_COMMENT_CHARS && *end; i++)
    end = g_utf8_next_char(end);
  g_string_append_len(text, remark, end - remark);
  g_string_append(text, *end ? "…" : "");
}

/* Isolated, so that a comment in Arabic does not reorder the moves around it. */
static void append_aside(DamaMoveRow *row, const char *comment) {
  g_autofree char *remark = dama_comment_remark(comment);
  if (!remark)
    return;
  const size_t start = row->text->len;
  g_string_append_unichar(row->text, ISOLATE);
  append_remark(row->text, remark);
  g_string_append_unichar(row->text, END_ISOLATE);
  g_string_append(row->text, "\u2002");
  end_span(row, start, DAMA_SPAN_REMARK, NULL);
}

static void append_move(DamaMoveRow *row, const DamaNode *node, bool first) {
  char move[DAMA_MOVE_TEXT_SIZE];
  char signs[DAMA_SIGNS_SIZE];
  const bool white = node->parent->position.turn == DAMA_WHITE;
  append_aside(row, node->preface);
  size_t start = row->text->len;
  if (white || first) {
    g_string_append_printf(row->text, "%u%s\u00a0", node->number, white ? "." : "…");
    end_span(row, start, DAMA_SPAN_NUMBER, NULL);
  }
  start = row->text->len;
  g_string_append(row->text, dama_move_format(&node->parent->position, node->move, move));
  g_string_append(row->text, dama_mark_of(node, NULL).text);
  dama_signs_of(node, signs);
  if (*signs)
    g_string_append_printf(row->text, "\u00a0%s", signs);
  end_span(row, start, DAMA_SPAN_MOVE, node);
  g_string_append(row->text, "\u2002");
  append_aside(row, node->comment);
}

static void add_alternatives(Builder *self, const DamaNode *move, uint32_t depth);

static bool is_trial_from(const Builder *self, const DamaNode *node) {
  return self->trial && self->trial->parent == node;
}

static void add_line(Builder *self, const DamaNode *first, DamaRowKind kind, uint32_t depth) {
  DamaMoveRow *row = NULL;
  uint32_t moves = 0;
  for (const DamaNode *node = first; node; node = node->next) {
    if (!row || moves == MAX_ROW_MOVES) {
      row = add_row(self, kind, depth);
      moves = 0;
    }
    append_move(row, node, moves++ == 0);
    if (!node->next)
      append_aside(row, first->afterword);
    const guint rows = self->rows->len;
    if (node != first)
      add_alternatives(self, node, depth + 1);
    if (!node->next && is_trial_from(self, node))
      add_line(self, self->trial, DAMA_ROW_TRIAL, depth + 1);
    if (self->rows->len > rows)
      row = NULL;
  }
}

static void add_alternatives(Builder *self, const DamaNode *move, uint32_t depth) {
  if (is_trial_from(self, move->parent))
    add_line(self, self->trial, DAMA_ROW_TRIAL, depth);
  for (const DamaNode *first = move->sibling; first; first = first->sibling)
    add_line(self, first, DAMA_ROW_VARIATION, depth);
}

static void add_comment_row(Builder *self, const char *comment) {
  g_autofree char *remark = dama_comment_remark(comment);
  if (remark)
    append_remark(add_row(self, DAMA_ROW_COMMENT, 0)->text, remark);
}

static void add_main_move(Builder *self, const DamaNode *node) {
  const DamaSide side = node->parent->position.turn;
  DamaMoveRow *row = self->rows->len ? self->rows->pdata[self->rows->len - 1] : NULL;
  if (side == DAMA_WHITE || !row || row->kind != DAMA_ROW_PAIR)
    row = add_row(self, DAMA_ROW_PAIR, 0);
  row->number = node->number;
  DamaMoveCell *cell = &row->cells[side];
  cell->node = node;
  cell->mark = dama_mark_of(node, self->review);
  cell->signs_meaning = dama_signs_of(node, cell->signs);
  cell->long_capture = dama_count(node->move.captured) > 2;
  dama_move_format(&node->parent->position, node->move, cell->text);
}

GPtrArray *dama_move_rows_new(DamaDesk *desk) {
  Builder self = {
      .review = dama_guide_get_review(dama_desk_get_guide(desk)),
      .trial = dama_analysis_get_trial(dama_desk_get_analysis(desk)),
      .rows = g_ptr_array_new_with_free_func((GDestroyNotify)dama_move_row_unref),
  };
  const DamaNode *node = dama_game_get_root(dama_desk_get_game(desk));
  add_comment_row(&self, node->comment);
  while (node->next) {
    node = node->next;
    add_comment_row(&self, node->preface);
    add_main_move(&self, node);
    add_comment_row(&self, node->comment);
    add_comment_row(&self, node->afterword);
    add_alternatives(&self, node, 1);
  }
  if (is_trial_from(&self, node))
    add_line(&self, self.trial, DAMA_ROW_TRIAL, 1);
  return self.rows;
}

static bool cell_equal(const DamaMoveCell *a, const DamaMoveCell *b) {
  return a->node == b->node && a->mark.text == b->mark.text && a->mark.meaning == b->mark.meaning &&
         g_str_equal(a->text, b->text) && g_str_equal(a->signs, b->signs);
}

static const DamaSpan *span_at(const DamaMoveRow *row, guint index) {
  return &g_array_index(row->spans, DamaSpan, index);
}

bool dama_move_row_equal(const DamaMoveRow *a, const DamaMoveRow *b) {
  if (a->kind != b->kind)
    return false;
  if (a->kind == DAMA_ROW_PAIR)
    return a->number == b->number && cell_equal(&a->cells[0], &b->cells[0]) &&
           cell_equal(&a->cells[1], &b->cells[1]);
  if (a->depth != b->depth || a->spans->len != b->spans->len || !g_string_equal(a->text, b->text))
    return false;
  for (guint i = 0; i < a->spans->len; i++)
    if (span_at(a, i)->node != span_at(b, i)->node)
      return false;
  return true;
}

bool dama_move_row_has(const DamaMoveRow *row, const DamaNode *node) {
  if (row->kind == DAMA_ROW_PAIR)
    return row->cells[0].node == node || row->cells[1].node == node;
  for (guint i = 0; i < row->spans->len; i++)
    if (span_at(row, i)->node == node)
      return true;
  return false;
}
