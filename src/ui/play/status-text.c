#include "ui/play/status-text.h"

#include "base/i18n.h"
#include "record/setup.h"
#include "ui/common/figures.h"
#include "ui/common/rule-sets.h"
#include "ui/entry/entry-text.h"

typedef enum {
  TO_MOVE,
  WINS,
  OFFERS,
  ASKS_BACK,
  WANTS_REMATCH,
  NO_PIECES,
  BLOCKED,
  RESIGNED,
  OUT_OF_TIME,
  PHRASES
} Phrase;

/* Each is a whole sentence, since languages inflect them differently. */
static const struct {
  const char *sides[2], *you, *computer, *named, *friend;
} phrases[PHRASES] = {
    [TO_MOVE] = {{N_("White to move"), N_("Black to move")},
                 /* Translators: it is your turn */
                 N_("Your move"),
                 N_("Thinking…"),
                 /* Translators: %s is the name of a person of any gender */
                 N_("%s to move"),
                 N_("Your friend’s move")},
    /* Translators: the game is over, and this side has won it */
    [WINS] = {{N_("White wins"), N_("Black wins")},
              N_("You win"),
              N_("The computer wins"),
              /* Translators: the game is over; %s is the name of a person of any gender */
              N_("%s wins"),
              N_("Your friend wins")},
    [OFFERS] = {{N_("White offers a draw"), N_("Black offers a draw")},
                N_("You have offered a draw"),
                N_("The computer offers a draw"),
                /* Translators: in this and the next six, %s is the name of a person */
                N_("%s offers a draw"),
                N_("Your friend offers a draw")},
    [ASKS_BACK] = {.you = N_("You have asked to take your move back"),
                   .named = N_("%s asks to take a move back"),
                   .friend = N_("Your friend asks to take a move back")},
    [WANTS_REMATCH] = {.you = N_("You have offered a rematch"),
                       .named = N_("%s offers a rematch"),
                       .friend = N_("Your friend offers a rematch")},
    [NO_PIECES] = {{N_("White has no pieces left"), N_("Black has no pieces left")},
                   N_("You have no pieces left"),
                   N_("You took all its pieces"),
                   N_("%s has no pieces left"),
                   N_("Your friend has no pieces left")},
    [BLOCKED] = {{N_("White cannot move"), N_("Black cannot move")},
                 N_("You have no move left"),
                 N_("The computer cannot move"),
                 N_("%s cannot move"),
                 N_("Your friend cannot move")},
    [RESIGNED] = {{N_("White resigned"), N_("Black resigned")},
                  N_("You resigned"),
                  N_("The computer resigned"),
                  N_("%s resigned"),
                  N_("Your friend resigned")},
    [OUT_OF_TIME] = {{N_("White ran out of time"), N_("Black ran out of time")},
                     N_("You ran out of time"),
                     N_("The computer ran out of time"),
                     N_("%s ran out of time"),
                     N_("Your friend ran out of time")},
};

/* A label takes its direction from its first letter, even if that is in an isolate. */
static char *keep_direction(GString *text, bool has_foreign_name) {
  enum { LEFT_TO_RIGHT_MARK = 0x200E, RIGHT_TO_LEFT_MARK = 0x200F };
  if (has_foreign_name)
    g_string_prepend_unichar(text,
                             dama_is_right_to_left() ? RIGHT_TO_LEFT_MARK : LEFT_TO_RIGHT_MARK);
  return g_string_free(text, FALSE);
}

static char *phrase(DamaGame *game, Phrase which, DamaSide side) {
  const DamaDetails *details = dama_game_get_details(game);
  if (dama_mode_has_own_side(details->mode) && side == details->own_side)
    return g_strdup(_(phrases[which].you));
  if (details->mode == DAMA_MODE_COMPUTER)
    return g_strdup(_(phrases[which].computer));
  const char *name = dama_game_get_name(game, side);
  if (!name)
    return g_strdup(
        _(details->mode == DAMA_MODE_FRIEND ? phrases[which].friend : phrases[which].sides[side]));
  g_autofree char *shown = dama_isolate(name);
  GString *text = g_string_new(_(phrases[which].named));
  g_string_replace(text, "%s", shown, 1);
  return keep_direction(text, strcmp(shown, name) != 0);
}

