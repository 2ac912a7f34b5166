#include "session/board/desk.h"

#include "base/i18n.h"
#include "record/setup.h"
#include "session/game/person.h"
#include "session/signals.h"

/* The board is turned this long after a move has been shown. */
enum { TURNING_PAUSE_MS = 350 };

typedef enum {
  PROP_STAGE = 1,
  PROP_LIVE,
  PROP_VEILED,
  PROP_RETRYING,
  PROP_GUIDING,
  PROP_BOTTOM,
  PROP_WHITE_CLOCK,
  PROP_BLACK_CLOCK,
  SCALARS,
  PROP_ANALYSIS = SCALARS,
  PROP_EVALUATION,
  PROP_GUIDE,
  PROPS,
} Property;
typedef enum { ENDED, NOTICE, OUTGROWN, SETTLED, SIGNALS } Signal;
static GParamSpec *specs[PROPS];
static guint signals[SIGNALS];

struct _DamaDesk {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaReviewer *reviewer;
  DamaBoardModel *board;
  DamaAnalysis *analysis;
  DamaEvaluation *evaluation;
  DamaGuide *guide;
  DamaWalk *walk;
  DamaReferee *referee;
  GSignalGroup *referee_signals;
  GSignalGroup *far_signals;
  DamaMentor *mentor; /* in a practice game */
  DamaScribe *scribe;
  bool had_rest;
  DamaAlarm *turning;
  bool in_view;
  bool revealed; /* the evaluation, in a contest */
  /* Where the game ended under a person's hand, until the cursor leaves: a move that was on its way
   * is too late, and no variation. */
  const DamaNode *cut_short;
  int64_t told[SCALARS];
};

G_DEFINE_FINAL_TYPE(DamaDesk, dama_desk, G_TYPE_OBJECT)

G_DEFINE_ENUM_TYPE(DamaStage, dama_stage, G_DEFINE_ENUM_VALUE(DAMA_STAGE_PLAYING, "playing"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_LOOKING_BACK, "looking-back"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_TRYING, "trying"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_PAUSED, "paused"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_OFFERED, "offered"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_WARNED, "warned"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_UNFINISHED, "unfinished"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_FINISHED, "finished"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_RECORDED, "recorded"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_OPEN, "open"),
                   G_DEFINE_ENUM_VALUE(DAMA_STAGE_WRITING, "writing"))

DamaBoardModel *dama_desk_get_board(DamaDesk *self) {
  return self->board;
}

DamaAnalysis *dama_desk_get_analysis(DamaDesk *self) {
  return self->analysis;
}

DamaEvaluation *dama_desk_get_evaluation(DamaDesk *self) {
  return self->evaluation;
}

DamaGuide *dama_desk_get_guide(DamaDesk *self) {
  return self->guide;
}

DamaWalk *dama_desk_get_walk(DamaDesk *self) {
  return self->walk;
}

DamaGame *dama_desk_get_game(DamaDesk *self) {
  return dama_analysis_get_game(self->analysis);
}

const DamaNode *dama_desk_get_shown(DamaDesk *self) {
  return dama_analysis_get_shown(self->analysis);
}

DamaReferee *dama_desk_get_referee(DamaDesk *self) {
  return self->referee;
}

DamaRetry *dama_desk_get_retry(DamaDesk *self) {
  return dama_walk_get_retry(self->walk);
}

DamaScribe *dama_desk_get_scribe(DamaDesk *self) {
  return self->scribe;
}

static const DamaDetails *details_of(DamaDesk *self) {
  return dama_game_get_details(dama_desk_get_game(self));
}

static bool is_at_tip(DamaDesk *self) {
  return dama_desk_get_shown(self) == dama_game_get_tip(dama_desk_get_game(self));
}

bool dama_desk_is_live(DamaDesk *self) {
  return self->referee && dama_referee_is_live(self->referee);
}

bool dama_desk_is_seated(DamaDesk *self, DamaSide side) {
  return self->referee && DAMA_IS_PERSON(dama_referee_get_player(self->referee, side));
}

static bool has_person(DamaDesk *self) {
  return dama_desk_is_seated(self, DAMA_WHITE) || dama_desk_is_seated(self, DAMA_BLACK);
}

