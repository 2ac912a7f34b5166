#include "record/pdn/header.h"

#include "base/i18n.h"
#include "record/date.h"
#include "record/pdn/terms.h"
#include "record/pdn/words.h"
#include "record/position-text.h"

typedef enum { GAME_TYPE, RULES, FEN, RESULT, SET_UP, OTHER } Role;

enum { TURKISH_DRAUGHTS = 30, QUOTED_CHARACTERS = 40, MAX_KEPT_NAME_BYTES = 200 };

static Role role_of(const DamaPdnGame *game, const DamaTagToken *tag) {
  static const char *const names[] = {"GameType", "Rules", "FEN", "Result", "SetUp"};
  Role role = GAME_TYPE;
  while (role < OTHER && g_ascii_strcasecmp(dama_pdn_string(game, tag->name), names[role]) != 0)
    role++;
  return role;
}

/* As the standard's list of game types has them. */
static const char *game_name(uint64_t type) {
  static const char *const names[] = {
      [0] = N_("Chess"),
      [1] = N_("Chinese chess"),
      [20] = N_("International draughts"),
      [21] = N_("English draughts"),
      [22] = N_("Italian draughts"),
      [23] = N_("American pool checkers"),
      [24] = N_("Spanish draughts"),
      [25] = N_("Russian draughts"),
      [26] = N_("Brazilian draughts"),
      [27] = N_("Canadian draughts"),
      [28] = N_("Portuguese draughts"),
      [29] = N_("Czech draughts"),
      [31] = N_("Thai draughts"),
      [40] = N_("Frisian draughts"),
      [41] = N_("Spantsiretti"),
      [50] = N_("Othello"),
  };
  return type < G_N_ELEMENTS(names) && names[type] ? _(names[type]) : NULL;
}

static char *quote(const char *value) {
  return g_utf8_substring(value, 0, MIN(g_utf8_strlen(value, -1), QUOTED_CHARACTERS));
}

static bool read_game_type(const char *value, uint32_t line, DamaFault *fault) {
  char *end;
  const uint64_t type = g_ascii_strtoull(value, &end, 10);
  if (type == TURKISH_DRAUGHTS || !g_ascii_strncasecmp(value, "turkish", strlen("turkish")))
    return true;
  g_autofree char *quoted = quote(value);
  const char *name = end > value ? game_name(type) : NULL;
  g_autofree char *other = name ? g_strdup_printf("%s (GameType %s)", name, quoted)
                                : g_strdup_printf("GameType %s", quoted);
  return dama_fault_set(fault, DAMA_PDN_ERROR_OTHER_GAME, line,
                        /* Translators: %s is the name of the game that it is instead. */
                        _("Not Turkish draughts: %s"), other);
}

static bool refuse_numbered_squares(const DamaPdnGame *game, uint32_t line, DamaFault *fault) {
  if (dama_pdn_find_tag(game, "GameType"))
    return dama_fault_set(fault, DAMA_PDN_ERROR_SYNTAX, line,
                          _("The squares are numbered, but the GameType tag does not say from "
                            "which corner: “30,W,8,8,N2,0” has square 1 on a8"));
  return dama_fault_set(fault, DAMA_PDN_ERROR_OTHER_GAME, line,
                        _("Numbered squares belong to international or English draughts, "
                          "not to Turkish draughts"));
}

static bool has_numbered_squares(const char *fen) {
  return strpbrk(fen, "0123456789") && !strpbrk(fen, "abcdefghACDEFGH");
}

static bool read_fen(const DamaPdnGame *game, const char *value, uint32_t line, DamaPosition *start,
                     DamaFault *fault) {
  g_autoptr(GError) error = NULL;
  if (dama_position_read(value, start->rules, start, &error))
    return true;
  if (has_numbered_squares(value))
    return refuse_numbered_squares(game, line, fault);
  return dama_fault_set(fault, DAMA_PDN_ERROR_POSITION, line, "FEN: %s", error->message);
}

static bool check_tokens(const DamaPdnGame *game, DamaFault *fault) {
  for (guint i = 0; i < game->tokens->len; i++) {
    const DamaToken *token = dama_pdn_token(game, i);
    if (token->kind == DAMA_TOKEN_MOVE)
      break;
    if (token->kind == DAMA_TOKEN_NUMBERED_MOVE)
      return refuse_numbered_squares(game, token->line, fault);
  }
  return true;
}