static char *turn_text(DamaSide turn) {
  return g_strdup(_(phrases[TO_MOVE].sides[turn]));
}

static DamaSide winner_of(DamaResult result) {
  return result == DAMA_RESULT_WHITE ? DAMA_WHITE : DAMA_BLACK;
}

static char *reason_text(DamaGame *game, DamaEnding ending, DamaResult result) {
  const DamaSide loser = dama_opponent(winner_of(result));
  switch (ending) {
  case DAMA_ENDING_NO_PIECES:
    return phrase(game, NO_PIECES, loser);
  case DAMA_ENDING_BLOCKED:
    return phrase(game, BLOCKED, loser);
  case DAMA_ENDING_RESIGNATION:
    return phrase(game, RESIGNED, loser);
  case DAMA_ENDING_TIME:
    return phrase(game, OUT_OF_TIME, loser);
  case DAMA_ENDING_ONE_EACH:
    return g_strdup(_("Each side has one piece left"));
  case DAMA_ENDING_REPETITION:
    return g_strdup(_("The same position came up three times"));
  case DAMA_ENDING_AGREEMENT:
    return g_strdup(_("Both sides agreed"));
  case DAMA_ENDING_NONE:
    break;
  }
  return g_strdup(_("The game is over"));
}

const char *dama_standing_text(DamaGame *game) {
  const DamaDetails *details = dama_game_get_details(game);
  if (details->mode != DAMA_MODE_COMPUTER)
    return NULL;
  if (details->help & DAMA_HELP_PRACTICE)
    return _("Practice game");
  if (details->help)
    return _("With help, not rated");
  const bool usual = !details->handicap && !dama_setup_is_composed(dama_game_get_record(game));
  return usual ? _("Rated game") : _("Not rated");
}

char *dama_offer_text(DamaDesk *desk) {
  static const Phrase by_offer[] = {[DAMA_OFFER_DRAW] = OFFERS,
                                    [DAMA_OFFER_TAKE_BACK] = ASKS_BACK,
                                    [DAMA_OFFER_REMATCH] = WANTS_REMATCH};
  DamaSide by = DAMA_WHITE;
  const DamaOffer offer = dama_desk_get_far(desk)
                              ? dama_referee_get_offer(dama_desk_get_referee(desk), &by)
                              : DAMA_OFFER_NONE;
  return offer == DAMA_OFFER_NONE ? NULL : phrase(dama_desk_get_game(desk), by_offer[offer], by);
}

static char *play_detail(DamaDesk *desk, const DamaPosition *position) {
  char *offer = dama_offer_text(desk);
  if (offer)
    return offer;
  DAMA_LEGAL_MOVES(legal, position);
  if (legal.count > 0 && legal.moves[0].captured && dama_desk_is_seated(desk, position->turn))
    return g_strdup(_("A capture is compulsory"));
  const char *standing = dama_standing_text(dama_desk_get_game(desk));
  const char *rules = dama_rules_title(position->rules);
  return standing ? g_strconcat(standing, " · ", rules, NULL) : g_strdup(rules);
}

static DamaStatusText result_status(DamaDesk *desk) {
  DamaGame *game = dama_desk_get_game(desk);
  const DamaNode *shown = dama_desk_get_shown(desk);
  DamaResult result = dama_record_result(dama_game_get_record(game));
  if (result != DAMA_RESULT_NONE)
    return (DamaStatusText){result == DAMA_RESULT_DRAW ? g_strdup(_("Draw"))
                                                       : phrase(game, WINS, winner_of(result)),
                            reason_text(game, dama_game_get_details(game)->ending, result)};
  /* The board names no winner where the record, and so the library, has none. */
  const DamaEnding ending = dama_node_ending(shown, &result);
  return (DamaStatusText){g_strdup(_("Analysis")), ending == DAMA_ENDING_NONE
                                                       ? turn_text(shown->position.turn)
                                                       : reason_text(game, ending, result)};
}