DamaPlayer *dama_desk_get_far(DamaDesk *self) {
  const DamaDetails *details = details_of(self);
  return self->referee && details->mode == DAMA_MODE_FRIEND
             ? dama_referee_get_player(self->referee, dama_opponent(details->own_side))
             : NULL;
}

bool dama_desk_bars_help(DamaDesk *self) {
  return details_of(self)->mode == DAMA_MODE_FRIEND &&
         dama_game_is_unfinished(dama_desk_get_game(self));
}

bool dama_desk_is_contest(DamaDesk *self) {
  return dama_desk_is_live(self) && has_person(self) &&
         !(details_of(self)->help & DAMA_HELP_PRACTICE);
}

bool dama_desk_is_evaluating(DamaDesk *self) {
  if (dama_desk_bars_help(self) || self->scribe)
    return false;
  return dama_desk_is_contest(self)
             ? self->revealed
             : dama_environment_get_options(self->environment)->show_evaluation;
}

const DamaAdvice *dama_desk_get_advice(DamaDesk *self) {
  const DamaAdvice *advice = self->mentor ? dama_mentor_get_advice(self->mentor) : NULL;
  return advice && advice->kind != DAMA_ADVICE_NONE ? advice : NULL;
}

/* Thinking on stopped clocks would be free time. */
static bool is_veiled(DamaDesk *self) {
  return dama_desk_is_live(self) && dama_referee_is_paused(self->referee) &&
         details_of(self)->base_ms > 0 && has_person(self);
}

bool dama_desk_is_movable(DamaDesk *self) {
  const DamaNode *shown = dama_desk_get_shown(self);
  if (!self->in_view || dama_desk_get_retry(self) || is_veiled(self) || shown == self->cut_short)
    return false;
  if (dama_desk_is_live(self) && is_at_tip(self))
    return dama_desk_is_seated(self, shown->position.turn);
  if (self->scribe) {
    /* A sheet may go on past a draw. */
    DAMA_LEGAL_MOVES(legal, &shown->position);
    return legal.count > 0;
  }
  return !dama_desk_bars_help(self) && dama_node_ending(shown, NULL) == DAMA_ENDING_NONE;
}

static DamaStage live_stage(DamaDesk *self) {
  DamaSide by;
  const DamaOffer offer = dama_referee_get_offer(self->referee, &by);
  if ((offer == DAMA_OFFER_DRAW || (offer == DAMA_OFFER_TAKE_BACK && dama_desk_get_far(self))) &&
      dama_desk_is_seated(self, dama_opponent(by)))
    return DAMA_STAGE_OFFERED;
  if (dama_referee_is_paused(self->referee))
    return DAMA_STAGE_PAUSED;
  if (dama_analysis_is_trying(self->analysis))
    return DAMA_STAGE_TRYING;
  if (!is_at_tip(self))
    return DAMA_STAGE_LOOKING_BACK;
  const DamaAdvice *advice = dama_desk_get_advice(self);
  return advice && advice->kind == DAMA_ADVICE_WARNING ? DAMA_STAGE_WARNED : DAMA_STAGE_PLAYING;
}

DamaStage dama_desk_get_stage(DamaDesk *self) {
  DamaGame *game = dama_desk_get_game(self);
  if (dama_desk_is_live(self))
    return live_stage(self);
  if (self->scribe)
    return DAMA_STAGE_WRITING;
  if (dama_mode_is_played(details_of(self)->mode))
    return dama_game_is_unfinished(game) ? DAMA_STAGE_UNFINISHED : DAMA_STAGE_FINISHED;
  return dama_record_result(dama_game_get_record(game)) == DAMA_RESULT_NONE ? DAMA_STAGE_OPEN
                                                                            : DAMA_STAGE_RECORDED;
}

int64_t dama_desk_get_clock(DamaDesk *self, DamaSide side) {
  if (dama_desk_is_live(self))
    return dama_referee_get_clock(self->referee, side);
  const DamaDetails *details = details_of(self);
  const DamaNode *node = dama_node_branch_point(dama_desk_get_shown(self));
  if (!node->next && (details->clocks_ms[DAMA_WHITE] || details->clocks_ms[DAMA_BLACK]))
    return details->clocks_ms[side];
  return dama_node_clock(node, side, details->base_ms > 0 ? details->base_ms : DAMA_NO_CLOCK);
}

