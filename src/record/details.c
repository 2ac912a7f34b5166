#include "record/details.h"

#include "base/i18n.h"

enum { MAX_LEVEL = 99, MAX_SECONDS = 1000 * 1000 * 1000, MAX_COUNT = 9999, EVENING_HOURS = 8 };

/* In the order of their enums. The first of each is the default, and is not written. */
static const char *const modes[] = {"",         "computer", "two-players", "watch",
                                    "analysis", "friend",   NULL};
static const char *const endings[] = {
    "", "no-pieces", "one-each", "blocked", "repetition", "resignation", "agreement", "time", NULL};
static const char *const helps[] = {"hint",       "lines",    "take-back", "trial",
                                    "evaluation", "practice", NULL};
static const char *const level_tags[] = {"DamaWhiteLevel", "DamaBlackLevel"};
static const char *const elo_tags[] = {"DamaWhiteElo", "DamaBlackElo"};
static const char *const profile_tags[] = {DAMA_TAG_WHITE_PROFILE, DAMA_TAG_BLACK_PROFILE};

static uint32_t read_choice(const DamaRecord *self, const char *tag, const char *const *choices) {
  const char *value = dama_record_tag(self, tag);
  for (uint32_t i = 0; value && choices[i]; i++)
    if (!g_ascii_strcasecmp(value, choices[i]))
      return i;
  return 0;
}

static int32_t read_number(const DamaRecord *self, const char *tag, int32_t min, int32_t max) {
  const char *value = dama_record_tag(self, tag);
  gint64 number = 0;
  if (value)
    g_ascii_string_to_signed(value, 10, min, max, &number, NULL);
  return (int32_t)number;
}

static void write_number(DamaRecord *self, const char *tag, int32_t number) {
  char text[16];
  g_snprintf(text, sizeof text, "%d", number);
  dama_record_set_tag(self, tag, number ? text : NULL);
}

/* Numbers with spaces between them, such as "2 1 0". Any that is missing or bad is 0. */
static uint32_t read_count(const DamaRecord *self, const char *tag, uint32_t index) {
  const char *value = dama_record_tag(self, tag);
  if (!value)
    return 0;
  g_auto(GStrv) words = g_strsplit(value, " ", (int)index + 2);
  guint64 count = 0;
  if (index < g_strv_length(words))
    g_ascii_string_to_unsigned(words[index], 10, 0, MAX_COUNT, &count, NULL);
  return (uint32_t)count;
}

static void write_counts(DamaRecord *self, const char *tag, const uint32_t *counts, size_t length) {
  g_autoptr(GString) value = g_string_new(NULL);
  bool any = false;
  for (size_t i = 0; i < length; i++) {
    g_string_append_printf(value, i ? " %u" : "%u", counts[i]);
    any |= counts[i] > 0;
  }
  dama_record_set_tag(self, tag, any ? value->str : NULL);
}

static DamaElo read_elo(const DamaRecord *self, const char *tag) {
  const char *value = dama_record_tag(self, tag);
  gint64 rating = 0;
  const bool given = value && g_ascii_string_to_signed(value, 10, 0, DAMA_MAX_ELO, &rating, NULL);
  return (DamaElo){given, (int32_t)rating};
}

static void write_elo(DamaRecord *self, const char *tag, DamaElo elo) {
  char text[16];
  g_snprintf(text, sizeof text, "%d", elo.rating);
  dama_record_set_tag(self, tag, elo.given ? text : NULL);
}

/* Two times in seconds, such as "300+2.5"; the second may be missing. Anything else gives zeros. */
static void read_times(const DamaRecord *self, const char *tag, char joint, int64_t *first_ms,
                       int64_t *second_ms) {
  const char *value = dama_record_tag(self, tag);
  if (!value)
    return;
  char *end;
  const double first = g_ascii_strtod(value, &end);
  const double second = *end == joint ? g_ascii_strtod(end + 1, &end) : 0;
  if (!*end && first >= 0 && first < MAX_SECONDS && second >= 0 && second < MAX_SECONDS) {
    *first_ms = (int64_t)(first * 1e6 + 500) / 1000;
    *second_ms = (int64_t)(second * 1e6 + 500) / 1000;
  }
}

