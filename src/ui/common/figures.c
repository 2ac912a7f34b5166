#include "ui/common/figures.h"

#include "base/i18n.h"

char *dama_games_text(uint32_t games) {
  return g_strdup_printf(ngettext("%u game", "%u games", games), games);
}

char *dama_percent_text(double percent) {
  /* Translators: a percentage. */
  return g_strdup_printf(_("%.0f%%"), percent);
}

char *dama_quarters_text(uint32_t quarters) {
  static const char *const fractions[] = {"", "¼", "½", "¾"};
  return quarters > 0 && quarters < 4
             ? g_strdup(fractions[quarters])
             : g_strdup_printf("%u%s", quarters / 4, fractions[quarters % 4]);
}

char *dama_points_text(DamaTally tally) {
  const uint32_t games = dama_tally_games(tally);
  return games ? dama_percent_text(100 * (tally.wins + tally.draws / 2.0) / games) : g_strdup("–");
}

char *dama_tally_text(DamaTally tally) {
  /* Translators: numbers of games. */
  return g_strdup_printf(_("%u won, %u drawn, %u lost"), tally.wins, tally.draws, tally.losses);
}

char *dama_match_score_text(const char *first, const char *second) {
  /* Between these marks each number is a run of its own, in a text that goes from the right. */
  return g_strdup_printf(dama_is_right_to_left() ? "\u200f%s\u200f–\u200f%s" : "%s–%s", first,
                         second);
}

static const char *sign_of(int32_t number) {
  return number > 0 ? "+" : number < 0 ? "−" : "";
}

char *dama_men_text(int32_t score) {
  return g_strdup_printf("%s%.2f", sign_of(score), ABS(score) / 100.0);
}

char *dama_decided_text(int32_t moves) {
  return g_strdup_printf("%s#%d", sign_of(moves), ABS(moves));
}