static int64_t scalar(void *object, guint id) {
  DamaDesk *self = object;
  switch (id) {
  case PROP_STAGE:
    return dama_desk_get_stage(self);
  case PROP_LIVE:
    return dama_desk_is_live(self);
  case PROP_VEILED:
    return is_veiled(self);
  case PROP_RETRYING:
    return dama_desk_get_retry(self) != NULL;
  case PROP_GUIDING:
    return dama_walk_get_state(self->walk)->page != DAMA_WALK_CLOSED && !dama_desk_is_live(self);
  case PROP_BOTTOM:
    return dama_board_model_get_bottom(self->board);
  default:
    return dama_desk_get_clock(self, id == PROP_WHITE_CLOCK ? DAMA_WHITE : DAMA_BLACK);
  }
}

static void tell_changes(DamaDesk *self) {
  dama_tell_changes(self, specs, self->told, SCALARS, scalar);
}

static void show_arrows(DamaDesk *self) {
  const DamaMove *suggestion = dama_evaluation_get_suggestion(self->evaluation);
  if (dama_analysis_is_replaying(self->analysis))
    suggestion = NULL;
  else if (dama_desk_get_advice(self) && dama_desk_get_stage(self) == DAMA_STAGE_WARNED)
    suggestion = &dama_desk_get_advice(self)->punishment;
  dama_board_model_set_suggestion(self->board, suggestion);
  dama_board_model_set_threat(self->board, dama_evaluation_get_threat(self->evaluation));
}

static void refresh(DamaDesk *self);

static void pass_on_notice(DamaDesk *self, const char *text) {
  g_signal_emit(self, signals[NOTICE], 0, text);
}

static void seat_scribe(DamaDesk *self, DamaScribeTask task) {
  g_clear_object(&self->scribe);
  self->scribe = dama_scribe_new(self->analysis, task);
  g_signal_connect_object(self->scribe, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->scribe, "notice", G_CALLBACK(pass_on_notice), self,
                          G_CONNECT_SWAPPED);
}

static bool has_rest(DamaDesk *self) {
  DamaGame *game = dama_desk_get_game(self);
  return dama_game_can_correct(game) && dama_record_rest(dama_game_get_record(game));
}

static void follow_rest(DamaDesk *self) {
  const bool appeared = has_rest(self) && !self->had_rest;
  self->had_rest = has_rest(self);
  if (self->scribe && dama_scribe_is_spent(self->scribe))
    g_clear_object(&self->scribe);
  if (appeared && !self->scribe) {
    seat_scribe(self, DAMA_SCRIBE_MENDING);
    dama_walk_close(self->walk);
  }
}

/* Derives the board and the properties from the parts. In a retry, the board is the drill's. */
static void refresh(DamaDesk *self) {
  follow_rest(self);
  const DamaNode *shown = dama_desk_get_shown(self);
  const bool veiled = is_veiled(self);
  dama_board_model_set_veiled(self->board, veiled);
  if (!dama_desk_get_retry(self)) {
    const DamaDetails *details = details_of(self);
    const bool bound = dama_desk_is_live(self) && details->touch_move && is_at_tip(self);
    dama_board_model_set_movable(self->board, dama_desk_is_movable(self));
    dama_board_model_set_touch_move(self->board, bound, details->touched);
    g_autoptr(GArray) shapes = dama_explainer_dup_shapes(dama_walk_get_explainer(self->walk));
    dama_board_model_set_shapes(self->board, shapes);
  }
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    dama_board_model_set_name(self->board, side,
                              dama_game_get_name(dama_desk_get_game(self), side));
  dama_evaluation_set_resting(self->evaluation, !self->in_view || veiled || self->scribe ||
                                                    dama_desk_get_retry(self) ||
                                                    dama_desk_bars_help(self));
  dama_evaluation_set_shown(self->evaluation, dama_desk_is_evaluating(self));
  dama_evaluation_follow(self->evaluation, shown);
  show_arrows(self);
  tell_changes(self);
  g_signal_emit(self, signals[SETTLED], 0);
}

static bool turns_board(DamaDesk *self) {
  return dama_environment_get_options(self->environment)->turn_board && dama_desk_is_live(self) &&
         details_of(self)->mode == DAMA_MODE_TWO_PLAYERS;
}

static void turn_board(void *data) {
  DamaDesk *self = data;
  if (!turns_board(self) || !is_at_tip(self))
    return;
  dama_board_model_set_bottom(self->board, dama_desk_get_shown(self)->position.turn);
  tell_changes(self);
}

