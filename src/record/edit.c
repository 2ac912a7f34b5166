#include "record/edit.h"

#include "record/setup.h"

/* The profiles that a claimed game named are another library's. Two players are then known by their
 * names. */
static void change_owner(const DamaEdit *self, DamaRecord *record) {
  if (self->owner == DAMA_OWNER_DISOWN && dama_mode_is_played(dama_record_details(record).mode))
    dama_record_set_tag(record, DAMA_TAG_SENT, "1");
  if (self->owner != DAMA_OWNER_CLAIM)
    return;
  dama_record_set_tag(record, DAMA_TAG_SENT, NULL);
  if (!self->claimant)
    return;
  DamaDetails details = dama_record_details(record);
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    details.profiles[side] =
        dama_mode_has_own_side(details.mode) && side == details.own_side ? self->claimant : 0;
  dama_record_set_profiles(record, &details);
}

/* Between two players, another name is another person. */
static void unseat_renamed(const DamaEdit *self, DamaRecord *record) {
  if (self->respelled || (!self->white && !self->black) ||
      dama_record_details(record).mode != DAMA_MODE_TWO_PLAYERS)
    return;
  if (self->white && g_strcmp0(self->white, dama_record_tag(record, "White")) != 0)
    dama_record_set_tag(record, DAMA_TAG_WHITE_PROFILE, NULL);
  if (self->black && g_strcmp0(self->black, dama_record_tag(record, "Black")) != 0)
    dama_record_set_tag(record, DAMA_TAG_BLACK_PROFILE, NULL);
}

#define TAG_ENDING "DamaEnding"

static const struct {
  const char *tag;
  size_t offset;
} tag_texts[] = {
    {"White", offsetof(DamaEdit, white)},
    {"Black", offsetof(DamaEdit, black)},
    {"Event", offsetof(DamaEdit, event)},
    {"Site", offsetof(DamaEdit, site)},
    {"Round", offsetof(DamaEdit, round)},
    {"Date", offsetof(DamaEdit, date)},
    {DAMA_TAG_NOTES, offsetof(DamaEdit, notes)},
    {TAG_ENDING, offsetof(DamaEdit, ending)},
    {DAMA_TAG_WHITE_PROFILE, offsetof(DamaEdit, profiles[DAMA_WHITE])},
    {DAMA_TAG_BLACK_PROFILE, offsetof(DamaEdit, profiles[DAMA_BLACK])},
};

static const char **text_at(DamaEdit *self, size_t index) {
  return G_STRUCT_MEMBER_P(self, tag_texts[index].offset);
}

DamaEdit dama_edit_copy(const DamaEdit *self, GStringChunk *texts) {
  DamaEdit copy = *self;
  for (size_t i = 0; i < G_N_ELEMENTS(tag_texts); i++)
    if (*text_at(&copy, i))
      *text_at(&copy, i) = g_string_chunk_insert(texts, *text_at(&copy, i));
  return copy;
}

DamaEdit dama_edit_inverse(const DamaEdit *self, const DamaRecord *record, GStringChunk *texts) {
  g_autoptr(DamaRecord) edited = dama_record_copy(record);
  dama_edit_apply(self, edited);
  DamaEdit inverse = {.sets_result = dama_record_result(edited) != dama_record_result(record),
                      .result = dama_record_result(record)};
  for (size_t i = 0; i < G_N_ELEMENTS(tag_texts); i++) {
    const char *before = dama_record_tag(record, tag_texts[i].tag);
    if (g_strcmp0(before, dama_record_tag(edited, tag_texts[i].tag)) != 0)
      *text_at(&inverse, i) = g_string_chunk_insert(texts, before ? before : "");
  }
  return inverse;
}

bool dama_record_is_settled(const DamaRecord *self) {
  const char *mode = dama_record_tag(self, "DamaMode");
  return mode && g_ascii_strcasecmp(mode, "computer") == 0;
}

bool dama_record_takes_result(const DamaRecord *self, DamaResult result) {
  return !dama_record_is_settled(self) &&
         (!dama_mode_is_played(dama_record_details(self).mode) ||
          (result != DAMA_RESULT_NONE && dama_record_result(self) != DAMA_RESULT_NONE));
}

/* How a game ended says nothing of another result. */
static void change_result(const DamaEdit *self, DamaRecord *record) {
  if (!self->sets_result || self->result == dama_record_result(record) ||
      !dama_record_takes_result(record, self->result))
    return;
  dama_record_set_result(record, self->result);
  dama_record_set_tag(record, TAG_ENDING, NULL);
}

void dama_edit_apply(const DamaEdit *self, DamaRecord *record) {
  unseat_renamed(self, record);
  change_result(self, record);
  DamaEdit allowed = *self;
  if (allowed.date && dama_record_is_settled(record))
    allowed.date = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(tag_texts); i++) {
    const char *text = *text_at(&allowed, i);
    if (text)
      dama_record_set_tag(record, tag_texts[i].tag, *text ? text : NULL);
  }
  change_owner(self, record);
  if (self->star != DAMA_STAR_KEEP) {
    DamaDetails details = dama_record_details(record);
    details.starred = self->star == DAMA_STAR_SET;
    dama_record_set_details(record, &details);
  }
}

static bool covers_text(const char *text, const char *other) {
  return !other || g_strcmp0(text, other) == 0;
}

static bool covers_notes(const DamaNode *node, const DamaNode *other) {
  const uint32_t shapes = other->shapes ? other->shapes->len : 0;
  return covers_text(node->comment, other->comment) && covers_text(node->preface, other->preface) &&
         covers_text(node->afterword, other->afterword) &&
         (!other->nags[0] || memcmp(node->nags, other->nags, sizeof node->nags) == 0) &&
         (!shapes ||
          (node->shapes && node->shapes->len == shapes &&
           memcmp(node->shapes->data, other->shapes->data, shapes * sizeof(DamaShape)) == 0));
}

static bool covers_tags(const DamaRecord *self, const DamaRecord *other) {
  size_t count = 0;
  const DamaTag *tags = dama_record_tags(other, &count);
  for (size_t i = 0; i < count; i++)
    if ((!g_str_has_prefix(tags[i].name, "Dama") || g_str_equal(tags[i].name, DAMA_TAG_REST)) &&
        !covers_text(dama_record_tag(self, tags[i].name), tags[i].value))
      return false;
  const DamaResult result = dama_record_result(other);
  return (result == DAMA_RESULT_NONE || result == dama_record_result(self)) &&
         dama_record_details(self).starred >= dama_record_details(other).starred;
}

bool dama_record_covers(const DamaRecord *self, const DamaRecord *other) {
  g_autoptr(GHashTable) matches = g_hash_table_new(NULL, NULL); /* their node → ours */
  for (DamaNode *theirs = dama_record_root(other); theirs; theirs = dama_node_walk(theirs)) {
    const DamaNode *parent = g_hash_table_lookup(matches, theirs->parent);
    DamaNode *ours = parent ? parent->next : dama_record_root(self);
    while (ours &&
           !(dama_position_equal(&ours->position, &theirs->position) && covers_notes(ours, theirs)))
      ours = ours->sibling;
    if (!ours)
      return false;
    g_hash_table_insert(matches, theirs, ours);
  }
  return covers_tags(self, other);
}
