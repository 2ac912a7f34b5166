#include "ui/play/score-text.h"

#include "base/i18n.h"
#include "ui/common/figures.h"

#include <math.h>

static int32_t white_score(const DamaPosition *position, const DamaLine *line) {
  return position->turn == DAMA_WHITE ? line->score : -line->score;
}

static uint32_t moves_to_win(const DamaLine *line) {
  return (line->plies + 1) / 2;
}

char *dama_score_text(const DamaPosition *position, const DamaLine *line) {
  const int32_t score = white_score(position, line);
  if (line->proof == DAMA_PROOF_DRAW)
    return g_strdup("½");
  if (line->proof == DAMA_PROOF_NONE)
    return dama_men_text(score);
  if (line->plies == 0)
    return g_strdup(score > 0 ? "1–0" : "0–1");
  return dama_decided_text((score > 0 ? 1 : -1) * (int32_t)moves_to_win(line));
}

double dama_white_chance(const DamaPosition *position, const DamaLine *line) {
  return dama_winning_chance(white_score(position, line), position->rules);
}

char *dama_chances_text(const DamaPosition *position, const DamaLine *line) {
  const bool white = white_score(position, line) >= 0;
  if (line->proof == DAMA_PROOF_DRAW)
    return g_strdup(_("Draw"));
  if (line->proof == DAMA_PROOF_NONE) {
    const int32_t percent = (int32_t)lround(100 * dama_white_chance(position, line));
    /* Translators: a side's winning chances */
    return white ? g_strdup_printf(_("White’s chances: %d%%"), percent)
                 : g_strdup_printf(_("Black’s chances: %d%%"), 100 - percent);
  }
  if (line->plies == 0)
    return g_strdup(white ? _("White wins") : _("Black wins"));
  const uint32_t moves = moves_to_win(line);
  if (white)
    return g_strdup_printf(ngettext("White wins in %u move", "White wins in %u moves", moves),
                           moves);
  return g_strdup_printf(ngettext("Black wins in %u move", "Black wins in %u moves", moves), moves);
}

char *dama_line_text(const DamaPosition *position, const DamaMove *moves, size_t count,
                     DamaPosition *after) {
  GString *text = g_string_new(NULL);
  DamaPosition current = *position;
  for (size_t i = 0; i < count; i++) {
    char move[DAMA_MOVE_TEXT_SIZE];
    g_string_append_printf(text, "%s%s", i ? "  " : "", dama_move_format(&current, moves[i], move));
    current = dama_play(&current, moves[i]);
  }
  if (after)
    *after = current;
  return g_string_free(text, FALSE);
}
