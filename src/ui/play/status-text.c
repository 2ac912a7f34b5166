#include "ui/play/status-text.h"

#include "base/i18n.h"
#include "ui/common/rule-sets.h"

static const char *turn_text(DamaSide turn) {
  return turn == DAMA_WHITE ? _("White to move") : _("Black to move");
}

static const char *result_text(const DamaDetails *details, DamaResult result) {
  const DamaSide winner = result == DAMA_RESULT_WHITE ? DAMA_WHITE : DAMA_BLACK;
  if (result == DAMA_RESULT_DRAW)
    return _("Draw");
  if (details->mode == DAMA_MODE_COMPUTER)
    return winner == details->own_side ? _("You win") : _("The computer wins");
  return winner == DAMA_WHITE ? _("White wins") : _("Black wins");
}

static const char *reason_text(DamaEnding ending, DamaResult result) {
  const bool white_lost = result == DAMA_RESULT_BLACK;
  switch (ending) {
  case DAMA_ENDING_NO_PIECES:
    return white_lost ? _("White has no pieces left") : _("Black has no pieces left");
  case DAMA_ENDING_BLOCKED:
    return white_lost ? _("White cannot move") : _("Black cannot move");
  case DAMA_ENDING_RESIGNATION:
    return white_lost ? _("White resigned") : _("Black resigned");
  case DAMA_ENDING_TIME:
    return white_lost ? _("White ran out of time") : _("Black ran out of time");
  case DAMA_ENDING_ONE_EACH:
    return _("Each side has one piece left");
  case DAMA_ENDING_REPETITION:
    return _("The same position came up three times");
  case DAMA_ENDING_AGREEMENT:
    return _("Both sides agreed");
  case DAMA_ENDING_NONE:
    break;
  }
  return _("The game is over");
}

static const char *offer_text(DamaDesk *desk) {
  DamaSide by;
  dama_referee_get_offer(dama_desk_get_referee(desk), &by);
  if (!dama_desk_is_seated(desk, by))
    return _("The computer offers a draw");
  return by == DAMA_WHITE ? _("White offers a draw") : _("Black offers a draw");
}

static const char *mover_text(const DamaDetails *details, DamaSide turn) {
  if (details->mode != DAMA_MODE_COMPUTER)
    return turn_text(turn);
  return turn == details->own_side ? _("Your move") : _("Thinking…");
}

static const char *play_detail(DamaDesk *desk, const DamaPosition *position) {
  DAMA_LEGAL_MOVES(legal, position);
  if (legal.count > 0 && legal.moves[0].captured && dama_desk_is_seated(desk, position->turn))
    return _("A capture is compulsory");
  return dama_rules_title(position->rules);
}

static DamaStatusText result_status(DamaDesk *desk) {
  DamaGame *game = dama_desk_get_game(desk);
  const DamaDetails *details = dama_game_get_details(game);
  const DamaNode *shown = dama_desk_get_shown(desk);
  DamaResult result = dama_record_result(dama_game_get_record(game));
  if (result != DAMA_RESULT_NONE)
    return (DamaStatusText){result_text(details, result), reason_text(details->ending, result)};
  /* The board names no winner where the record, and so the library, has none. */
  const DamaEnding ending = dama_node_ending(shown, &result);
  return (DamaStatusText){_("Analysis"), ending == DAMA_ENDING_NONE
                                             ? turn_text(shown->position.turn)
                                             : reason_text(ending, result)};
}

DamaStatusText dama_status_text(DamaDesk *desk) {
  DamaGame *game = dama_desk_get_game(desk);
  const DamaPosition *position = &dama_game_get_tip(game)->position;
  const char *mover = mover_text(dama_game_get_details(game), position->turn);
  switch (dama_desk_get_stage(desk)) {
  case DAMA_STAGE_PLAYING:
    return (DamaStatusText){mover, play_detail(desk, position)};
  case DAMA_STAGE_LOOKING_BACK:
    return (DamaStatusText){_("Looking back"), mover};
  case DAMA_STAGE_TRYING:
    return (DamaStatusText){_("Trying moves"), _("The game is not changed. This counts as help")};
  case DAMA_STAGE_PAUSED:
    return (DamaStatusText){_("Paused"), turn_text(position->turn)};
  case DAMA_STAGE_OFFERED:
    return (DamaStatusText){offer_text(desk), turn_text(position->turn)};
  case DAMA_STAGE_UNFINISHED:
    return (DamaStatusText){_("Unfinished game"),
                            turn_text(dama_desk_get_shown(desk)->position.turn)};
  default:
    return result_status(desk);
  }
}

DamaFortune dama_fortune_of(DamaDesk *desk) {
  DamaGame *game = dama_desk_get_game(desk);
  const DamaDetails *details = dama_game_get_details(game);
  const DamaResult result = dama_record_result(dama_game_get_record(game));
  if (result == DAMA_RESULT_DRAW)
    return DAMA_FORTUNE_DRAW;
  const DamaSide loser = result == DAMA_RESULT_WHITE ? DAMA_BLACK : DAMA_WHITE;
  return details->mode == DAMA_MODE_COMPUTER && details->own_side == loser ? DAMA_FORTUNE_LOSS
                                                                           : DAMA_FORTUNE_WIN;
}