/* The computer does not think while the game stands still. */
static char *waiting_text(DamaGame *game, DamaSide turn) {
  return dama_game_get_details(game)->levels[turn] ? turn_text(turn) : phrase(game, TO_MOVE, turn);
}

DamaStatusText dama_status_text(DamaDesk *desk) {
  DamaGame *game = dama_desk_get_game(desk);
  const DamaPosition *position = &dama_game_get_tip(game)->position;
  const DamaAdvice *advice = dama_desk_get_advice(desk);
  DamaSide by;
  switch (dama_desk_get_stage(desk)) {
  case DAMA_STAGE_PLAYING:
    if (advice)
      /* Translators: the coach praises a combination */
      return (DamaStatusText){g_strdup(_("Well played!")), g_strdup(advice->sentence)};
    return (DamaStatusText){phrase(game, TO_MOVE, position->turn), play_detail(desk, position)};
  case DAMA_STAGE_WARNED:
    /* Translators: the coach warns of a blunder */
    return (DamaStatusText){g_strdup(_("Careful!")), g_strdup(advice->sentence)};
  case DAMA_STAGE_LOOKING_BACK:
    return (DamaStatusText){g_strdup(_("Looking back")), phrase(game, TO_MOVE, position->turn)};
  case DAMA_STAGE_TRYING:
    return (DamaStatusText){g_strdup(_("Trying moves")),
                            g_strdup(_("The game is not changed. This counts as help"))};
  case DAMA_STAGE_PAUSED:
    return (DamaStatusText){g_strdup(_("Paused")), waiting_text(game, position->turn)};
  case DAMA_STAGE_OFFERED:
    dama_referee_get_offer(dama_desk_get_referee(desk), &by);
    return (DamaStatusText){dama_desk_get_far(desk) ? dama_offer_text(desk)
                                                    : phrase(game, OFFERS, by),
                            waiting_text(game, position->turn)};
  case DAMA_STAGE_UNFINISHED:
    return (DamaStatusText){g_strdup(_("Unfinished game")),
                            waiting_text(game, dama_desk_get_shown(desk)->position.turn)};
  case DAMA_STAGE_WRITING:
    return (DamaStatusText){g_strdup(dama_writing_title(desk)), dama_writing_detail(desk)};
  default:
    return result_status(desk);
  }
}

void dama_status_text_clear(DamaStatusText *self) {
  g_free(self->title);
  g_free(self->detail);
}

DamaFortune dama_fortune_of(DamaDesk *desk) {
  DamaGame *game = dama_desk_get_game(desk);
  const DamaDetails *details = dama_game_get_details(game);
  const DamaResult result = dama_record_result(dama_game_get_record(game));
  if (result == DAMA_RESULT_DRAW)
    return DAMA_FORTUNE_DRAW;
  return dama_mode_has_own_side(details->mode) && details->own_side != winner_of(result)
             ? DAMA_FORTUNE_LOSS
             : DAMA_FORTUNE_WIN;
}

char *dama_points_of(DamaScore score, DamaSide side) {
  return dama_quarters_text(4 * score.wins[side] + 2 * score.draws);
}

char *dama_score_line(const DamaRecord *record, DamaScore score, char **spoken) {
  const DamaSide leader = score.wins[DAMA_BLACK] > score.wins[DAMA_WHITE] ? DAMA_BLACK : DAMA_WHITE;
  g_autofree char *first = dama_record_player_name(record, leader);
  g_autofree char *second = dama_record_player_name(record, dama_opponent(leader));
  g_autofree char *first_shown = dama_isolate(first);
  g_autofree char *second_shown = dama_isolate(second);
  g_autofree char *more = dama_points_of(score, leader);
  g_autofree char *fewer = dama_points_of(score, dama_opponent(leader));
  if (spoken)
    *spoken = g_strdup_printf("%s %s, %s %s", first, more, second, fewer);
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%s %s\u00A0–\u00A0%s %s", first_shown, more, fewer, second_shown);
  return keep_direction(text, strcmp(first_shown, first) != 0);
}