static void write_times(DamaRecord *self, const char *tag, char joint, int64_t first_ms,
                        int64_t second_ms) {
  char first[G_ASCII_DTOSTR_BUF_SIZE];
  char second[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *value = g_strdup_printf(
      "%s%c%s", g_ascii_formatd(first, sizeof first, "%.12g", (double)MAX(first_ms, 0) / 1000),
      joint, g_ascii_formatd(second, sizeof second, "%.12g", (double)MAX(second_ms, 0) / 1000));
  dama_record_set_tag(self, tag, first_ms || second_ms ? value : NULL);
}

static void write_help(DamaRecord *self, uint32_t help) {
  g_autoptr(GString) list = g_string_new(NULL);
  for (uint32_t i = 0; helps[i]; i++)
    if (help & 1U << i)
      g_string_append_printf(list, "%s ", helps[i]);
  dama_record_set_tag(self, "DamaHelp", list->len ? list->str : NULL);
}

static void read_owners(const DamaRecord *self, DamaDetails *details) {
  details->sent = read_number(self, DAMA_TAG_SENT, 0, 1);
  if (details->sent)
    details->mode = DAMA_MODE_IMPORTED;
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const bool alone = dama_mode_has_own_side(details->mode) && side == details->own_side;
    const char *value = dama_record_tag(self, profile_tags[side]);
    gint64 id = alone ? DAMA_FIRST_PROFILE : 0;
    gint64 given = 0;
    if (value && (alone || details->mode == DAMA_MODE_TWO_PLAYERS) &&
        g_ascii_string_to_signed(value, 10, 1, G_MAXINT64, &given, NULL))
      id = given;
    details->profiles[side] = id;
  }
}

void dama_record_set_profiles(DamaRecord *self, const DamaDetails *details) {
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const int64_t id = details->profiles[side];
    const bool implied = dama_mode_has_own_side(details->mode) && id == DAMA_FIRST_PROFILE;
    g_autofree char *text = id && !implied ? g_strdup_printf("%" G_GINT64_FORMAT, id) : NULL;
    dama_record_set_tag(self, profile_tags[side], text);
  }
}

static DamaDetails read_tags(const DamaRecord *self) {
  const char *side = dama_record_tag(self, "DamaSide");
  const char *touched = dama_record_tag(self, "DamaTouched");
  const char *help = dama_record_tag(self, "DamaHelp");
  DamaDetails details = {
      .mode = read_choice(self, "DamaMode", modes),
      .own_side = side && !g_ascii_strcasecmp(side, "black") ? DAMA_BLACK : DAMA_WHITE,
      .handicap = read_number(self, "DamaHandicap", -DAMA_MAX_PIECES, DAMA_MAX_PIECES),
      .touch_move = read_number(self, "DamaTouchMove", 0, 1),
      .touched = touched && strlen(touched) == 2 ? dama_square_parse(touched) : DAMA_NO_SQUARE,
      .starred = read_number(self, "DamaStar", 0, 1),
      .ending = read_choice(self, "DamaEnding", endings),
      .draw_limit = read_number(self, "DamaDrawLimit", 0, MAX_COUNT),
      .score.draws = read_count(self, "DamaScore", 2),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(level_tags); i++) {
    details.draws_offered[i] = read_count(self, "DamaDrawOffers", i);
    details.score.wins[i] = read_count(self, "DamaScore", i);
    details.levels[i] = read_number(self, level_tags[i], 0, MAX_LEVEL);
    if (details.levels[i] > 0)
      details.elos[i] = read_elo(self, elo_tags[i]);
  }
  for (uint32_t i = 0; help && helps[i]; i++)
    if (strstr(help, helps[i]))
      details.help |= 1U << i;
  read_times(self, "TimeControl", '+', &details.base_ms, &details.increment_ms);
  read_times(self, "DamaClocks", ' ', &details.clocks_ms[DAMA_WHITE],
             &details.clocks_ms[DAMA_BLACK]);
  read_owners(self, &details);
  return details;
}

