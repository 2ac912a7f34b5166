#include "ui/common/figures.h"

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

char *dama_games_text(uint32_t games) {
  return g_strdup_printf(ngettext("%u game", "%u games", games), games);
}

char *dama_percent_text(double percent) {
  /* Translators: a percentage. */
  return g_strdup_printf(_("%.0f%%"), percent);
}

char *dama_points_text(DamaTally tally) {
  const uint32_t games = dama_tally_games(tally);
  return games ? dama_percent_text(100 * (tally.wins + tally.draws / 2.0) / games) : g_strdup("–");
}

char *dama_tally_text(DamaTally tally) {
  /* Translators: numbers of games. */
  return g_strdup_printf(_("%u won, %u drawn, %u lost"), tally.wins, tally.draws, tally.losses);
}
