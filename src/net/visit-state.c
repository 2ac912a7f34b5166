#include "net/visit-state.h"

#include "base/i18n.h"
#include "net/message.h"
#include "net/visit-error.h"
#include "record/pdn.h"
#include "record/setup.h"

enum { MAX_SCORE = 9999, MAX_NAME_BYTES = 1000, MAX_CLOCK_MS = 1000 * 1000 * 1000 };

/* Each reader below returns the key that is at fault, or NULL. */

static JsonObject *object_at(JsonObject *message, const char *key) {
  JsonNode *node = json_object_get_member(message, key);
  return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

static bool is_null(JsonObject *message, const char *key) {
  JsonNode *node = json_object_get_member(message, key);
  return node && JSON_NODE_HOLDS_NULL(node);
}

static bool read_side(JsonObject *message, const char *key, DamaSide *side) {
  const char *word = dama_message_text(message, key);
  *side = g_strcmp0(word, dama_side_word(DAMA_WHITE)) == 0 ? DAMA_WHITE : DAMA_BLACK;
  return g_strcmp0(word, dama_side_word(*side)) == 0;
}

static bool read_amount(JsonObject *message, const char *key, int64_t most, int64_t *value) {
  return dama_message_number(message, key, value) && *value >= 0 && *value <= most;
}

static char *dup_key(JsonObject *message, const char *key) {
  const char *text = dama_message_text(message, key);
  size_t length = 0;
  while (text && g_ascii_isprint(text[length]))
    length++;
  return length > 0 && length <= DAMA_VISIT_MAX_KEY && !text[length] ? g_strdup(text) : NULL;
}

static const char *read_table(DamaToldState *self, JsonObject *message) {
  self->at = dup_key(message, "at");
  self->game = dup_key(message, "game");
  if (!self->at || !self->game)
    return self->at ? "game" : "at";
  if (!read_side(message, "you", &self->own_side))
    return "you";
  JsonObject *names = object_at(message, "names");
  const char *name =
      names ? dama_message_text(names, dama_side_word(dama_opponent(self->own_side))) : NULL;
  if (!name || strlen(name) > MAX_NAME_BYTES)
    return "names";
  self->host_name = dama_message_clean_name(name);
  return dama_message_flag(message, "paused", &self->paused) ? NULL : "paused";
}

static const char *read_start(DamaToldState *self, JsonObject *message) {
  const char *name = dama_message_text(message, "rules");
  const char *fen = dama_message_text(message, "start");
  DamaRules rules;
  DamaPosition start;
  if (!name || !dama_rules_parse(name, &rules))
    return "rules";
  if (!fen || !dama_fen_parse(fen, rules, &start, NULL))
    return "start";
  self->record = dama_record_new(&start);
  JsonArray *moves = dama_message_array(message, "moves");
  return moves && json_array_get_length(moves) <= DAMA_VISIT_MAX_PLIES ? NULL : "moves";
}

static const char *read_clocks(DamaToldState *self, JsonObject *message) {
  if (is_null(message, "clocks"))
    return NULL;
  JsonObject *clocks = object_at(message, "clocks");
  if (!clocks)
    return "clocks";
  DamaSide side;
  self->running = read_side(clocks, "running", &side);
  const bool sound = (self->running || is_null(clocks, "running")) &&
                     read_amount(clocks, "white", MAX_CLOCK_MS, &self->left_ms[DAMA_WHITE]) &&
                     read_amount(clocks, "black", MAX_CLOCK_MS, &self->left_ms[DAMA_BLACK]) &&
                     read_amount(clocks, "increment", MAX_CLOCK_MS, &self->increment_ms) &&
                     read_amount(clocks, "base", MAX_CLOCK_MS, &self->base_ms) && self->base_ms > 0;
  return sound ? NULL : "clocks";
}

static const char *read_result(DamaToldState *self, JsonObject *message) {
  const char *word = dama_message_text(message, "result");
  DamaResult result = DAMA_RESULT_NONE;
  while (result <= DAMA_RESULT_DRAW && g_strcmp0(word, dama_result_text(result)) != 0)
    result++;
  if (result > DAMA_RESULT_DRAW)
    return "result";
  dama_record_set_result(self->record, result);
  if (result == DAMA_RESULT_NONE)
    return is_null(message, "ending") ? NULL : "ending";
  word = dama_message_text(message, "ending");
  for (self->ending = DAMA_ENDING_NO_PIECES; self->ending <= DAMA_ENDING_TIME; self->ending++)
    if (g_strcmp0(word, dama_ending_word(self->ending)) == 0)
      return NULL;
  return "ending";
}

static const char *read_offer(DamaToldState *self, JsonObject *message) {
  if (is_null(message, "offer"))
    return NULL;
  JsonObject *offer = object_at(message, "offer");
  if (offer && read_side(offer, "by", &self->offered_by))
    self->offer = dama_offer_from_word(dama_message_text(offer, "kind"));
  const bool over = self->ending != DAMA_ENDING_NONE;
  return self->offer != DAMA_OFFER_NONE && over == (self->offer == DAMA_OFFER_REMATCH) ? NULL
                                                                                       : "offer";
}

static const char *read_score(DamaToldState *self, JsonObject *message) {
  JsonObject *score = object_at(message, "score");
  const DamaScore here = dama_record_score(self->record);
  int64_t white, black, draws;
  if (!score || !read_amount(score, "white", MAX_SCORE, &white) ||
      !read_amount(score, "black", MAX_SCORE, &black) ||
      !read_amount(score, "draws", MAX_SCORE, &draws) || white < here.wins[DAMA_WHITE] ||
      black < here.wins[DAMA_BLACK] || draws < here.draws)
    return "score";
  self->score = (DamaScore){{white - here.wins[DAMA_WHITE], black - here.wins[DAMA_BLACK]},
                            draws - here.draws};
  return NULL;
}

static bool read_fields(DamaToldState *self, JsonObject *message, GError **error) {
  static const char *(*const readers[])(DamaToldState *, JsonObject *) = {
      read_table, read_start, read_clocks, read_result, read_offer, read_score};
  const char *fault = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(readers) && !fault; i++)
    fault = readers[i](self, message);
  if (fault)
    g_set_error(error, DAMA_VISIT_ERROR, DAMA_VISIT_ERROR_BROKEN,
                /* Translators: %s is an English word of the protocol, such as clocks */
                _("The host has sent a game with a missing or impossible “%s”."), fault);
  return !fault;
}

