#include "record/pdn/tree.h"

#include "base/i18n.h"
#include "record/node-private.h"
#include "record/pdn/comment.h"
#include "record/pdn/resolve.h"

/* A line of play that is being read. */
typedef struct {
  DamaNode *node;     /* its last move so far, or where it branches off */
  bool begun;         /* false in a variation until its first move */
  GString *comment;   /* gathered for `node`, or NULL */
  GString *preface;   /* gathered for the next move, or NULL */
  DamaNode *first;    /* of a variation: its first move */
  DamaNode *closed;   /* the first move of the last variation of `node`, or NULL */
  GString *afterword; /* gathered for `closed`, or NULL */
  guint bracket;      /* of a variation: the token that opens it */
} Line;

typedef struct {
  const DamaPdnGame *game;
  DamaResolver resolver;
  DamaFault *fault;
  Line line;
  GArray *outer; /* of Line: those that `line` is a variation of */
  bool branched;
  const DamaNode *top; /* where the tokens begin: nothing before it may change */
} Builder;

static char *finish_text(GString **text) {
  GString *gathered = g_steal_pointer(text);
  return gathered ? g_string_free(gathered, gathered->len == 0) : NULL;
}

static void clear_line(void *data) {
  Line *line = data;
  g_free(finish_text(&line->comment));
  g_free(finish_text(&line->preface));
  g_free(finish_text(&line->afterword));
}

static bool check_length(Builder *self, const GString *text, uint32_t line) {
  return text->len <= DAMA_PDN_MAX_COMMENT_BYTES || self->game->own ||
         dama_fault_long_comment(self->fault, line);
}

static bool add_comment(Builder *self, const DamaToken *token) {
  if (!token->value)
    return true;
  const bool before = token->kind == DAMA_TOKEN_PREFACE || !self->line.begun;
  const bool after = token->kind == DAMA_TOKEN_AFTERWORD && self->line.closed;
  GString **text = before  ? &self->line.preface
                   : after ? &self->line.afterword
                           : &self->line.comment;
  if (!*text)
    *text = g_string_new(NULL);
  dama_comment_read(dama_pdn_string(self->game, token->value), before ? NULL : self->line.node,
                    *text);
  return check_length(self, *text, token->line);
}

/* A preface that no move followed joins the comment of the move before. */
static void keep_stray_preface(Line *from, Line *to) {
  g_autofree char *preface = finish_text(&from->preface);
  if (!preface)
    return;
  if (!to->comment)
    to->comment = g_string_new(NULL);
  g_string_append_printf(to->comment, "%s%s", to->comment->len ? " " : "", preface);
}

static void finish_variation(Line *line) {
  if (line->closed && line->afterword)
    line->closed->afterword = finish_text(&line->afterword);
  line->closed = NULL;
}

static void finish_node(Line *line) {
  finish_variation(line);
  if (line->comment)
    line->node->comment = finish_text(&line->comment);
}

static bool add_nag(Builder *self, const DamaToken *token) {
  if (!self->line.begun)
    return dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, token->line,
                          _("A variation or a mark must follow a move"));
  uint16_t *nags = self->line.node->nags;
  for (size_t i = 0; i < DAMA_MAX_NAGS; i++)
    if (!nags[i] || nags[i] == token->value || !token->value) {
      nags[i] = token->value ? token->value : nags[i];
      return true;
    }
  return dama_fault_set(self->fault, DAMA_PDN_ERROR_LIMIT, token->line,
                        _("A move has too many marks: the limit is %d"), DAMA_MAX_NAGS);
}

/* A variation that repeats a move stays a variation: merged, it could lengthen the game. Each is
 * linked in second place, which takes no search; order_variations() turns them round. */
static void link_move(Line *line, DamaMove move) {
  DamaNode *child = dama_node_new_child(line->node, move);
  DamaNode **link = line->node->next ? &line->node->next->sibling : &line->node->next;
  child->sibling = *link;
  *link = child;
  child->preface = finish_text(&line->preface);
  finish_node(line);
  line->node = child;
  line->first = line->begun ? line->first : child;
  line->begun = true;
}

