#include "store/search.h"

#include "base/fold.h"
#include "base/i18n.h"
#include "record/pdn.h"
#include "record/phrases.h"
#include "store/profiles.h"

/* Fewer letters than SHORTEST_START find one of the list's words only if they are all of it. */
enum { MAX_QUERY_WORDS = 64, SHORTEST_START = 3, FIRST_YEAR = 1000, LARGEST_NUMBER = 99999 };

static void end_word(GString *out) {
  if (out->len > 0 && out->str[out->len - 1] != ' ')
    g_string_append_c(out, ' ');
}

void dama_search_words(const char *text, GString *out) {
  if (!text)
    return;
  g_autoptr(GString) folded = g_string_new(NULL);
  dama_text_fold(text, folded);
  for (const char *at = folded->str; *at; at = g_utf8_next_char(at)) {
    const gunichar character = g_utf8_get_char(at);
    if (g_unichar_isalnum(character))
      g_string_append_unichar(out, character);
    else
      end_word(out);
  }
  end_word(out);
}

DamaClauses dama_clauses_empty(void) {
  return (DamaClauses){g_string_new(NULL), g_array_new(FALSE, TRUE, sizeof(DamaValue)),
                       g_string_chunk_new(64),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
}

void dama_clauses_clear(DamaClauses *self) {
  g_string_free(self->sql, TRUE);
  g_array_unref(self->values);
  g_string_chunk_free(self->texts);
  g_ptr_array_unref(self->sets);
}

/* Adds a value, and returns its parameter's number. */
static uint32_t add_value(DamaClauses *clauses, DamaValue value) {
  return g_array_append_val(clauses->values, value)->len;
}

static bool has_text(const char *text) {
  while (text && g_ascii_isspace(*text))
    text++;
  return text && *text;
}

/* What the list can say */

/* What a number may count. */
typedef enum { LEVEL, STRENGTH, MOVES, ACCURACY, DAY, YEAR, QUANTITIES } Quantity;

typedef struct {
  char *words; /* each between spaces */
  char *condition;
  uint32_t quantities; /* a bit for each Quantity that a number beside it may be */
} Term;

static void term_clear(void *data) {
  Term *term = data;
  g_free(term->words);
  g_free(term->condition);
}

static void add_term(GArray *terms, const char *text, const char *condition, uint32_t quantities) {
  GString *words = g_string_new(" ");
  dama_search_words(text, words);
  const Term term = {g_string_free(words, FALSE), g_strdup(condition), quantities};
  g_array_append_val(terms, term);
}

/* Takes both strings. */
static void take_term(GArray *terms, char *text, char *condition, uint32_t quantities) {
  add_term(terms, text, condition, quantities);
  g_free(text);
  g_free(condition);
}

#define NO_OWN_NAME "mode IN (1, 5) AND iif(own_side, black, white) = ''"

static void add_players(GArray *terms, DamaStore *store) {
  take_term(terms, dama_computer_name(1, (DamaElo){0}), g_strdup("level > 0"), 1U << LEVEL);
  take_term(terms, dama_computer_name(1, (DamaElo){true}), g_strdup("level < 0"), 1U << STRENGTH);
  add_term(terms, _("White"), "white = '' AND mode NOT IN (1, 3, 5) AND NOT (own_side AND level)",
           0);
  add_term(terms, _("Black"), "black = '' AND mode NOT IN (1, 3, 5) AND (own_side OR NOT level)",
           0);
  add_term(terms, _("Friend"), "mode = 5 AND iif(own_side, white, black) = ''", 0);
  g_autoptr(GArray) profiles = dama_store_profiles(store, NULL);
  for (uint32_t i = 0; profiles && i < profiles->len; i++) {
    const DamaProfile *profile = &g_array_index(profiles, DamaProfile, i);
    g_autofree char *condition =
        g_strdup_printf(NO_OWN_NAME " AND " DAMA_SQL_OWNER " = %" G_GINT64_FORMAT, profile->id);
    add_term(terms, *profile->name ? profile->name : _("You"), condition, 0);
  }
}

static void add_outcomes(GArray *terms, int64_t profile) {
  G_STATIC_ASSERT(DAMA_HELP_PRACTICE == 32);
  static const struct {
    const char *condition;
    const char *yours; /* whether it must be the profile's own game */
  } phrases[DAMA_PHRASES] = {
      [DAMA_PHRASE_UNFINISHED] = {"result = 0 AND mode <> 4"},
      [DAMA_PHRASE_WHITE_WON] = {"result = 1", "NOT"},
      [DAMA_PHRASE_BLACK_WON] = {"result = 2", "NOT"},
      [DAMA_PHRASE_DRAW] = {"result = 3"},
      [DAMA_PHRASE_YOU_WON] = {"result = 1 + own_side", ""},
      [DAMA_PHRASE_YOU_LOST] = {"result = 2 - own_side", ""},
      [DAMA_PHRASE_ANALYSIS] = {"result = 0 AND mode = 4"},
      [DAMA_PHRASE_PRACTICE] = {"mode = 1 AND help & 32"},
      [DAMA_PHRASE_HELPED] = {"mode = 1 AND help AND NOT help & 32"},
      [DAMA_PHRASE_SENT] = {"id IN (SELECT game FROM owners WHERE sent)"},
  };
  for (DamaPhrase phrase = 0; phrase < DAMA_PHRASES; phrase++) {
    g_autoptr(GString) condition = g_string_new(phrases[phrase].condition);
    if (phrases[phrase].yours)
      g_string_append_printf(
          condition, " AND %s (mode IN (1, 5) AND " DAMA_SQL_OWNER " = %" G_GINT64_FORMAT ")",
          phrases[phrase].yours, profile);
    add_term(terms, dama_phrase_text(phrase), condition->str, 0);
  }
  for (DamaEnding ending = DAMA_ENDING_NO_PIECES; ending <= DAMA_ENDING_TIME; ending++)
    take_term(terms, g_strdup(dama_ending_name(ending)), g_strdup_printf("ending = %d", ending), 0);
}

#define OWN_REVIEW                                                                                 \
  "mode IN (1, 5) AND EXISTS (SELECT 1 FROM review_sides WHERE game = id AND side = own_side"

static void add_facts(GArray *terms) {
  for (int32_t month = 1; month <= 12; month++)
    for (int32_t day = 0; day <= 1; day++)
      take_term(terms, dama_date_text((DamaDate){FIRST_YEAR, month, day}),
                g_strdup_printf("played / 100000000 %% 100 = %d AND played / 1000000 %% 100 %s 0",
                                month, day ? ">" : "="),
                1U << DAY);
  /* A number for each plural form. Some languages write the first few in words. */
  static const uint32_t counts[] = {0, 1, 2, 3, 11, 100};
  for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
    take_term(terms, dama_moves_text(counts[i]),
              counts[i] < 3 ? g_strdup_printf("(plies + 1) / 2 = %u", counts[i])
                            : g_strdup("plies > 4"),
              1U << MOVES);
  take_term(terms, dama_accuracy_text(0), g_strdup(OWN_REVIEW ")"), 1U << ACCURACY);
}

static GArray *terms_new(DamaStore *store, int64_t profile) {
  GArray *terms = g_array_new(FALSE, FALSE, sizeof(Term));
  g_array_set_clear_func(terms, term_clear);
  add_players(terms, store);
  add_outcomes(terms, profile);
  add_facts(terms);
  return terms;
}

/* Words into conditions */

static bool is_number(const char *word) {
  return !word[strspn(word, "0123456789")];
}

/* Appends " OR …" to `sql`, unless that is NULL, for each term that has the word, and returns
 * their quantities. */
static uint32_t match_terms(const GArray *terms, const char *word, GString *sql) {
  g_autofree char *wanted =
      g_strconcat(" ", word, g_utf8_strlen(word, -1) < SHORTEST_START ? " " : "", NULL);
  uint32_t quantities = 0;
  for (uint32_t i = 0; !is_number(word) && i < terms->len; i++) {
    const Term *term = &g_array_index(terms, Term, i);
    if (!strstr(term->words, wanted))
      continue;
    quantities |= term->quantities;
    if (sql)
      g_string_append_printf(sql, " OR %s", term->condition);
  }
  return quantities;
}

/* The column has one side's level; where the computer played itself, the text has the other. */
#define OTHER_LEVEL                                                                                \
  "mode <> 1 AND level > 0 AND white = '' AND (SELECT instr(pdn, '[DamaWhiteLevel \"' || # || "    \
  "'\"]')"                                                                                         \
  " FROM records WHERE game = id)"

/* Beside a word such as "level", a number is only that. */
static void match_number(DamaClauses *clauses, int64_t number, uint32_t quantities, GString *sql) {
  static const char *const conditions[QUANTITIES] = {
      [LEVEL] = "# > 0 AND level = # OR " OTHER_LEVEL,
      [STRENGTH] = "level = -1 - #",
      [MOVES] = "(plies + 1) / 2 = #",
      [ACCURACY] = OWN_REVIEW " AND round(accuracy) = #)",
      [DAY] = "# > 0 AND played / 1000000 % 100 = #",
      [YEAR] = "# > 0 AND played / 10000000000 = #",
  };
  if (number >= FIRST_YEAR && quantities)
    quantities |= 1U << YEAR;
  for (Quantity quantity = 0; quantity < QUANTITIES; quantity++)
    if (!quantities || quantities & 1U << quantity)
      g_string_append_printf(sql, " OR %s", conditions[quantity]);
  g_autofree char *parameter = g_strdup_printf("?%u", add_value(clauses, dama_int(number)));
  g_string_replace(sql, "#", parameter, 0);
}

/* "1–0", as the list shows it, or as PDN has it. */
static void match_score(const char *words, GString *sql) {
  for (DamaResult result = DAMA_RESULT_WHITE; result <= DAMA_RESULT_DRAW; result++) {
    g_autoptr(GString) score = g_string_new(NULL);
    dama_search_words(dama_result_text(result), score);
    if (g_str_equal(g_strchomp(score->str), words))
      g_string_append_printf(sql, " OR result = %d", result);
  }
}

/* The folded words of the text. A score's stay together, with spaces between them. */
static GPtrArray *split(const char *text) {
  GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
  g_auto(GStrv) parts = g_strsplit_set(text, " \t\n", -1);
  for (size_t i = 0; parts[i] && words->len < MAX_QUERY_WORDS; i++) {
    g_autoptr(GString) folded = g_string_new(NULL);
    g_autoptr(GString) score = g_string_new(NULL);
    dama_search_words(parts[i], folded);
    match_score(g_strchomp(folded->str), score);
    g_auto(GStrv) pieces = g_strsplit(folded->str, " ", score->len ? 1 : -1);
    for (size_t k = 0; pieces[k] && words->len < MAX_QUERY_WORDS; k++)
      g_ptr_array_add(words, g_strdup(pieces[k]));
  }
  return words;
}

/* " OR …" for all that the list may mean by a word; empty if it has no such word. */
static GString *meanings_of(DamaClauses *clauses, const GArray *terms, const GPtrArray *words,
                            uint32_t index) {
  GString *sql = g_string_new(NULL);
  const char *word = words->pdata[index];
  guint64 number = 0;
  if (g_ascii_string_to_unsigned(word, 10, 0, LARGEST_NUMBER, &number, NULL)) {
    const uint32_t before = index > 0 ? match_terms(terms, words->pdata[index - 1], NULL) : 0;
    const uint32_t after =
        index + 1 < words->len ? match_terms(terms, words->pdata[index + 1], NULL) : 0;
    match_number(clauses, (int64_t)number, before | after, sql);
  } else {
    match_score(word, sql);
    match_terms(terms, word, sql);
  }
  return sql;
}

static DamaGameSet *look_up(DamaStore *store, const char *match) {
  return dama_query_set(store, DAMA_QUERY(store, "SELECT rowid FROM search(?)", dama_text(match)));
}

DamaGameSet *dama_search_append(DamaStore *store, DamaClauses *clauses, const char *text,
                                int64_t profile) {
  if (!has_text(text))
    return NULL;
  g_autoptr(GPtrArray) words = split(text);
  g_autoptr(GArray) terms = terms_new(store, profile);
  g_autoptr(GString) indexed = g_string_new(NULL); /* the words that only the index can have */
  for (uint32_t i = 0; i < words->len; i++) {
    /* Folded words hold no quotation mark, so nothing typed can become FTS5 syntax. */
    g_autoptr(GString) match = g_string_new(words->pdata[i]);
    g_string_replace(match, " ", "\"* \"", 0);
    g_string_append(g_string_prepend_c(match, '"'), "\"* ");
    g_autoptr(GString) meanings = meanings_of(clauses, terms, words, i);
    if (meanings->len == 0) {
      g_string_append(indexed, match->str);
      continue;
    }
    DamaGameSet *games = look_up(store, match->str);
    g_ptr_array_add(clauses->sets, games);
    dama_game_set_fill_gaps(games);
    if (games->len > 0)
      g_string_append_printf(meanings, " OR among(?%u, id)", add_value(clauses, dama_set(games)));
    g_string_append_printf(clauses->sql, " AND (%s)", meanings->str + strlen(" OR "));
  }
  /* Punctuation alone finds nothing. */
  if (words->len == 0)
    return dama_game_set_new();
  return indexed->len > 0 ? look_up(store, indexed->str) : NULL;
}
