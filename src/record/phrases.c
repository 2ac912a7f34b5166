#include "record/phrases.h"

#include "base/i18n.h"

char *dama_date_text(DamaDate date) {
  g_autoptr(GDateTime) time =
      g_date_time_new_utc(date.year, MAX(date.month, 1), MAX(date.day, 1), 0, 0, 0);
  if (!time)
    return NULL;
  if (!date.month)
    return g_date_time_format(time, "%Y");
  if (!date.day)
    /* Translators: a month and a year, in the codes of g_date_time_format(). */
    /* xgettext:no-c-format */
    return g_date_time_format(time, _("%OB %Y"));
  /* Translators: a date, in the codes of g_date_time_format(). */
  /* xgettext:no-c-format */
  return g_date_time_format(time, _("%-d %b %Y"));
}

char *dama_moves_text(uint32_t moves) {
  return g_strdup_printf(ngettext("%u move", "%u moves", moves), moves);
}

char *dama_accuracy_text(double percent) {
  return g_strdup_printf(_("Accuracy %.0f%%"), percent);
}

const char *dama_phrase_text(DamaPhrase phrase) {
  static const char *const texts[DAMA_PHRASES] = {
      [DAMA_PHRASE_UNFINISHED] = N_("Unfinished"),
      [DAMA_PHRASE_WHITE_WON] = N_("White won"),
      [DAMA_PHRASE_BLACK_WON] = N_("Black won"),
      [DAMA_PHRASE_DRAW] = N_("Draw"),
      [DAMA_PHRASE_YOU_WON] = N_("You won"),
      [DAMA_PHRASE_YOU_LOST] = N_("You lost"),
      [DAMA_PHRASE_ANALYSIS] = N_("Analysis"),
      /* Translators: in the list of games, one that was played for practice and is not rated. */
      [DAMA_PHRASE_PRACTICE] = N_("Practice"),
      [DAMA_PHRASE_HELPED] = N_("With help"),
      /* Translators: in the list of games, one that another person played and sent. */
      [DAMA_PHRASE_SENT] = N_("Someone else’s game"),
  };
  return _(texts[phrase]);
}

DamaPhrase dama_result_phrase(const DamaDetails *details, DamaResult result, int64_t profile) {
  if (result == DAMA_RESULT_NONE)
    return details->mode == DAMA_MODE_ANALYSIS ? DAMA_PHRASE_ANALYSIS : DAMA_PHRASE_UNFINISHED;
  if (result == DAMA_RESULT_DRAW)
    return DAMA_PHRASE_DRAW;
  const DamaSide winner = result == DAMA_RESULT_WHITE ? DAMA_WHITE : DAMA_BLACK;
  if (dama_mode_has_own_side(details->mode) && details->profiles[details->own_side] == profile)
    return winner == details->own_side ? DAMA_PHRASE_YOU_WON : DAMA_PHRASE_YOU_LOST;
  return winner == DAMA_WHITE ? DAMA_PHRASE_WHITE_WON : DAMA_PHRASE_BLACK_WON;
}

const char *dama_unrated_text(const DamaDetails *details) {
  if (details->sent)
    return dama_phrase_text(DAMA_PHRASE_SENT);
  if (details->mode != DAMA_MODE_COMPUTER || !details->help)
    return NULL;
  return dama_phrase_text(details->help & DAMA_HELP_PRACTICE ? DAMA_PHRASE_PRACTICE
                                                             : DAMA_PHRASE_HELPED);
}