static bool add_move(Builder *self, guint index) {
  DamaMove move;
  if (!dama_resolve(&self->resolver, index, self->line.node, &move, self->fault))
    return false;
  link_move(&self->line, move);
  return true;
}

static void order_variations(DamaNode *top) {
  const DamaNode *beyond = top;
  while (beyond && !beyond->sibling)
    beyond = beyond->parent;
  beyond = beyond ? beyond->sibling : NULL;
  for (DamaNode *node = top; node != beyond; node = dama_node_walk(node)) {
    if (!node->next)
      continue;
    DamaNode *ordered = NULL;
    for (DamaNode *rest = node->next->sibling; rest;) {
      DamaNode *variation = rest;
      rest = variation->sibling;
      variation->sibling = ordered;
      ordered = variation;
    }
    node->next->sibling = ordered;
  }
}

static bool open_variation(Builder *self, guint index) {
  const DamaToken *token = dama_pdn_token(self->game, index);
  DamaNode *parent = self->line.node->parent;
  if (self->line.node == self->top || !self->line.begun)
    return dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, token->line,
                          _("A variation or a mark must follow a move"));
  g_array_append_val(self->outer, self->line);
  self->line = (Line){.node = parent, .bracket = index};
  self->branched = true;
  return true;
}

static bool close_variation(Builder *self, const DamaToken *token) {
  Line *outer = &g_array_index(self->outer, Line, self->outer->len - 1);
  keep_stray_preface(&self->line, self->line.begun ? &self->line : outer);
  finish_node(&self->line);
  if (self->line.begun) {
    finish_variation(outer);
    outer->closed = self->line.first;
  }
  self->line = *outer;
  *outer = (Line){NULL};
  g_array_set_size(self->outer, self->outer->len - 1);
  return !self->line.comment || check_length(self, self->line.comment, token->line);
}

static bool add_token(Builder *self, guint index) {
  const DamaToken *token = dama_pdn_token(self->game, index);
  switch (token->kind) {
  case DAMA_TOKEN_MOVE:
    return add_move(self, index);
  case DAMA_TOKEN_NAG:
    return add_nag(self, token);
  case DAMA_TOKEN_COMMENT:
  case DAMA_TOKEN_PREFACE:
  case DAMA_TOKEN_AFTERWORD:
  case DAMA_TOKEN_PROSE:
  case DAMA_TOKEN_ASIDE:
    return add_comment(self, token);
  case DAMA_TOKEN_SENDER:
    return true;
  case DAMA_TOKEN_OPEN:
    return open_variation(self, index);
  case DAMA_TOKEN_CLOSE:
    return close_variation(self, token);
  case DAMA_TOKEN_SETUP:
    return dama_fault_set(self->fault, DAMA_PDN_ERROR_POSITION, token->line,
                          _("A position can be set up only once, before the first move"));
  case DAMA_TOKEN_NUMBERED_MOVE:
  case DAMA_TOKEN_BAD_WORD:
    break;
  }
  const char *text = dama_pdn_string(self->game, token->value);
  return dama_fault_set(self->fault, DAMA_PDN_ERROR_SYNTAX, token->line, _("“%.*s” is not a move"),
                        (int)strcspn(text, "\n"), text);
}

static Builder begin(const DamaPdnGame *game, DamaNode *top, DamaFault *fault) {
  GArray *outer = g_array_new(FALSE, FALSE, sizeof(Line));
  g_array_set_clear_func(outer, clear_line);
  return (Builder){game,  dama_resolver(game), fault, {.node = top, .begun = true},
                   outer, .top = top};
}

static void finish(Builder *self, DamaNode *top) {
  keep_stray_preface(&self->line, &self->line);
  finish_node(&self->line);
  if (self->branched)
    order_variations(top);
}

