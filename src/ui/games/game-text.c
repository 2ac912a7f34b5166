#include "ui/games/game-text.h"

#include "base/i18n.h"
#include "ui/common/figures.h"

#include <gtk/gtk.h>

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

static bool goes_against(const char *text, bool right_to_left) {
  for (; *text; text = g_utf8_next_char(text)) {
    const GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(text));
    const bool from_right = script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_HEBREW;
    if (script != G_UNICODE_SCRIPT_COMMON && from_right != right_to_left)
      return true;
  }
  return false;
}

/* A text in the other direction is set apart, or it would change places with its neighbours, and
 * White with Black. */
static void append_part(GString *line, const char *separator, const char *part) {
  enum { LEFT_MARK = 0x200e, RIGHT_MARK = 0x200f, ISOLATE = 0x2068, END_ISOLATE = 0x2069 };
  if (!part || !*part)
    return;
  if (line->len > 0)
    g_string_append(line, separator);
  const bool right_to_left = gtk_widget_get_default_direction() == GTK_TEXT_DIR_RTL;
  const bool apart = goes_against(part, right_to_left);
  if (apart) {
    g_string_append_unichar(line, right_to_left ? RIGHT_MARK : LEFT_MARK);
    g_string_append_unichar(line, ISOLATE);
  }
  g_string_append(line, part);
  if (apart)
    g_string_append_unichar(line, END_ISOLATE);
}

char *dama_summary_title(const DamaSummary *game) {
  g_autofree char *white = dama_one_line(game->players[DAMA_WHITE]);
  g_autofree char *black = dama_one_line(game->players[DAMA_BLACK]);
  GString *line = g_string_new(NULL);
  append_part(line, "", white);
  append_part(line, " – ", black);
  return g_string_free(line, FALSE);
}

const char *dama_summary_score(const DamaSummary *game) {
  static const char *const scores[] = {
      [DAMA_RESULT_WHITE] = "1–0", [DAMA_RESULT_BLACK] = "0–1", [DAMA_RESULT_DRAW] = "½–½"};
  return scores[game->result];
}

int32_t dama_summary_own_result(const DamaSummary *game) {
  if (game->details.mode != DAMA_MODE_COMPUTER || game->result == DAMA_RESULT_NONE ||
      game->result == DAMA_RESULT_DRAW)
    return 0;
  return (game->result == DAMA_RESULT_WHITE) == (game->details.own_side == DAMA_WHITE) ? 1 : -1;
}

static const char *result_name(const DamaSummary *game) {
  const int32_t own = dama_summary_own_result(game);
  if (game->damaged)
    return _("This game is damaged");
  if (own != 0)
    return own > 0 ? _("You won") : _("You lost");
  switch (game->result) {
  case DAMA_RESULT_WHITE:
    return _("White won");
  case DAMA_RESULT_BLACK:
    return _("Black won");
  case DAMA_RESULT_DRAW:
    return _("Draw");
  default:
    return game->details.mode == DAMA_MODE_ANALYSIS ? _("Analysis") : _("Unfinished");
  }
}

char *dama_summary_outcome(const DamaSummary *game) {
  GString *line = g_string_new(result_name(game));
  append_part(line, DOT, dama_ending_name(game->details.ending));
  if (game->details.mode == DAMA_MODE_COMPUTER && game->details.help)
    append_part(line, DOT, _("With help"));
  return g_string_free(line, FALSE);
}

char *dama_summary_facts(const DamaSummary *game) {
  DamaDate date;
  g_autofree char *day = dama_date_parse(game->date, &date) ? dama_date_text(date) : NULL;
  g_autofree char *length = game->damaged ? NULL : dama_moves_text((game->plies + 1) / 2);
  g_autofree char *accuracy =
      game->accuracy >= 0 ? g_strdup_printf(_("Accuracy %.0f%%"), game->accuracy) : NULL;
  g_autofree char *event = game->event ? dama_one_line(game->event) : NULL;
  g_autofree char *notes = game->notes ? dama_one_line(game->notes) : NULL;
  GString *line = g_string_new(day);
  append_part(line, DOT, length);
  append_part(line, DOT, accuracy);
  append_part(line, DOT, event);
  append_part(line, DOT, notes);
  return g_string_free(line, FALSE);
}