/* NULL if it only says "unknown". */
static char *value_of(const DamaPdnGame *game, const DamaTagToken *tag) {
  char *value = g_strstrip(g_strdup(dama_pdn_string(game, tag->value)));
  if (!*value || strcmp(value, "?") == 0)
    g_clear_pointer(&value, g_free);
  return value;
}

bool dama_header_read(const DamaPdnGame *game, DamaHeader *header, DamaFault *fault) {
  g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
  const char *values[OTHER] = {NULL};
  uint32_t lines[OTHER] = {0};
  for (guint i = 0; i < game->tags->len; i++) {
    const DamaTagToken *tag = &g_array_index(game->tags, DamaTagToken, i);
    const Role role = role_of(game, tag);
    if (role == OTHER)
      continue;
    char *value = value_of(game, tag);
    g_ptr_array_add(owned, value);
    values[role] = value;
    lines[role] = tag->line;
  }

  if ((values[GAME_TYPE] && !read_game_type(values[GAME_TYPE], lines[GAME_TYPE], fault)) ||
      !check_tokens(game, fault))
    return false;
  DamaRules rules;
  const bool names_rules = values[RULES] && dama_rules_parse(values[RULES], &rules);
  *header = (DamaHeader){dama_position_start(names_rules ? rules : DAMA_RULES_TOURNAMENT),
                         names_rules, values[FEN] != NULL};
  return !values[FEN] || read_fen(game, values[FEN], lines[FEN], &header->start, fault);
}

static void keep_original(DamaRecord *record, const char *name, const char *value) {
  g_autofree char *kept_name = g_strconcat(DAMA_TAG_ORIGINAL, name, NULL);
  const char *known = dama_record_tag(record, kept_name);
  g_autofree char *both = known ? g_strconcat(known, "; ", value, NULL) : NULL;
  if (strlen(name) <= MAX_KEPT_NAME_BYTES && g_strcmp0(known, value) != 0)
    dama_record_set_tag(record, kept_name, both ? both : value);
}

/* The first decided result counts. Words, "0-0" and a result that disagrees are kept. */
static void take_result(DamaRecord *record, const char *text) {
  DamaResult result;
  const char *end = dama_scan_result(text, &result);
  const bool plain = end && !*end && (result != DAMA_RESULT_NONE || *text == '*');
  if (!end)
    dama_read_ending(text, text + strlen(text), &result);
  if (dama_record_result(record) == DAMA_RESULT_NONE)
    dama_record_set_result(record, result);
  if (!plain || (result != DAMA_RESULT_NONE && result != dama_record_result(record)))
    keep_original(record, "Result", text);
}

static void copy_tag(DamaRecord *record, const char *name, const char *value) {
  g_autofree char *earlier = g_strdup(dama_record_tag(record, name));
  dama_record_set_tag(record, name, value);
  if (earlier && *earlier && g_strcmp0(earlier, dama_record_tag(record, name)) != 0)
    keep_original(record, name, earlier);
}

/* The last of equal tags counts, so they are met from the end. */
static void keep_rewritten(const DamaPdnGame *game, DamaRecord *record) {
  for (guint i = game->tags->len; i-- > 0;) {
    const DamaTagToken *tag = &g_array_index(game->tags, DamaTagToken, i);
    const Role role = role_of(game, tag);
    const bool date = !g_ascii_strcasecmp(dama_pdn_string(game, tag->name), "Date");
    g_autofree char *value = role == RESULT || role == RULES || date ? value_of(game, tag) : NULL;
    DamaRules rules;
    if (!value)
      continue;
    if (role == RESULT)
      take_result(record, value);
    else if (role == RULES && !dama_rules_parse(value, &rules))
      keep_original(record, "Rules", value);
    else if (date && g_strcmp0(value, dama_record_tag(record, "Date")) != 0 &&
             dama_date_is_doubtful(value))
      keep_original(record, "Date", value);
  }
}

void dama_header_apply(const DamaPdnGame *game, DamaRecord *record) {
  for (guint i = 0; i < game->tags->len; i++) {
    const DamaTagToken *tag = &g_array_index(game->tags, DamaTagToken, i);
    if (role_of(game, tag) == OTHER)
      copy_tag(record, dama_pdn_string(game, tag->name), dama_pdn_string(game, tag->value));
  }
  keep_rewritten(game, record);
  if (game->result)
    take_result(record, dama_pdn_string(game, game->result));
}