static void draw_shown(DamaDesk *self, gboolean animate) {
  const DamaNode *node = dama_desk_get_shown(self);
  if (turns_board(self))
    dama_alarm_set(self->turning, dama_environment_now(self->environment) + TURNING_PAUSE_MS +
                                      (animate ? dama_move_travel_ms(node->move) : 0));
  if (node != self->cut_short)
    self->cut_short = NULL;
  if (!dama_desk_get_retry(self) && node->parent)
    dama_board_model_show_move(self->board, &node->parent->position, node->move, animate);
  else if (!dama_desk_get_retry(self))
    dama_board_model_show(self->board, &node->position);
  refresh(self);
}

void dama_desk_note_help(DamaDesk *self, DamaHelp help) {
  if (has_person(self))
    dama_referee_note_help(self->referee, help);
}

void dama_desk_reveal_evaluation(DamaDesk *self, bool revealed) {
  if (dama_desk_bars_help(self))
    return;
  if (revealed)
    dama_desk_note_help(self, DAMA_HELP_EVALUATION);
  self->revealed = revealed && dama_desk_is_contest(self);
  refresh(self);
}

void dama_desk_overrule(DamaDesk *self) {
  dama_mentor_overrule(self->mentor);
}

/* A result that has been reviewed or written on is final. */
static void seal(DamaDesk *self) {
  if (self->referee)
    dama_referee_seal(self->referee);
}

static void on_retry(DamaDesk *self) {
  draw_shown(self, FALSE);
}

void dama_desk_show(DamaDesk *self, const DamaNode *node) {
  dama_walk_interrupt(self->walk);
  dama_analysis_show(self->analysis, node);
}

void dama_desk_flip(DamaDesk *self) {
  dama_board_model_set_bottom(self->board, dama_opponent(dama_board_model_get_bottom(self->board)));
  tell_changes(self);
}

static void play_live(DamaDesk *self, DamaMove move) {
  const DamaNode *before = dama_desk_get_shown(self);
  dama_referee_move(self->referee, before->position.turn, move);
  if (self->mentor && before->next && dama_environment_get_options(self->environment)->coach)
    dama_mentor_watch(self->mentor);
}

void dama_desk_play_move(DamaDesk *self, DamaMove move) {
  const DamaNode *shown = dama_desk_get_shown(self);
  if (!dama_desk_is_movable(self) || !dama_move_complete(&shown->position, &move))
    return;
  if (dama_desk_is_live(self) && is_at_tip(self))
    play_live(self, move);
  else if (self->scribe)
    dama_scribe_play(self->scribe, move);
  else if (dama_desk_is_live(self) || dama_game_takes_variations(dama_desk_get_game(self)))
    dama_analysis_play(self->analysis, move);
  else
    g_signal_emit(self, signals[OUTGROWN], 0, &move);
}

void dama_desk_play_line(DamaDesk *self, const DamaMove *moves, size_t count) {
  if (count == 0 || dama_desk_bars_help(self) || dama_desk_get_retry(self) || is_veiled(self))
    return;
  if (dama_desk_is_live(self) && is_at_tip(self))
    dama_desk_play_move(self, moves[0]);
  else
    dama_analysis_demonstrate(self->analysis, dama_desk_get_shown(self), moves, count);
}

void dama_desk_enter_moves(DamaDesk *self) {
  dama_walk_close(self->walk);
  dama_desk_show(self, dama_game_get_tip(dama_desk_get_game(self)));
  seat_scribe(self, has_rest(self) ? DAMA_SCRIBE_MENDING : DAMA_SCRIBE_ENTERING);
  refresh(self);
}

DamaScribe *dama_desk_call_scribe(DamaDesk *self) {
  dama_walk_close(self->walk);
  if (!self->scribe)
    seat_scribe(self, DAMA_SCRIBE_MENDING);
  return self->scribe;
}

void dama_desk_stop_writing(DamaDesk *self) {
  g_autoptr(DamaScribe) scribe = g_object_ref(self->scribe);
  dama_scribe_cancel(scribe);
  if (dama_scribe_get_task(scribe) == DAMA_SCRIBE_ENTERING)
    dama_scribe_finish(scribe);
  g_clear_object(&self->scribe);
  refresh(self);
}

