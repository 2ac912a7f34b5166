#include "ui/games/game-text.h"

#include "base/i18n.h"
#include "record/phrases.h"
#include "ui/common/figures.h"

#define DOT " · "

enum { MAX_SHOWN_CHARACTERS = 100 };

char *dama_one_line(const char *text) {
  GString *line = g_string_new(NULL);
  for (uint32_t i = 0; *text && i < MAX_SHOWN_CHARACTERS; i++, text = g_utf8_next_char(text)) {
    const gunichar character = g_utf8_get_char(text);
    const bool blank = g_unichar_iscntrl(character) || g_unichar_isspace(character);
    g_string_append_unichar(line, blank ? ' ' : character);
  }
  if (*text)
    g_string_append(line, "…");
  return g_string_free(line, FALSE);
}

/* A line takes its direction from its first letter outside isolates, so a mark leads each. */
static void append_part(GString *line, const char *separator, const char *part) {
  enum { LEFT_MARK = 0x200e, RIGHT_MARK = 0x200f };
  if (!part || !*part)
    return;
  if (line->len > 0)
    g_string_append(line, separator);
  g_autofree char *apart = dama_isolate(part);
  if (!g_str_equal(apart, part))
    g_string_append_unichar(line, dama_is_right_to_left() ? RIGHT_MARK : LEFT_MARK);
  g_string_append(line, apart);
}

char *dama_summary_title(const DamaSummary *game) {
  g_autofree char *white = dama_one_line(game->players[DAMA_WHITE]);
  g_autofree char *black = dama_one_line(game->players[DAMA_BLACK]);
  GString *line = g_string_new(NULL);
  append_part(line, "", white);
  append_part(line, " – ", black);
  return g_string_free(line, FALSE);
}

char *dama_summary_score(const DamaSummary *game) {
  static const char *const points[][2] = {[DAMA_RESULT_WHITE] = {"1", "0"},
                                          [DAMA_RESULT_BLACK] = {"0", "1"},
                                          [DAMA_RESULT_DRAW] = {"½", "½"}};
  const char *const *pair = points[game->result];
  return pair[0] ? dama_match_score_text(pair[DAMA_WHITE], pair[DAMA_BLACK]) : NULL;
}

char *dama_summary_outcome(const DamaSummary *game, int64_t profile) {
  GString *line = g_string_new(
      game->damaged ? _("This game is damaged")
                    : dama_phrase_text(dama_result_phrase(&game->details, game->result, profile)));
  append_part(line, DOT, dama_ending_name(game->details.ending));
  append_part(line, DOT, dama_unrated_text(&game->details));
  return g_string_free(line, FALSE);
}

char *dama_summary_facts(const DamaSummary *game) {
  DamaDate date;
  g_autofree char *day = dama_date_parse(game->date, &date) ? dama_date_text(date) : NULL;
  g_autofree char *length = game->damaged ? NULL : dama_moves_text((game->plies + 1) / 2);
  g_autofree char *accuracy = game->accuracy >= 0 ? dama_accuracy_text(game->accuracy) : NULL;
  g_autofree char *event = game->event ? dama_one_line(game->event) : NULL;
  g_autofree char *notes = game->notes ? dama_one_line(game->notes) : NULL;
  GString *line = g_string_new(day);
  append_part(line, DOT, length);
  append_part(line, DOT, accuracy);
  append_part(line, DOT, event);
  append_part(line, DOT, notes);
  return g_string_free(line, FALSE);
}

char *dama_event_text(const DamaRecord *record) {
  static const char *const tags[] = {"Event", "Site"};
  GString *line = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
    const char *value = dama_record_tag(record, tags[i]);
    g_autofree char *part = value ? dama_one_line(value) : NULL;
    append_part(line, DOT, part);
  }
  DamaDate date;
  g_autofree char *day =
      dama_date_parse(dama_record_tag(record, "Date"), &date) ? dama_date_text(date) : NULL;
  append_part(line, DOT, day);
  return g_string_free(line, FALSE);
}