static bool replay(DamaToldState *self, JsonArray *moves, GError **error) {
  DamaNode *node = dama_record_root(self->record);
  g_autoptr(GArray) history = dama_node_history(node);
  for (guint i = 0; i < json_array_get_length(moves); i++) {
    JsonNode *item = json_array_get_element(moves, i);
    const char *text =
        json_node_get_value_type(item) == G_TYPE_STRING ? json_node_get_string(item) : NULL;
    DamaMove move;
    if (!text || !dama_message_find_move(&node->position, text, &move) ||
        dama_outcome(&g_array_index(history, DamaPosition, 0), history->len, NULL) !=
            DAMA_OUTCOME_NONE) {
      g_set_error(error, DAMA_VISIT_ERROR, DAMA_VISIT_ERROR_BROKEN,
                  _("The host has sent a game in which move %u is against the rules."),
                  node->number + (node->position.turn == DAMA_WHITE));
      return false;
    }
    node = dama_node_play(node, move);
    g_array_append_val(history, node->position);
  }
  return true;
}

static bool is_possible_result(const DamaToldState *self) {
  const DamaNode *tip = dama_record_last(self->record);
  const DamaResult told = dama_record_result(self->record);
  const DamaSide turn = tip->position.turn;
  DamaResult result;
  const DamaEnding ending = dama_node_ending(tip, &result);
  if (ending != DAMA_ENDING_NONE)
    return ending == self->ending && result == told;
  switch (self->ending) {
  case DAMA_ENDING_NONE:
    return true;
  case DAMA_ENDING_RESIGNATION:
    return told != DAMA_RESULT_DRAW;
  case DAMA_ENDING_AGREEMENT:
    return told == DAMA_RESULT_DRAW;
  case DAMA_ENDING_TIME:
    return self->base_ms > 0 && tip->parent && self->left_ms[turn] == 0 &&
           told == dama_loss_of(turn);
  default:
    return false;
  }
}

DamaToldState *dama_told_state_read(JsonObject *message, GError **error) {
  g_autoptr(DamaToldState) self = g_new0(DamaToldState, 1);
  if (!read_fields(self, message, error) ||
      !replay(self, dama_message_array(message, "moves"), error))
    return NULL;
  if (is_possible_result(self))
    return g_steal_pointer(&self);
  g_set_error_literal(error, DAMA_VISIT_ERROR, DAMA_VISIT_ERROR_BROKEN,
                      _("The host has sent a result that the board or the clocks contradict."));
  return NULL;
}

void dama_told_state_free(DamaToldState *self) {
  g_free(self->at);
  g_free(self->game);
  g_free(self->host_name);
  g_clear_pointer(&self->record, dama_record_free);
  g_free(self);
}

/* So that a game at odds is stored as one, and its rematch exchanges the colours. */
static void choose_start(DamaSetup *setup, const DamaPosition *start) {
  const int32_t odds =
      dama_count(start->pieces[DAMA_BLACK]) - dama_count(start->pieces[DAMA_WHITE]);
  setup->rules = start->rules;
  setup->handicap = CLAMP(odds, -DAMA_MAX_HANDICAP, DAMA_MAX_HANDICAP);
  g_autoptr(DamaRecord) usual = dama_setup_begin(setup);
  if (!dama_position_equal(start, &dama_record_root(usual)->position))
    setup->start = start;
}

DamaRecord *dama_told_state_begin(const DamaToldState *self, const char *name, int64_t profile) {
  const DamaNode *told = dama_record_root(self->record);
  DamaSetup setup = {.mode = DAMA_MODE_FRIEND,
                     .own_side = self->own_side,
                     .score = self->score,
                     .base_ms = self->base_ms,
                     .increment_ms = self->increment_ms};
  setup.names[self->own_side] = name;
  setup.names[dama_opponent(self->own_side)] = self->host_name;
  setup.profiles[self->own_side] = profile;
  choose_start(&setup, &told->position);

  DamaRecord *record = dama_setup_begin(&setup);
  DamaDetails details = dama_record_details(record);
  for (DamaNode *node = dama_record_root(record); told->next; told = told->next)
    node = dama_node_play(node, told->next->move);
  details.ending = self->ending;
  dama_record_set_result(record, dama_record_result(self->record));
  dama_record_set_details(record, &details);
  return record;
}
