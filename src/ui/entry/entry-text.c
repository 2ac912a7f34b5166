#include "ui/entry/entry-text.h"

#include "base/i18n.h"
#include "render/wording.h"

static char *move_after(DamaDesk *desk, const DamaNode *node) {
  return dama_record_move_after(dama_game_get_record(dama_desk_get_game(desk)), node);
}

static char *adding_text(DamaDesk *desk, const DamaNode *tip) {
  const char *turn = dama_wording_turn(tip->position.turn);
  if (dama_node_ending(tip, NULL) != DAMA_ENDING_NONE)
    return g_strdup(_("The game is over"));
  if (!tip->parent)
    return g_strdup(_("Move on the board, or type and press Space"));
  if (!dama_node_is_forced_capture(tip))
    return g_strdup(turn);
  g_autofree char *capture = move_after(desk, tip->parent);
  /* Translators: %s is a capture such as e4xe6, which was the only legal move */
  g_autofree char *forced = g_strdup_printf(_("%s was forced"), capture);
  return g_strconcat(forced, " · ", turn, NULL);
}

char *dama_writing_detail(DamaDesk *desk) {
  const DamaPen pen = dama_scribe_get_pen(dama_desk_get_scribe(desk));
  const DamaNode *shown = dama_desk_get_shown(desk);
  if (pen == DAMA_PEN_ADD)
    return adding_text(desk, shown);
  if (pen == DAMA_PEN_VARY)
    return g_strdup(_("A move here continues the variation"));
  if (pen == DAMA_PEN_MEND)
    return g_strdup(_("Play the right move, or edit the text"));
  g_autofree char *next = move_after(desk, shown);
  if (!next)
    return g_strdup(_("Play the missing move"));
  /* Translators: in this and the next, %s is a move such as e3-e4 */
  return g_strdup_printf(pen == DAMA_PEN_REPLACE ? _("Play the move that replaces %s")
                                                 : _("Play the move that goes before %s"),
                         next);
}

const char *dama_writing_title(DamaDesk *desk) {
  DamaScribe *scribe = dama_desk_get_scribe(desk);
  const DamaPen pen = dama_scribe_get_pen(scribe);
  const bool entering = pen == DAMA_PEN_ADD || pen == DAMA_PEN_VARY;
  return entering && dama_scribe_get_task(scribe) == DAMA_SCRIBE_ENTERING
             ? _("Entering a game")
             : _("Correcting the game");
}