/* The shown node as one of the game's, or NULL if it cannot be. */
static const DamaNode *node_to_annotate(DamaDesk *self) {
  dama_analysis_keep(self->analysis);
  return dama_desk_get_retry(self) || dama_analysis_is_trying(self->analysis)
             ? NULL
             : dama_desk_get_shown(self);
}

void dama_desk_set_comment(DamaDesk *self, const char *text) {
  const DamaNode *node = node_to_annotate(self);
  if (node)
    dama_game_set_comment(dama_desk_get_game(self), node, text);
}

void dama_desk_set_mark(DamaDesk *self, DamaMoveMark mark) {
  const DamaNode *node = node_to_annotate(self);
  if (node)
    dama_game_set_mark(dama_desk_get_game(self), node, mark);
}

void dama_desk_hint(DamaDesk *self) {
  dama_desk_note_help(self, DAMA_HELP_HINT);
  dama_evaluation_hint(self->evaluation);
}

void dama_desk_review(DamaDesk *self) {
  dama_desk_note_help(self, DAMA_HELP_LINES);
  seal(self);
  /* The review's own panel needs the room. */
  dama_evaluation_set_unfolded(self->evaluation, false);
  dama_guide_start(self->guide);
  dama_walk_open(self->walk);
}

/* What the parts say */

static void on_move_entered(DamaDesk *self, const DamaMove *move) {
  dama_desk_play_move(self, *move);
}

static void on_touched(DamaDesk *self, guint square) {
  dama_referee_touch(self->referee, dama_desk_get_shown(self)->position.turn, (DamaSquare)square);
}

static void on_shape_drawn(DamaDesk *self, const DamaShape *shape) {
  const DamaNode *node = node_to_annotate(self);
  if (node)
    dama_game_toggle_shape(dama_desk_get_game(self), node, *shape);
}

static void on_tree_changed(DamaDesk *self) {
  /* The rule set can change under a cursor that stays at the start. */
  const DamaNode *shown = dama_desk_get_shown(self);
  if (!shown->parent && !dama_desk_get_retry(self) &&
      shown->position.rules != dama_board_model_get_state(self->board)->position.rules)
    dama_board_model_show(self->board, &shown->position);
  if (dama_game_can_undo(dama_desk_get_game(self)))
    seal(self);
  if (dama_analysis_get_trial(self->analysis))
    dama_desk_note_help(self, DAMA_HELP_TRIAL);
  refresh(self);
}

static void on_unfolded(DamaDesk *self) {
  if (!dama_evaluation_is_unfolded(self->evaluation) || dama_desk_bars_help(self))
    return;
  dama_desk_note_help(self, DAMA_HELP_LINES);
  if (dama_desk_is_contest(self))
    dama_desk_reveal_evaluation(self, true);
}

static void on_hinted(DamaDesk *self, const DamaMove *move) {
  char text[DAMA_MOVE_TEXT_SIZE];
  g_autofree char *notice =
      /* Translators: %s is a move, such as e3-e4 */
      g_strdup_printf(
          _("Hint: %s"),
          dama_move_format(dama_evaluation_get_position(self->evaluation), *move, text));
  g_signal_emit(self, signals[NOTICE], 0, notice);
}

/* They stay folded at the end of the game, which is no moment for an arrow. */
static void fold_lines_for_people(DamaDesk *self) {
  dama_evaluation_set_unfolded(self->evaluation, !has_person(self));
}

static void on_ended(DamaDesk *self) {
  const DamaResult result = dama_record_result(dama_game_get_record(dama_desk_get_game(self)));
  const DamaSide loser = result == DAMA_RESULT_WHITE ? DAMA_BLACK : DAMA_WHITE;
  if (details_of(self)->ending != DAMA_ENDING_RESIGNATION || !dama_desk_is_seated(self, loser))
    self->cut_short = is_at_tip(self) && has_person(self) ? dama_desk_get_shown(self) : NULL;
  g_signal_emit(self, signals[ENDED], 0);
}

static void on_live(DamaDesk *self) {
  self->cut_short = NULL;
  fold_lines_for_people(self);
}

