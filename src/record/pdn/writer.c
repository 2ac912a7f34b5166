#include "record/pdn/writer.h"

#include "record/annotation.h"
#include "record/pdn.h"
#include "record/pdn/comment.h"

enum { LINE_WIDTH = 79 };

typedef struct {
  GString *out;
  size_t line_start;
  size_t word_start;
  bool word_open;    /* the next word joins the last, as after an opening bracket */
  bool needs_number; /* even for a move of Black's */
  bool unbroken;
} Writer;

const char *dama_result_text(DamaResult result) {
  static const char *const texts[] = {"*", "1-0", "0-1", "1/2-1/2"};
  return texts[result];
}

static void write_tag(GString *out, const char *name, const char *value) {
  g_string_append_c(out, '[');
  g_string_append(out, name);
  g_string_append(out, " \"");
  while (*value) {
    const size_t plain = strcspn(value, "\"\\\n");
    g_string_append_len(out, value, (gssize)plain);
    value += plain;
    if (*value) {
      g_string_append_c(out, '\\');
      g_string_append_c(out, *value == '\n' ? 'n' : *value);
      value++;
    }
  }
  g_string_append(out, "\"]\n");
}

static void write_tags(const DamaRecord *record, GString *out) {
  static const char *const roster[] = {"Event", "Site", "Date", "Round", "White", "Black", NULL};
  size_t count;
  const DamaTag *tags = dama_record_tags(record, &count);
  size_t i = 0;
  for (; i < count && g_strv_contains(roster, tags[i].name); i++)
    write_tag(out, tags[i].name, tags[i].value);

  const DamaNode *root = dama_record_root(record);
  const DamaPosition *start = &root->position;
  const DamaPosition usual = dama_position_start(start->rules);
  char fen[DAMA_FEN_SIZE];
  write_tag(out, "Result", dama_result_text(dama_record_result(record)));
  write_tag(out, "GameType", "30,W,8,8,A0,0");
  write_tag(out, "Rules", dama_rules_name(start->rules));
  /* Without the tag, a later first number would mean that moves are missing. */
  if (!dama_position_equal(start, &usual) || (root->next && root->number > 0))
    write_tag(out, "FEN", dama_fen_format(start, fen));

  for (; i < count; i++)
    write_tag(out, tags[i].name, tags[i].value);
}

static void begin_word(Writer *self) {
  if (!self->word_open) {
    if (self->out->len > self->line_start)
      g_string_append_c(self->out, ' ');
    self->word_start = self->out->len;
  }
  self->word_open = false;
}

/* A word that has made its line too long moves to the next. */
static void end_word(Writer *self) {
  if (!self->unbroken && self->out->len - self->line_start > LINE_WIDTH &&
      self->word_start > self->line_start) {
    self->out->str[self->word_start - 1] = '\n';
    self->line_start = self->word_start;
  }
}

static void append_number(GString *out, uint32_t number) {
  if (number >= 10)
    append_number(out, number / 10);
  g_string_append_c(out, (char)('0' + number % 10));
}

static void write_comment(Writer *self, const char *text, const DamaNode *node) {
  const Writer before = *self;
  const size_t length = self->out->len;
  begin_word(self);
  const size_t start = self->out->len;
  dama_comment_write(text, node, self->out);
  if (self->out->len == start) {
    g_string_truncate(self->out, length);
    *self = before;
    return;
  }
  end_word(self);
  self->needs_number = true;
}

static void write_annotations(Writer *self, const DamaNode *node, size_t first_nag) {
  for (size_t i = first_nag; i < DAMA_MAX_NAGS && node->nags[i]; i++) {
    begin_word(self);
    g_string_append_c(self->out, '$');
    append_number(self->out, node->nags[i]);
    end_word(self);
  }
  /* A variation that became the main line has no bracket for its afterword to follow. */
  const bool promoted = node->afterword && node->parent->next == node;
  g_autofree char *joined =
      promoted ? g_strjoin(" ", node->comment ? node->comment : "", node->afterword, NULL) : NULL;
  if (joined || node->comment || node->shapes || node->clock_ms >= 0)
    write_comment(self, joined ? joined : node->comment, node);
}

static void write_move(Writer *self, const DamaNode *node) {
  const DamaPosition *position = &node->parent->position;
  const bool variation = node->parent->next != node;
  if (node->preface && variation)
    write_comment(self, node->preface, NULL);

  begin_word(self);
  /* Outside a variation's start, only its number keeps a preface from the move before. */
  const bool late_preface = node->preface && !variation;
  if (position->turn == DAMA_WHITE || self->needs_number || late_preface) {
    append_number(self->out, node->number);
    g_string_append(self->out, position->turn == DAMA_WHITE ? ". " : "... ");
  }
  if (late_preface) {
    dama_comment_write(node->preface, NULL, self->out);
    g_string_append_c(self->out, ' ');
  }
  char text[DAMA_MOVE_TEXT_SIZE];
  g_string_append(self->out, dama_move_format(position, node->move, text));
  const bool has_sign = dama_nag_is_mark(node->nags[0]);
  if (has_sign)
    g_string_append(self->out, dama_nag_sign(node->nags[0]));
  end_word(self);
  self->needs_number = false;
  write_annotations(self, node, has_sign);
}

static void open_variation(Writer *self) {
  begin_word(self);
  g_string_append_c(self->out, '(');
  self->word_open = self->needs_number = true;
}

/* After a move come its alternatives, each to its end, and only then its continuation. */
static void write_moves(Writer *self, const DamaNode *root) {
  g_autoptr(GPtrArray) open = g_ptr_array_new(); /* the first moves of the open variations */
  for (DamaNode *node = root->next; node;) {
    write_move(self, node);
    DamaNode *variation = node->parent->next == node ? node->sibling : NULL;
    node = node->next;
    while (!variation && !node && open->len > 0) {
      const DamaNode *closed = g_ptr_array_steal_index(open, open->len - 1);
      g_string_append_c(self->out, ')');
      self->needs_number = true;
      if (closed->afterword) {
        begin_word(self);
        dama_comment_write_afterword(closed->afterword, self->out);
        end_word(self);
      }
      variation = closed->sibling;
      node = closed->parent->next->next;
    }
    if (variation) {
      g_ptr_array_add(open, variation);
      open_variation(self);
      node = variation;
    }
  }
}

void dama_pdn_write(const DamaRecord *record, GString *out) {
  write_tags(record, out);
  g_string_append_c(out, '\n');
  const DamaNode *root = dama_record_root(record);
  Writer self = {.out = out, .line_start = out->len, .needs_number = true};
  write_annotations(&self, root, 0);
  write_moves(&self, root);
  begin_word(&self);
  g_string_append(out, dama_result_text(dama_record_result(record)));
  end_word(&self);
  g_string_append(out, "\n\n");
}

char *dama_pdn_format_moves(const DamaNode *node) {
  Writer self = {.out = g_string_new(NULL), .needs_number = true, .unbroken = true};
  write_moves(&self, node);
  return g_string_free(self.out, FALSE);
}

char *dama_pdn_format(const DamaRecord *record) {
  GString *out = g_string_sized_new(1024);
  dama_pdn_write(record, out);
  return g_string_free(out, FALSE);
}
