/* The tree of moves. Nothing here recurses: a line can be longer than any stack is deep. */
#include "record/node-private.h"

DamaNode *dama_node_new_root(const DamaPosition *position) {
  DamaNode *self = g_new(DamaNode, 1);
  *self = (DamaNode){
      .position = *position, .number = position->turn == DAMA_BLACK, .clock_ms = DAMA_NO_CLOCK};
  return self;
}

DamaNode *dama_node_new_child(DamaNode *parent, DamaMove move) {
  const DamaPosition position = dama_play(&parent->position, move);
  DamaNode *self = dama_node_new_root(&position);
  self->parent = parent;
  self->move = move;
  self->ply = parent->ply + 1;
  self->number = parent->number + (parent->position.turn == DAMA_WHITE);
  return self;
}

static DamaNode *copy_one(const DamaNode *node, DamaNode *parent) {
  DamaNode *copy = g_memdup2(node, sizeof *node);
  copy->parent = parent;
  copy->next = copy->sibling = NULL;
  copy->comment = g_strdup(node->comment);
  copy->preface = g_strdup(node->preface);
  copy->afterword = g_strdup(node->afterword);
  copy->shapes = node->shapes ? g_array_copy(node->shapes) : NULL;
  return copy;
}

DamaNode *dama_node_copy_tree(const DamaNode *root) {
  DamaNode *top = copy_one(root, NULL);
  DamaNode *copy = top;
  for (const DamaNode *node = root;;) {
    if (node->next) {
      node = node->next;
      copy->next = copy_one(node, copy);
      copy = copy->next;
      continue;
    }
    for (; copy != top && !node->sibling; copy = copy->parent)
      node = node->parent;
    if (copy == top)
      return top;
    node = node->sibling;
    copy->sibling = copy_one(node, copy->parent);
    copy = copy->sibling;
  }
}

void dama_node_free_tree(DamaNode *top) {
  for (DamaNode *node = top; node;) {
    DamaNode *child = node->next;
    if (child) {
      node->next = child->sibling;
      node = child;
      continue;
    }
    DamaNode *parent = node == top ? NULL : node->parent;
    g_free(node->comment);
    g_free(node->preface);
    g_free(node->afterword);
    if (node->shapes)
      g_array_unref(node->shapes);
    g_free(node);
    node = parent;
  }
}

DamaNode *dama_node_line_end(const DamaNode *self) {
  while (self->next)
    self = self->next;
  return (DamaNode *)self;
}

DamaNode *dama_node_walk(const DamaNode *self) {
  if (self->next)
    return self->next;
  while (self && !self->sibling)
    self = self->parent;
  return self ? self->sibling : NULL;
}

DamaNode *dama_node_branch(DamaNode *self, DamaMove move) {
  DamaNode **link = &self->next;
  while (*link)
    link = &(*link)->sibling;
  *link = dama_node_new_child(self, move);
  return *link;
}

DamaNode *dama_node_play(DamaNode *self, DamaMove move) {
  for (DamaNode *child = self->next; child; child = child->sibling)
    if (dama_move_equal(child->move, move))
      return child;
  return dama_node_branch(self, move);
}

DamaNode *dama_node_twin(DamaNode *self) {
  for (DamaNode *other = self->sibling; other; other = other->sibling)
    if (dama_move_equal(other->move, self->move))
      return other;
  return dama_node_branch(self->parent, self->move);
}

uint32_t dama_node_detach(DamaNode *self) {
  uint32_t place = 0;
  DamaNode **link = &self->parent->next;
  for (; *link != self; place++)
    link = &(*link)->sibling;
  *link = g_steal_pointer(&self->sibling);
  return place;
}

void dama_node_attach(DamaNode *parent, DamaNode *child, uint32_t place) {
  DamaNode **link = &parent->next;
  for (; *link && place > 0; place--)
    link = &(*link)->sibling;
  child->parent = parent;
  child->sibling = *link;
  *link = child;
}

void dama_node_delete(DamaNode *self) {
  g_return_if_fail(self->parent);
  dama_node_detach(self);
  dama_node_free_tree(self);
}

const DamaNode *dama_node_branch_point(const DamaNode *self) {
  const DamaNode *branch = self;
  for (; self->parent; self = self->parent)
    if (self->parent->next != self)
      branch = self->parent;
  return branch;
}

int64_t dama_node_clock(const DamaNode *self, DamaSide side, int64_t fallback) {
  for (; self->parent; self = self->parent)
    if (self->parent->position.turn == side && self->clock_ms != DAMA_NO_CLOCK)
      return self->clock_ms;
  return fallback;
}

int64_t dama_move_travel_ms(DamaMove move) {
  return (int64_t)DAMA_LEG_MS * MAX(1, dama_count(move.captured));
}

bool dama_node_is_main_line(const DamaNode *self) {
  while (self->parent && self->parent->next == self)
    self = self->parent;
  return !self->parent;
}

bool dama_nag_is_mark(uint32_t nag) {
  return nag >= DAMA_MARK_GOOD && nag <= DAMA_MARK_DUBIOUS;
}

DamaMoveMark dama_node_mark(const DamaNode *self) {
  for (size_t i = 0; i < DAMA_MAX_NAGS && self->nags[i]; i++)
    if (dama_nag_is_mark(self->nags[i]))
      return self->nags[i];
  return DAMA_MARK_NONE;
}

void dama_node_set_mark(DamaNode *self, DamaMoveMark mark) {
  uint16_t nags[DAMA_MAX_NAGS] = {mark};
  size_t count = mark != DAMA_MARK_NONE;
  for (size_t i = 0; i < DAMA_MAX_NAGS && count < DAMA_MAX_NAGS; i++)
    if (self->nags[i] && !dama_nag_is_mark(self->nags[i]))
      nags[count++] = self->nags[i];
  memcpy(self->nags, nags, sizeof nags);
}

void dama_node_set_comment(DamaNode *self, const char *comment) {
  char *copy = comment && *comment ? g_utf8_make_valid(comment, -1) : NULL;
  g_free(self->comment);
  self->comment = copy;
}

static DamaShape *find_shape(const DamaNode *self, DamaShape shape) {
  for (guint i = 0; self->shapes && i < self->shapes->len; i++) {
    DamaShape *known = &g_array_index(self->shapes, DamaShape, i);
    if (known->from == shape.from && known->to == shape.to)
      return known;
  }
  return NULL;
}

void dama_node_put_shape(DamaNode *self, DamaShape shape) {
  DamaShape *known = find_shape(self, shape);
  if (known) {
    known->color = shape.color;
    return;
  }
  if (!self->shapes)
    self->shapes = g_array_new(FALSE, FALSE, sizeof(DamaShape));
  g_array_append_val(self->shapes, shape);
}

void dama_node_toggle_shape(DamaNode *self, DamaShape shape) {
  const DamaShape *known = find_shape(self, shape);
  if (!known || known->color != shape.color)
    dama_node_put_shape(self, shape);
  else if (self->shapes->len > 1)
    g_array_remove_index(self->shapes, known - &g_array_index(self->shapes, DamaShape, 0));
  else
    g_clear_pointer(&self->shapes, g_array_unref);
}

GArray *dama_node_history(const DamaNode *self) {
  GArray *history = g_array_sized_new(FALSE, FALSE, sizeof(DamaPosition), self->ply + 1);
  g_array_set_size(history, self->ply + 1);
  for (; self; self = self->parent)
    g_array_index(history, DamaPosition, self->ply) = self->position;
  return history;
}