static void on_declined(DamaDesk *self, guint side, guint offer) {
  static const char *const by_friend[] = {
      [DAMA_OFFER_DRAW] = N_("Your friend declines the draw"),
      [DAMA_OFFER_TAKE_BACK] = N_("Your friend declines the take-back"),
      [DAMA_OFFER_REMATCH] = N_("Your friend declines the rematch"),
  };
  if (!dama_desk_is_seated(self, side) && has_person(self))
    g_signal_emit(self, signals[NOTICE], 0,
                  dama_desk_get_far(self) ? _(by_friend[offer])
                                          : _("The computer declines the draw and plays on"));
}

static void on_options(DamaDesk *self) {
  turn_board(self);
  refresh(self);
}

static void seat_mentor(DamaDesk *self, DamaGame *game) {
  g_clear_object(&self->mentor);
  if (!self->referee || !(dama_game_get_details(game)->help & DAMA_HELP_PRACTICE))
    return;
  self->mentor = dama_mentor_new(self->reviewer, game, self->referee);
  g_signal_connect_object(self->mentor, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
}

static DamaSide bottom_side(DamaGame *game) {
  const DamaDetails *details = dama_game_get_details(game);
  if (dama_mode_has_own_side(details->mode))
    return details->own_side;
  return details->mode == DAMA_MODE_ANALYSIS ? dama_game_get_root(game)->position.turn : DAMA_WHITE;
}

void dama_desk_set_game(DamaDesk *self, DamaGame *game, DamaReferee *referee) {
  dama_walk_close(self->walk);
  g_signal_group_set_target(self->referee_signals, NULL);
  g_set_object(&self->referee, referee);
  seat_mentor(self, game);
  g_clear_object(&self->scribe);
  self->revealed = false;
  self->cut_short = NULL;
  dama_evaluation_set_unfolded(self->evaluation, false);
  dama_board_model_cancel(self->board);
  dama_board_model_set_bottom(self->board, bottom_side(game));
  dama_analysis_set_game(self->analysis, game);
  self->had_rest = false;
  turn_board(self);
  fold_lines_for_people(self);
  g_signal_group_set_target(self->referee_signals, referee);
  g_signal_group_set_target(self->far_signals, dama_desk_get_far(self));
  dama_desk_set_in_view(self, self->in_view);
}

void dama_desk_set_in_view(DamaDesk *self, bool in_view) {
  self->in_view = in_view;
  if (!in_view) {
    dama_explainer_stop(dama_walk_get_explainer(self->walk));
    dama_analysis_show(self->analysis, dama_desk_get_shown(self));
  }
  if (self->referee)
    dama_referee_set_attended(self->referee, in_view || dama_desk_get_far(self));
  refresh(self);
}

DamaDesk *dama_desk_new(DamaEnvironment *environment, DamaReviewer *reviewer, DamaGame *game,
                        DamaReferee *referee) {
  DamaDesk *self = g_object_new(DAMA_TYPE_DESK, NULL);
  self->environment = g_object_ref(environment);
  self->reviewer = g_object_ref(reviewer);
  self->turning = dama_environment_new_alarm(environment, turn_board, self);
  self->analysis = dama_analysis_new(environment, game);
  self->evaluation = dama_evaluation_new(environment, dama_game_get_tip(game));
  self->guide = dama_guide_new(reviewer, self->analysis);
  self->walk = dama_walk_new(environment, reviewer, self->board, self->analysis, self->guide);

  const struct {
    void *source; /* NULL for whoever is the referee */
    const char *signal;
    GCallback handler;
  } connections[] = {
      {environment, "notify", G_CALLBACK(on_options)},
      {self->board, "move-entered", G_CALLBACK(on_move_entered)},
      {self->board, "touched", G_CALLBACK(on_touched)},
      {self->board, "shape-drawn", G_CALLBACK(on_shape_drawn)},
      {self->analysis, "moved", G_CALLBACK(draw_shown)},
      {self->analysis, "tree-changed", G_CALLBACK(on_tree_changed)},
      {self->analysis, "notify::replaying", G_CALLBACK(refresh)},
      {self->evaluation, "changed", G_CALLBACK(show_arrows)},
      {self->evaluation, "previewed", G_CALLBACK(show_arrows)},
      {self->evaluation, "hinted", G_CALLBACK(on_hinted)},
      {self->evaluation, "notify::unfolded", G_CALLBACK(on_unfolded)},
      {self->guide, "review-changed", G_CALLBACK(refresh)},
      {self->walk, "changed", G_CALLBACK(refresh)},
      {self->walk, "notify::retry", G_CALLBACK(on_retry)},
      {NULL, "settled", G_CALLBACK(refresh)},
      {NULL, "notify::white-clock", G_CALLBACK(tell_changes)},
      {NULL, "notify::black-clock", G_CALLBACK(tell_changes)},
      {NULL, "notify::live", G_CALLBACK(on_live)},
      {NULL, "ended", G_CALLBACK(on_ended)},
      {NULL, "declined", G_CALLBACK(on_declined)},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(connections); i++)
    if (connections[i].source)
      g_signal_connect_object(connections[i].source, connections[i].signal, connections[i].handler,
                              self, G_CONNECT_SWAPPED);
    else
      g_signal_group_connect_object(self->referee_signals, connections[i].signal,
                                    connections[i].handler, self, G_CONNECT_SWAPPED);
  g_signal_group_connect_object(self->far_signals, "presence-changed", G_CALLBACK(refresh), self,
                                G_CONNECT_SWAPPED);
  dama_desk_set_game(self, game, referee);
  return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  DamaDesk *self = DAMA_DESK(object);
  void *const parts[] = {self->analysis, self->evaluation, self->guide};
  if (id >= SCALARS)
    g_value_set_object(value, parts[id - SCALARS]);
  else if (G_VALUE_HOLDS_BOOLEAN(value))
    g_value_set_boolean(value, scalar(self, id) != 0);
  else if (G_VALUE_HOLDS_ENUM(value))
    g_value_set_enum(value, (int)scalar(self, id));
  else
    g_value_set_int64(value, scalar(self, id));
}

static void finalize(GObject *object) {
  DamaDesk *self = DAMA_DESK(object);
  g_object_unref(self->walk);
  g_object_unref(self->referee_signals);
  g_object_unref(self->far_signals);
  dama_alarm_free(self->turning);
  g_clear_object(&self->mentor);
  g_clear_object(&self->scribe);
  g_clear_object(&self->referee);
  g_object_unref(self->guide);
  g_object_unref(self->evaluation);
  g_object_unref(self->analysis);
  g_object_unref(self->board);
  g_object_unref(self->reviewer);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_desk_parent_class)->finalize(object);
}