static DamaEnding board_ending(const DamaRecord *self) {
  if (dama_record_result(self) == DAMA_RESULT_NONE)
    return DAMA_ENDING_NONE;
  DamaResult result = DAMA_RESULT_NONE;
  const DamaEnding ending = dama_node_ending(dama_record_last(self), &result);
  return result == dama_record_result(self) ? ending : DAMA_ENDING_NONE;
}

DamaDetails dama_record_details(const DamaRecord *self) {
  DamaDetails details = read_tags(self);
  if (details.ending == DAMA_ENDING_NONE)
    details.ending = board_ending(self);
  return details;
}

void dama_record_set_details(DamaRecord *self, const DamaDetails *details) {
  const DamaDetails old = read_tags(self);
  const bool has_side = dama_mode_has_own_side(details->mode) || details->own_side == DAMA_BLACK;
  const char *side = details->own_side == DAMA_WHITE ? "white" : "black";
  const bool tell_ending = details->ending && details->ending != board_ending(self);
  char square[DAMA_SQUARE_TEXT_SIZE];

  /* Someone else's game keeps how it was played, for when it is claimed. */
  if (!old.sent) {
    dama_record_set_tag(self, "DamaMode", details->mode ? modes[details->mode] : NULL);
    dama_record_set_tag(self, "DamaSide", has_side ? side : NULL);
    dama_record_set_profiles(self, details);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(level_tags); i++) {
    write_number(self, level_tags[i], (int32_t)details->levels[i]);
    write_elo(self, elo_tags[i], details->elos[i]);
  }
  write_help(self, details->help);
  write_number(self, "DamaHandicap", details->handicap);
  write_number(self, "DamaTouchMove", details->touch_move);
  dama_record_set_tag(self, "DamaTouched",
                      details->touch_move && details->touched < DAMA_SQUARES
                          ? dama_square_format(details->touched, square)
                          : NULL);
  write_number(self, "DamaDrawLimit", (int32_t)details->draw_limit);
  write_counts(self, "DamaDrawOffers", details->draws_offered, 2);
  const DamaScore *score = &details->score;
  write_counts(self, "DamaScore", (uint32_t[]){score->wins[0], score->wins[1], score->draws}, 3);
  write_number(self, "DamaStar", details->starred);
  dama_record_set_tag(self, "DamaEnding", tell_ending ? endings[details->ending] : NULL);
  write_times(self, "DamaClocks", ' ', details->clocks_ms[DAMA_WHITE],
              details->clocks_ms[DAMA_BLACK]);
  /* Other programs write this tag too, in forms that must survive a change to something else. */
  if (details->base_ms != old.base_ms || details->increment_ms != old.increment_ms)
    write_times(self, "TimeControl", '+', details->base_ms, details->increment_ms);
}

void dama_record_stamp(DamaRecord *self) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *id = g_uuid_string_random();
  g_autofree char *date = g_date_time_format(now, "%Y.%m.%d");
  g_autofree char *time = g_date_time_format(now, "%H:%M:%S");
  dama_record_set_tag(self, DAMA_TAG_ID, id);
  dama_record_set_tag(self, "Date", date);
  dama_record_set_tag(self, "Time", time);
}

