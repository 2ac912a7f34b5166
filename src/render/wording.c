#include "render/wording.h"

#include "base/i18n.h"
#include "record/annotation.h"
#include "record/details.h"
#include "record/rule-names.h"

enum { MAX_HEADING_CHARACTERS = 120 };

/* Neither XML nor a font has a use for these. */
static bool is_unprintable(gunichar c) {
  return g_unichar_iscntrl(c) || c == 0xfffe || c == 0xffff;
}

/* In a name, these would turn the text beside it round. */
static bool sets_direction(gunichar c) {
  return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *dama_wording_heading(const char *text) {
  GString *out = g_string_new(NULL);
  for (uint32_t i = 0; *text && i < MAX_HEADING_CHARACTERS; i++, text = g_utf8_next_char(text)) {
    const gunichar c = g_utf8_get_char(text);
    if (!sets_direction(c))
      g_string_append_unichar(out, is_unprintable(c) ? ' ' : c);
  }
  return g_string_free(g_string_append(out, *text ? "…" : ""), FALSE);
}

char *dama_wording_player(const DamaRecord *record, DamaSide side) {
  /* Not "You", which would mean the reader. */
  if (!dama_record_tag(record, side == DAMA_WHITE ? "White" : "Black") &&
      dama_record_details(record).levels[side] == 0)
    return g_strdup(side == DAMA_WHITE ? _("White") : _("Black"));
  g_autofree char *name = dama_record_player_name(record, side);
  return dama_wording_heading(name);
}

static void append_part(GString *out, const char *joint, const char *part) {
  if (!part || !*part)
    return;
  g_autofree char *cut = dama_wording_heading(part);
  g_autofree char *isolated = dama_isolate(cut);
  g_string_append(g_string_append(out, out->len > 0 ? joint : ""), isolated);
}

char *dama_wording_players(const DamaRecord *record) {
  GString *out = g_string_new(NULL);
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    g_autofree char *name = dama_wording_player(record, side);
    append_part(out, " – ", name);
  }
  return g_string_free(out, FALSE);
}

const char *dama_wording_points(const DamaRecord *record, DamaSide side) {
  static const char *const points[][2] = {
      [DAMA_RESULT_NONE] = {"", ""},
      [DAMA_RESULT_WHITE] = {"1", "0"},
      [DAMA_RESULT_BLACK] = {"0", "1"},
      [DAMA_RESULT_DRAW] = {"½", "½"},
  };
  return points[dama_record_result(record)][side];
}

char *dama_wording_occasion(const DamaRecord *record) {
  GString *out = g_string_new(NULL);
  const char *round = dama_record_tag(record, "Round");
  /* Translators: of a tournament; %s is its number. */
  g_autofree char *round_text =
      round && *round != '-' ? g_strdup_printf(_("Round %s"), round) : NULL;
  g_autoptr(GString) date = g_string_new(dama_record_tag(record, "Date"));
  g_string_replace(date, ".??", "", 0);
  const char *const parts[] = {dama_record_tag(record, "Event"), dama_record_tag(record, "Site"),
                               round_text, date->str,
                               dama_rules_title(dama_record_root(record)->position.rules)};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    append_part(out, " · ", parts[i]);
  return g_string_free(out, FALSE);
}

char *dama_wording_outcome(const DamaRecord *record) {
  static const char *const results[] = {
      /* Translators: the game is over. */
      [DAMA_RESULT_WHITE] = N_("White won"),
      /* Translators: the game is over. */
      [DAMA_RESULT_BLACK] = N_("Black won"),
      [DAMA_RESULT_DRAW] = N_("Draw"),
  };
  if (dama_record_result(record) == DAMA_RESULT_NONE)
    return NULL;
  GString *out = g_string_new(_(results[dama_record_result(record)]));
  append_part(out, " · ", dama_ending_name(dama_record_details(record).ending));
  return g_string_free(out, FALSE);
}

const char *dama_wording_turn(DamaSide side) {
  return side == DAMA_WHITE ? _("White to move") : _("Black to move");
}

char *dama_wording_move(const DamaNode *node, bool numbered) {
  const DamaPosition *before = &node->parent->position;
  GString *out = g_string_new(NULL);
  char text[DAMA_MOVE_TEXT_SIZE];
  if (numbered || before->turn == DAMA_WHITE)
    g_string_printf(out, before->turn == DAMA_WHITE ? "%u. " : "%u... ", node->number);
  g_string_append(out, dama_move_format(before, node->move, text));
  if (dama_node_mark(node) != DAMA_MARK_NONE)
    g_string_append(out, dama_nag_sign(dama_node_mark(node)));
  for (size_t i = 0; i < DAMA_MAX_NAGS && node->nags[i]; i++)
    if (!dama_nag_is_mark(node->nags[i]) && dama_nag_sign(node->nags[i]))
      g_string_append_printf(out, " %s", dama_nag_sign(node->nags[i]));
  return g_string_free(out, FALSE);
}

static void add_remark(GArray *passages, const char *comment, uint32_t depth) {
  g_autofree char *remark = dama_comment_remark(comment);
  if (!remark || !*g_strstrip(remark))
    return;
  GString *printable = g_string_new(NULL);
  for (const char *at = remark; *at; at = g_utf8_next_char(at)) {
    const gunichar c = g_utf8_get_char(at);
    g_string_append_unichar(printable, c != '\n' && is_unprintable(c) ? ' ' : c);
  }
  const DamaPassage passage = {.remark = g_string_free(printable, FALSE), .depth = depth};
  g_array_append_val(passages, passage);
}

static void add_line(GArray *passages, const DamaNode *first, uint32_t depth) {
  const guint start = passages->len;
  for (const DamaNode *node = first; node; node = node->next) {
    add_remark(passages, node->preface, depth);
    DamaPassage *open =
        node == first ? NULL : &g_array_index(passages, DamaPassage, passages->len - 1);
    if (open && open->last == node->parent)
      open->last = node;
    else
      g_array_append_vals(passages, &(DamaPassage){node, node, .depth = depth}, 1);
    add_remark(passages, node->comment, depth);
    if (node->parent->next != node)
      continue;
    add_remark(passages, node->afterword, depth);
    for (const DamaNode *other = node->sibling; other; other = other->sibling) {
      add_line(passages, other, depth + 1);
      add_remark(passages, other->afterword, depth);
    }
  }
  if (depth > 0)
    g_array_index(passages, DamaPassage, start).opens = true;
}

static void clear_passage(void *passage) {
  g_free(((DamaPassage *)passage)->remark);
}

GArray *dama_wording_passages(const DamaRecord *record) {
  GArray *passages = g_array_new(FALSE, FALSE, sizeof(DamaPassage));
  g_array_set_clear_func(passages, clear_passage);
  add_remark(passages, dama_record_root(record)->comment, 0);
  add_line(passages, dama_record_root(record)->next, 0);
  add_remark(passages, dama_record_tag(record, DAMA_TAG_NOTES), 0);
  return passages;
}