/* `reached` is the number of tokens that were good. */
static DamaRecord *build(const DamaPdnGame *game, const DamaPosition *start, uint32_t first_number,
                         DamaFault *fault, guint *reached) {
  g_autoptr(DamaRecord) record = dama_record_new(start);
  dama_record_root(record)->number += first_number - 1;
  Builder self = begin(game, dama_record_root(record), fault);
  g_autoptr(GArray) outer = self.outer;
  for (*reached = 0; *reached < game->tokens->len; ++*reached)
    if (!add_token(&self, *reached)) {
      clear_line(&self.line);
      return NULL;
    }
  finish(&self, dama_record_root(record));
  return g_steal_pointer(&record);
}

DamaRecord *dama_tree_build(const DamaPdnGame *game, const DamaHeader *header,
                            uint32_t first_number, DamaFault *fault, guint *reached) {
  DamaRecord *record = build(game, &header->start, first_number, fault, reached);
  if (record || header->names_rules)
    return record;
  DamaPosition start = header->start;
  start.rules = DAMA_RULES_CASUAL;
  DamaFault casual = {NULL};
  guint casual_reached;
  record = build(game, &start, first_number, &casual, &casual_reached);
  /* If both fail, the fault to tell is the later one. */
  if (casual_reached > *reached) {
    g_error_free(fault->error);
    *fault = casual;
    *reached = casual_reached;
  } else {
    g_clear_error(&casual.error);
  }
  return record;
}

/* Keeps a variation as text from token `index` on, and returns the token that closes it. */
static guint fold_variation(Builder *self, const DamaSheet *sheet, guint index) {
  const bool entered = self->outer->len > 0;
  const bool whole = !entered || !self->line.begun;
  const guint open = entered ? self->line.bracket : index;
  const guint close = open + dama_pdn_token(self->game, open)->value;
  const DamaSheetPlace end = dama_sheet_place(sheet, close);
  g_free(finish_text(&self->line.preface));
  if (entered)
    close_variation(self, dama_pdn_token(self->game, close));
  GString **text = self->line.closed ? &self->line.afterword : &self->line.comment;
  if (!*text)
    *text = g_string_new(NULL);
  dama_sheet_fold(*text, sheet->text + dama_sheet_place(sheet, whole ? open : index).start,
                  sheet->text + (whole ? end.end : end.start));
  return close;
}

/* The preface that was gathered waits for the move that is written. */
static bool fill_capture(Line *line) {
  DamaMove move;
  if (!dama_forced_capture(&line->node->position, &move))
    return false;
  GString *preface = g_steal_pointer(&line->preface);
  link_move(line, move);
  line->preface = preface;
  return true;
}

guint dama_tree_extend(const DamaSheet *sheet, DamaNode *node, DamaReading reading, char **cause) {
  DamaFault fault = {NULL};
  Builder self = begin(&sheet->game, node, &fault);
  g_autoptr(GArray) outer = self.outer;
  self.resolver.literal = reading == DAMA_READ_AGAIN;
  const bool fills = reading == DAMA_READ_ENTERED;
  const int64_t clock_ms = node->clock_ms;
  self.line.comment = g_string_new(node->comment);
  g_clear_pointer(&node->comment, g_free);
  guint index = 0;
  while (index < sheet->game.tokens->len) {
    const DamaToken *token = dama_pdn_token(self.game, index);
    const DamaTokenKind kind = token->kind;
    const bool gap = kind == DAMA_TOKEN_BAD_WORD && outer->len == 0 &&
                     g_str_equal(dama_pdn_string(self.game, token->value), DAMA_SHEET_GAP);
    if ((fills && gap && fill_capture(&self.line)) || add_token(&self, index))
      index++;
    else if (outer->len > 0 || kind == DAMA_TOKEN_OPEN)
      index = fold_variation(&self, sheet, index) + 1;
    else if (!fills || kind != DAMA_TOKEN_MOVE || !fill_capture(&self.line))
      break;
    g_clear_error(&fault.error);
  }
  if (fault.error)
    g_free(finish_text(&self.line.preface));
  finish(&self, node);
  /* A comment that a removed move left behind may tell that move's time. */
  node->clock_ms = clock_ms;
  if (cause)
    *cause = fault.error ? g_strdup(fault.error->message) : NULL;
  g_clear_error(&fault.error);
  return index;
}
