#include "record/record.h"

#include "record/date.h"
#include "record/details.h"
#include "record/node-private.h"
#include "record/pdn.h"

struct DamaRecord {
  DamaNode *root;
  DamaResult result;
  GArray *tags; /* of DamaTag: the roster in its order, then the rest by name */
  char *former_text;
};

static const char *const roster[] = {"Event", "Site", "Date", "Round", "White", "Black"};

static void clear_tag(void *data) {
  DamaTag *tag = data;
  g_free(tag->name);
  g_free(tag->value);
}

static DamaRecord *record_around(DamaNode *root) {
  DamaRecord *self = g_new0(DamaRecord, 1);
  self->root = root;
  self->tags = g_array_sized_new(FALSE, FALSE, sizeof(DamaTag), 8);
  g_array_set_clear_func(self->tags, clear_tag);
  return self;
}

DamaRecord *dama_record_new(const DamaPosition *start) {
  return record_around(dama_node_new_root(start));
}

DamaRecord *dama_record_copy(const DamaRecord *self) {
  DamaRecord *copy = record_around(dama_node_copy_tree(self->root));
  copy->result = self->result;
  for (guint i = 0; i < self->tags->len; i++) {
    const DamaTag *tag = &g_array_index(self->tags, DamaTag, i);
    const DamaTag twin = {g_strdup(tag->name), g_strdup(tag->value)};
    g_array_append_val(copy->tags, twin);
  }
  return copy;
}

void dama_record_free(DamaRecord *self) {
  if (!self)
    return;
  dama_node_free_tree(self->root);
  g_array_unref(self->tags);
  g_free(self->former_text);
  g_free(self);
}

DamaNode *dama_record_root(const DamaRecord *self) {
  return self->root;
}

DamaNode *dama_record_last(const DamaRecord *self) {
  return dama_node_line_end(self->root);
}

int64_t dama_line_hash(const DamaRecord *record) {
  const DamaNode *root = dama_record_root(record);
  uint64_t line = dama_position_hash(&root->position) + root->position.rules;
  for (const DamaNode *node = root->next; node; node = node->next)
    line = line * UINT64_C(0x100000001b3) + dama_position_hash(&node->position);
  return (int64_t)line;
}

DamaNode *dama_record_node_at(const DamaRecord *self, uint32_t ply) {
  DamaNode *node = dama_record_root(self);
  while (node->ply < ply && node->next)
    node = node->next;
  return node;
}

DamaResult dama_record_result(const DamaRecord *self) {
  return self->result;
}

void dama_record_set_result(DamaRecord *self, DamaResult result) {
  self->result = result;
}

static size_t roster_rank(const char *name) {
  size_t rank = 0;
  while (rank < G_N_ELEMENTS(roster) &&
         (g_ascii_toupper(*name) != *roster[rank] || g_ascii_strcasecmp(name, roster[rank]) != 0))
    rank++;
  return rank;
}

/* Where the tag is, or else belongs. */
static bool find_tag(const DamaRecord *self, const char *name, guint *index) {
  const size_t rank = roster_rank(name);
  guint low = 0;
  for (guint high = self->tags->len; low < high;) {
    *index = (low + high) / 2;
    const char *other = g_array_index(self->tags, DamaTag, *index).name;
    const size_t other_rank = roster_rank(other);
    const int order =
        rank == other_rank ? g_ascii_strcasecmp(name, other) : (int)rank - (int)other_rank;
    if (order == 0)
      return true;
    if (order < 0)
      high = *index;
    else
      low = *index + 1;
  }
  *index = low;
  return false;
}

const char *dama_record_tag(const DamaRecord *self, const char *name) {
  guint index;
  return find_tag(self, name, &index) ? g_array_index(self->tags, DamaTag, index).value : NULL;
}

bool dama_tag_has_lines(const char *name) {
  return !g_ascii_strcasecmp(name, DAMA_TAG_NOTES) || !g_ascii_strcasecmp(name, DAMA_TAG_REST);
}

/* The one form in which a value is kept, so that it reads back as it was written; NULL for a value
 * that only says "unknown". */
static char *canonical_value(const char *name, const char *value) {
  g_autofree char *text = g_strstrip(g_utf8_make_valid(value, -1));
  const bool notes = dama_tag_has_lines(name);
  char *out = text;
  for (const char *in = text; *in; in++) {
    if (in[0] == '\r' && in[1] == '\n')
      continue;
    const bool breaks = *in == '\r' || *in == '\n';
    *out++ = !breaks ? *in : notes ? '\n' : ' ';
  }
  *out = '\0';

  if (notes ? !*text : roster_rank(name) < G_N_ELEMENTS(roster) && (!*text || !strcmp(text, "?")))
    return NULL;
  if (!g_ascii_strcasecmp(name, "Date")) {
    DamaDate date;
    char formatted[DAMA_DATE_TEXT_SIZE];
    if (!text[strspn(text, "?.")])
      return NULL;
    /* PDN's form has no room for a time of day, which would be lost. */
    if (!strchr(text, ':') && dama_date_parse(text, &date))
      return g_strdup(dama_date_format(date, formatted));
  }
  return g_steal_pointer(&text);
}

void dama_record_set_tag(DamaRecord *self, const char *name, const char *value) {
  const size_t rank = roster_rank(name);
  DamaTag tag = {g_strdup(rank < G_N_ELEMENTS(roster) ? roster[rank] : name),
                 value ? canonical_value(name, value) : NULL};
  guint index;
  if (find_tag(self, tag.name, &index))
    g_array_remove_index(self->tags, index);
  if (tag.value)
    g_array_insert_val(self->tags, index, tag);
  else
    clear_tag(&tag);
}

const DamaTag *dama_record_tags(const DamaRecord *self, size_t *count) {
  *count = self->tags->len;
  return &g_array_index(self->tags, DamaTag, 0);
}

void dama_record_set_former_text(DamaRecord *self, char *text) {
  g_free(self->former_text);
  self->former_text = text;
}

const char *dama_pdn_former_text(const DamaRecord *record) {
  return record->former_text;
}
