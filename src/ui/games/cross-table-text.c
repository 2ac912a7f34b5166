#include "ui/games/cross-table-text.h"

#include "base/i18n.h"
#include "ui/common/figures.h"
#include "ui/games/game-text.h"

enum { MOST_FIGURES = 4 };

static DamaTally tally_of(const DamaEncounter *games, uint32_t count) {
  DamaTally tally = {0};
  for (uint32_t i = 0; i < count; i++) {
    tally.wins += games[i].score == 2;
    tally.draws += games[i].score == 1;
    tally.losses += games[i].score == 0;
  }
  return tally;
}

char *dama_encounters_figures(const DamaEncounter *games, uint32_t count) {
  static const char *const figures[] = {"*", "0", "½", "1"};
  if (count > MOST_FIGURES) {
    const DamaTally tally = tally_of(games, count);
    const uint32_t finished = dama_tally_games(tally);
    g_autofree char *points = dama_quarters_text(4 * tally.wins + 2 * tally.draws);
    return g_strdup_printf("%s/%u%s", points, finished, finished < count ? " *" : "");
  }
  GString *text = g_string_new(NULL);
  for (uint32_t i = 0; i < count; i++)
    g_string_append_printf(text, "%s%s", i ? "\u2002" : "",
                           figures[games[i].score - DAMA_UNFINISHED_SCORE]);
  return g_string_free(text, FALSE);
}

static char *name_in_sentence(const DamaTableRow *row) {
  g_autofree char *line = dama_one_line(row->name);
  return dama_isolate(line);
}

char *dama_encounters_text(const DamaCrossTable *table, const DamaTableRow *row,
                           const DamaEncounter *games, uint32_t count) {
  const DamaTally tally = tally_of(games, count);
  const uint32_t unfinished = count - dama_tally_games(tally);
  g_autofree char *player = name_in_sentence(row);
  g_autofree char *opponent =
      name_in_sentence(&g_array_index(table->rows, DamaTableRow, games->opponent));
  g_autofree char *results = dama_tally_text(tally);
  GString *text = g_string_new(NULL);
  /* Translators: two names, and such as "1 won, 1 drawn, 0 lost". */
  g_string_printf(text, _("%s against %s: %s"), player, opponent, results);
  if (unfinished > 0)
    g_string_append_printf(g_string_append(text, ". "),
                           ngettext("%u unfinished", "%u unfinished", unfinished), unfinished);
  return g_string_free(text, FALSE);
}

char *dama_table_row_text(const DamaTableRow *row) {
  g_autofree char *name = name_in_sentence(row);
  return g_strdup_printf(_("Rank %u: %s. Points: %.6g. Games: %u. Tie-break: %.8g."), row->rank,
                         name, row->score / 2.0, row->finished, row->tie_break / 4.0);
}

char *dama_cross_table_legend(const DamaCrossTable *table) {
  GString *text = g_string_new(
      _("A win is one point, and a draw half. Equal points are ranked by the Sonneborn–Berger "
        "tie-break (the points of each opponent beaten, and half of each one drawn with), and then "
        "by wins."));
  if (table->unfinished > 0)
    g_string_append_printf(g_string_append_c(text, '\n'),
                           ngettext("%u unfinished game, marked *, does not count.",
                                    "%u unfinished games, marked *, do not count.",
                                    table->unfinished),
                           table->unfinished);
  if (table->left_out > 0)
    g_string_append_printf(g_string_append_c(text, '\n'),
                           ngettext("%u game does not name two players, and is left out.",
                                    "%u games do not name two players, and are left out.",
                                    table->left_out),
                           table->left_out);
  return g_string_free(text, FALSE);
}