bool dama_record_is_recent(const DamaRecord *self) {
  const char *date = dama_record_tag(self, "Date");
  const char *time = dama_record_tag(self, "Time");
  if (!date || !time)
    return false;
  g_autofree char *text = g_strdelimit(g_strconcat(date, "T", time, NULL), ".", '-');
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autoptr(GDateTime) begun = g_date_time_new_from_iso8601(text, g_date_time_get_timezone(now));
  return begun && g_date_time_difference(now, begun) < EVENING_HOURS * G_TIME_SPAN_HOUR;
}

DamaScore dama_record_score(const DamaRecord *self) {
  DamaScore score = read_tags(self).score;
  score.wins[DAMA_WHITE] += dama_record_result(self) == DAMA_RESULT_WHITE;
  score.wins[DAMA_BLACK] += dama_record_result(self) == DAMA_RESULT_BLACK;
  score.draws += dama_record_result(self) == DAMA_RESULT_DRAW;
  return score;
}

DamaEnding dama_node_ending(const DamaNode *node, DamaResult *result) {
  static const DamaEnding by_outcome[] = {
      [DAMA_OUTCOME_NONE] = DAMA_ENDING_NONE,
      [DAMA_OUTCOME_NO_PIECES] = DAMA_ENDING_NO_PIECES,
      [DAMA_OUTCOME_ONE_EACH] = DAMA_ENDING_ONE_EACH,
      [DAMA_OUTCOME_BLOCKED] = DAMA_ENDING_BLOCKED,
      [DAMA_OUTCOME_REPETITION] = DAMA_ENDING_REPETITION,
  };
  g_autoptr(GArray) history = dama_node_history(node);
  DamaSide winner = DAMA_WHITE;
  const DamaOutcome outcome =
      dama_outcome(&g_array_index(history, DamaPosition, 0), history->len, &winner);
  if (!result)
    return by_outcome[outcome];
  if (outcome == DAMA_OUTCOME_NONE)
    *result = DAMA_RESULT_NONE;
  else if (outcome == DAMA_OUTCOME_ONE_EACH || outcome == DAMA_OUTCOME_REPETITION)
    *result = DAMA_RESULT_DRAW;
  else
    *result = winner == DAMA_WHITE ? DAMA_RESULT_WHITE : DAMA_RESULT_BLACK;
  return by_outcome[outcome];
}

const char *dama_ending_word(DamaEnding ending) {
  return endings[ending];
}

const char *dama_ending_name(DamaEnding ending) {
  static const char *const names[] = {
      [DAMA_ENDING_NO_PIECES] = N_("All pieces taken"),
      [DAMA_ENDING_ONE_EACH] = N_("One piece each"),
      [DAMA_ENDING_BLOCKED] = N_("No move left"),
      [DAMA_ENDING_REPETITION] = N_("Repetition"),
      [DAMA_ENDING_RESIGNATION] = N_("Resignation"),
      [DAMA_ENDING_AGREEMENT] = N_("Agreement"),
      [DAMA_ENDING_TIME] = N_("Out of time"),
  };
  return ending == DAMA_ENDING_NONE ? "" : _(names[ending]);
}

char *dama_computer_name(uint32_t level, DamaElo elo) {
  /* Translators: %d is a rating, such as 400 */
  return elo.given ? g_strdup_printf(_("Computer, strength %d"), elo.rating)
                   : g_strdup_printf(_("Computer, level %u"), level);
}

char *dama_record_player_name(const DamaRecord *self, DamaSide side) {
  const char *name = dama_record_tag(self, side == DAMA_WHITE ? "White" : "Black");
  if (name)
    return g_strdup(name);
  const DamaDetails details = read_tags(self);
  if (details.levels[side] > 0)
    return dama_computer_name(details.levels[side], details.elos[side]);
  if (dama_mode_has_own_side(details.mode) && details.own_side == side)
    return g_strdup(_("You"));
  if (details.mode == DAMA_MODE_FRIEND)
    /* Translators: stands for the name of a friend who has not given one */
    return g_strdup(_("Friend"));
  return g_strdup(side == DAMA_WHITE ? _("White") : _("Black"));
}