static GParamSpec *number_spec(const char *name) {
  return g_param_spec_int64(name, NULL, NULL, G_MININT64, G_MAXINT64, 0, DAMA_PARAM_READ);
}

static GParamSpec *part_spec(const char *name, GType type) {
  return g_param_spec_object(name, NULL, NULL, type, DAMA_PARAM_READ);
}

static void dama_desk_class_init(DamaDeskClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_STAGE] = g_param_spec_enum("stage", NULL, NULL, DAMA_TYPE_STAGE, 0, DAMA_PARAM_READ);
  specs[PROP_LIVE] = dama_flag_spec("live", DAMA_PARAM_READ);
  specs[PROP_VEILED] = dama_flag_spec("veiled", DAMA_PARAM_READ);
  specs[PROP_RETRYING] = dama_flag_spec("retrying", DAMA_PARAM_READ);
  specs[PROP_GUIDING] = dama_flag_spec("guiding", DAMA_PARAM_READ);
  specs[PROP_BOTTOM] = number_spec("bottom");
  specs[PROP_WHITE_CLOCK] = number_spec("white-clock");
  specs[PROP_BLACK_CLOCK] = number_spec("black-clock");
  specs[PROP_ANALYSIS] = part_spec("analysis", DAMA_TYPE_ANALYSIS);
  specs[PROP_EVALUATION] = part_spec("evaluation", DAMA_TYPE_EVALUATION);
  specs[PROP_GUIDE] = part_spec("guide", DAMA_TYPE_GUIDE);
  g_object_class_install_properties(object_class, PROPS, specs);
  signals[ENDED] = dama_signal_new(klass, "ended", G_TYPE_NONE);
  signals[NOTICE] = dama_signal_new(klass, "notice", G_TYPE_STRING);
  signals[OUTGROWN] = dama_signal_new(klass, "outgrown", G_TYPE_POINTER);
  signals[SETTLED] = dama_signal_new(klass, "settled", G_TYPE_NONE);
}

static void dama_desk_init(DamaDesk *self) {
  self->board = dama_board_model_new();
  self->referee_signals = g_signal_group_new(DAMA_TYPE_REFEREE);
  self->far_signals = g_signal_group_new(DAMA_TYPE_PLAYER);
}
