#include "ui/play/move-rows.h"

#include "ui/play/move-marks.h"

/* Laying out one huge paragraph would stall the window. */
enum { MAX_ROW_MOVES = 40, MAX_COMMENT_CHARS = 2000 };

typedef struct {
  const DamaReview *review;
  const DamaNode *shown;
  uint32_t first_turn;
  GArray *rows;
  guint current;
} Builder;

static void row_clear(void *data) {
  DamaMoveRow *row = data;
  if (row->markup) {
    g_string_free(row->markup, TRUE);
    g_ptr_array_unref(row->links);
  }
}

/* Valid until the next row is added. */
static DamaMoveRow *add_row(Builder *self, DamaMoveRow row) {
  g_array_append_val(self->rows, row);
  return &g_array_index(self->rows, DamaMoveRow, self->rows->len - 1);
}

static DamaMoveRow *add_text_row(Builder *self, uint32_t depth) {
  return add_row(
      self,
      (DamaMoveRow){.markup = g_string_new(NULL), .links = g_ptr_array_new(), .depth = depth});
}

static uint32_t move_number(const Builder *self, const DamaNode *node) {
  return (node->ply - 1 + self->first_turn) / 2 + 1;
}

static void append_comment(GString *markup, const char *comment) {
  if (!comment)
    return;
  const char *end = comment;
  for (uint32_t i = 0; i < MAX_COMMENT_CHARS && *end; i++)
    end = g_utf8_next_char(end);
  g_autofree char *escaped = g_markup_escape_text(comment, end - comment);
  g_string_append_printf(markup, "%s%s", escaped, *end ? "…" : "");
}

/* Isolated, so that a comment in Arabic does not reorder the moves around it. */
static void append_aside(GString *markup, const char *comment) {
  if (!comment)
    return;
  g_string_append(markup, "<span alpha='70%'>&#x2068;");
  append_comment(markup, comment);
  g_string_append(markup, "&#x2069;</span> ");
}

static void append_link(Builder *self, DamaMoveRow *row, const DamaNode *node) {
  char text[DAMA_MOVE_TEXT_SIZE];
  const bool white = node->parent->position.turn == DAMA_WHITE;
  const bool current = node == self->shown;
  if (current)
    self->current = self->rows->len - 1;
  append_aside(row->markup, node->preface);
  g_string_append(row->markup, "<span allow_breaks='false'>");
  if (white || row->links->len == 0)
    g_string_append_printf(row->markup, "<span alpha='60%%'>%u%s</span>&#xa0;",
                           move_number(self, node), white ? "." : "…");
  g_string_append_printf(
      row->markup, "<a href='%u'><span %s>%s%s</span></a></span>&#x2002;", row->links->len,
      current ? "weight='bold' background='#3584e4' bgalpha='30%'" : "",
      dama_move_format(&node->parent->position, node->move, text), dama_mark_of(node, NULL).text);
  g_ptr_array_add(row->links, (void *)node);
  append_aside(row->markup, node->comment);
}

static void add_variations(Builder *self, const DamaNode *main_move, uint32_t depth) {
  for (const DamaNode *first = main_move->sibling; first; first = first->sibling) {
    DamaMoveRow *row = NULL;
    for (const DamaNode *node = first; node; node = node->next) {
      if (!row || row->links->len == MAX_ROW_MOVES) {
        row = add_text_row(self, depth);
        g_string_append(row->markup, "&#x200e;");
      }
      append_link(self, row, node);
      if (node != first && node->sibling) {
        add_variations(self, node, depth + 1);
        row = NULL;
      }
    }
  }
}

static void add_comment_row(Builder *self, const char *comment) {
  if (comment)
    append_comment(add_text_row(self, 0)->markup, comment);
}

static void add_main_move(Builder *self, const DamaNode *node) {
  const DamaSide side = node->parent->position.turn;
  DamaMoveRow *row =
      self->rows->len ? &g_array_index(self->rows, DamaMoveRow, self->rows->len - 1) : NULL;
  if (side == DAMA_WHITE || !row || row->markup)
    row = add_row(self, (DamaMoveRow){.number = move_number(self, node)});

  const DamaMark mark = dama_mark_of(node, self->review);
  DamaMoveCell *cell = &row->cells[side];
  *cell = (DamaMoveCell){.node = node,
                         .mark = mark.text,
                         .style = mark.style,
                         .meaning = mark.meaning,
                         .current = node == self->shown};
  dama_move_format(&node->parent->position, node->move, cell->text);
  if (cell->current)
    self->current = self->rows->len - 1;
}

GArray *dama_move_rows_new(DamaSession *session, guint *current) {
  const DamaNode *root = dama_record_root(dama_session_get_record(session));
  Builder self = {
      .review = dama_session_get_review(session),
      .shown = dama_session_get_shown(session),
      .first_turn = root->position.turn,
      .rows = g_array_new(FALSE, FALSE, sizeof(DamaMoveRow)),
  };
  g_array_set_clear_func(self.rows, row_clear);
  add_comment_row(&self, root->comment);
  for (const DamaNode *node = root->next; node; node = node->next) {
    add_comment_row(&self, node->preface);
    add_main_move(&self, node);
    add_comment_row(&self, node->comment);
    add_variations(&self, node, 1);
  }
  *current = self.current;
  return self.rows;
}

static bool cell_equal(const DamaMoveCell *a, const DamaMoveCell *b) {
  return a->node == b->node && a->current == b->current && a->mark == b->mark &&
         a->meaning == b->meaning && g_str_equal(a->text, b->text);
}

bool dama_move_row_equal(const DamaMoveRow *a, const DamaMoveRow *b) {
  if (!a->markup || !b->markup)
    return a->markup == b->markup && a->number == b->number &&
           cell_equal(&a->cells[0], &b->cells[0]) && cell_equal(&a->cells[1], &b->cells[1]);
  return a->depth == b->depth && g_string_equal(a->markup, b->markup);
}
