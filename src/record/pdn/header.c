#include "record/pdn/header.h"

#include "base/i18n.h"
#include "record/pdn/words.h"
#include "record/position-text.h"

typedef enum { GAME_TYPE, RULES, FEN, RESULT, SET_UP, OTHER } Role;

enum { TURKISH_DRAUGHTS = 30, QUOTED_CHARACTERS = 40 };

static Role role_of(const DamaPdnGame *game, const DamaTagToken *tag) {
  static const char *const names[] = {"GameType", "Rules", "FEN", "Result", "SetUp"};
  Role role = GAME_TYPE;
  while (role < OTHER && g_ascii_strcasecmp(dama_pdn_string(game, tag->name), names[role]) != 0)
    role++;
  return role;
}

/* As the standard's list of game types has them. They are names, and stay untranslated. */
static const char *game_name(uint64_t type) {
  static const char *const names[] = {
      [0] = "Chess",
      [1] = "Chinese chess",
      [20] = "International draughts",
      [21] = "English draughts",
      [22] = "Italian draughts",
      [23] = "American pool checkers",
      [24] = "Spanish draughts",
      [25] = "Russian draughts",
      [26] = "Brazilian draughts",
      [27] = "Canadian draughts",
      [28] = "Portuguese draughts",
      [29] = "Czech draughts",
      [31] = "Thai draughts",
      [40] = "Frisian draughts",
      [41] = "Spantsiretti",
      [50] = "Othello",
  };
  return type < G_N_ELEMENTS(names) ? names[type] : NULL;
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
                        _("This game is %s, not Turkish draughts"), other);
}

static bool read_rules(const char *value, uint32_t line, DamaRules *rules, DamaFault *fault) {
  if (dama_rules_parse(value, rules))
    return true;
  g_autofree char *quoted = quote(value);
  return dama_fault_set(fault, DAMA_PDN_ERROR_SYNTAX, line,
                        _("Unknown rule set “%s”: choose casual or tournament"), quoted);
}

static bool refuse_numbered_squares(uint32_t line, DamaFault *fault) {
  return dama_fault_set(fault, DAMA_PDN_ERROR_OTHER_GAME, line,
                        _("Numbered squares belong to international or English draughts, "
                          "not to Turkish draughts"));
}

static bool has_numbered_squares(const char *fen) {
  return strpbrk(fen, "0123456789") && !strpbrk(fen, "abcdefghACDEFGH");
}

static bool read_fen(const char *value, uint32_t line, DamaPosition *start, DamaFault *fault) {
  g_autoptr(GError) error = NULL;
  if (dama_position_read(value, start->rules, start, &error))
    return true;
  if (has_numbered_squares(value))
    return refuse_numbered_squares(line, fault);
  return dama_fault_set(fault, DAMA_PDN_ERROR_POSITION, line, "FEN: %s", error->message);
}

static bool check_tokens(const DamaPdnGame *game, DamaFault *fault) {
  for (guint i = 0; i < game->tokens->len; i++) {
    const DamaToken *token = &g_array_index(game->tokens, DamaToken, i);
    if (token->kind == DAMA_TOKEN_MOVE)
      break;
    if (token->kind == DAMA_TOKEN_NUMBERED_MOVE)
      return refuse_numbered_squares(token->line, fault);
  }
  return true;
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
    char *value = g_strstrip(g_strdup(dama_pdn_string(game, tag->value)));
    g_ptr_array_add(owned, value);
    values[role] = *value && strcmp(value, "?") != 0 ? value : NULL;
    lines[role] = tag->line;
  }

  DamaRules rules = DAMA_RULES_TOURNAMENT;
  if ((values[GAME_TYPE] && !read_game_type(values[GAME_TYPE], lines[GAME_TYPE], fault)) ||
      !check_tokens(game, fault) ||
      (values[RULES] && !read_rules(values[RULES], lines[RULES], &rules, fault)))
    return false;
  *header = (DamaHeader){dama_position_start(rules), values[RULES] != NULL, DAMA_RESULT_NONE};
  if (values[RESULT])
    dama_scan_result(values[RESULT], &header->result);
  if (header->result == DAMA_RESULT_NONE)
    header->result = game->result;
  return !values[FEN] || read_fen(values[FEN], lines[FEN], &header->start, fault);
}

void dama_header_copy_tags(const DamaPdnGame *game, DamaRecord *record) {
  for (guint i = 0; i < game->tags->len; i++) {
    const DamaTagToken *tag = &g_array_index(game->tags, DamaTagToken, i);
    if (role_of(game, tag) == OTHER)
      dama_record_set_tag(record, dama_pdn_string(game, tag->name),
                          dama_pdn_string(game, tag->value));
  }
}
