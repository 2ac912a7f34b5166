#include "net/message.h"

#include "base/json.h"
#include "record/setup.h"

enum { MAX_DEPTH = 8 };

static const char *const offers[] = {
    [DAMA_OFFER_DRAW] = "draw",
    [DAMA_OFFER_TAKE_BACK] = "take-back",
    [DAMA_OFFER_REMATCH] = "rematch",
};

/* The value of the `\uXXXX` that `text` begins with, or -1. */
static int32_t code_unit(const char *text, size_t length) {
  int32_t unit = length >= 6 && text[0] == '\\' && text[1] == 'u' ? 0 : -1;
  for (size_t i = 2; i < 6 && unit >= 0; i++)
    unit = g_ascii_isxdigit(text[i]) ? unit * 16 + g_ascii_xdigit_value(text[i]) : -1;
  return unit;
}

/* 0 unless the escape that `text` begins with stands for a whole character. */
static size_t escape_length(const char *text, size_t length) {
  const int32_t unit = code_unit(text, length);
  if (unit < 0)
    return length >= 2 && strchr("\"\\/bfnrt", text[1]) ? 2 : 0;
  if (unit < 0xD800 || unit > 0xDFFF)
    return 6;
  const int32_t low = code_unit(text + 6, length - 6);
  return unit < 0xDC00 && low >= 0xDC00 && low <= 0xDFFF ? 12 : 0;
}

/* json-glib also reads comments, single quotes, assignments and several values in a row. It
 * recurses without a limit, and a bad escape makes it leak or give text that is not UTF-8. This
 * lets one shallow object pass, with none of those. */
static bool is_plain_object(const char *text, size_t length) {
  int32_t depth = 0;
  bool quoted = false, seen = false;
  for (size_t i = 0; i < length; i++) {
    const char c = text[i];
    if (quoted && c == '\\') {
      const size_t escape = escape_length(text + i, length - i);
      if (escape == 0)
        return false;
      i += escape - 1;
    } else if (quoted) {
      quoted = c != '"';
    } else if (!g_ascii_isspace(c)) {
      if ((depth == 0 && (seen || c != '{')) || !(g_ascii_isalnum(c) || strchr("{}[]\":,.+-", c)))
        return false;
      seen = true;
      quoted = c == '"';
      depth += (c == '{' || c == '[') - (c == '}' || c == ']');
      if (depth > MAX_DEPTH)
        return false;
    }
  }
  return seen && depth == 0;
}

JsonObject *dama_message_parse(const char *text, size_t length) {
  if (!g_utf8_validate_len(text, length, NULL) || !is_plain_object(text, length))
    return NULL;
  g_autoptr(JsonParser) parser = json_parser_new();
  if (!json_parser_load_from_data(parser, text, (gssize)length, NULL))
    return NULL;
  JsonNode *root = json_parser_get_root(parser);
  return root && JSON_NODE_HOLDS_OBJECT(root) ? json_node_dup_object(root) : NULL;
}

static JsonNode *member(JsonObject *message, const char *key, GType type) {
  JsonNode *node = json_object_get_member(message, key);
  return node && json_node_get_value_type(node) == type ? node : NULL;
}

const char *dama_message_text(JsonObject *message, const char *key) {
  JsonNode *node = member(message, key, G_TYPE_STRING);
  return node ? json_node_get_string(node) : NULL;
}

JsonArray *dama_message_array(JsonObject *message, const char *key) {
  JsonNode *node = member(message, key, JSON_TYPE_ARRAY);
  return node ? json_node_get_array(node) : NULL;
}

bool dama_message_flag(JsonObject *message, const char *key, bool *value) {
  JsonNode *node = member(message, key, G_TYPE_BOOLEAN);
  if (node)
    *value = json_node_get_boolean(node);
  return node != NULL;
}

bool dama_message_number(JsonObject *message, const char *key, int64_t *value) {
  JsonNode *node = member(message, key, G_TYPE_INT64);
  if (node)
    *value = json_node_get_int(node);
  return node != NULL;
}

bool dama_message_find_move(const DamaPosition *position, const char *text, DamaMove *move) {
  DamaMoveList matches;
  dama_move_parse(position, text, &matches);
  bool found = false;
  for (size_t i = 0; i < matches.count && !found; i++) {
    char own[DAMA_MOVE_TEXT_SIZE];
    *move = matches.moves[i];
    found = matches.count == 1 || g_str_equal(text, dama_move_format(position, *move, own));
  }
  dama_move_list_clear(&matches);
  return found;
}

GString *dama_message_begin(const char *type) {
  GString *out = g_string_new(NULL);
  dama_json_begin_object(out, NULL);
  dama_json_string(out, "type", type);
  return out;
}

static bool sets_direction(gunichar c) {
  return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

char *dama_message_clean_name(const char *name) {
  GString *clean = g_string_new(NULL);
  uint32_t length = 0;
  for (const char *at = name; *at && length < DAMA_MAX_NAME_LENGTH; at = g_utf8_next_char(at)) {
    const gunichar c = g_utf8_get_char(at);
    const bool blank = g_unichar_isspace(c) || g_unichar_iscntrl(c);
    if (sets_direction(c) || (blank && (length == 0 || clean->str[clean->len - 1] == ' ')))
      continue;
    g_string_append_unichar(clean, blank ? ' ' : c);
    length++;
  }
  return g_strchomp(g_string_free(clean, FALSE));
}

const char *dama_side_word(DamaSide side) {
  return side == DAMA_WHITE ? "white" : "black";
}

const char *dama_offer_word(DamaOffer offer) {
  return offers[offer];
}

DamaOffer dama_offer_from_word(const char *word) {
  for (DamaOffer offer = DAMA_OFFER_DRAW; offer <= DAMA_OFFER_REMATCH; offer++)
    if (g_strcmp0(word, offers[offer]) == 0)
      return offer;
  return DAMA_OFFER_NONE;
}
