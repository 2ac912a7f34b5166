/* The session's life, which game it holds, and the state that it shows. */
#include "session/game/session-private.h"

#include "base/i18n.h"

G_DEFINE_FINAL_TYPE(DamaSession, dama_session, G_TYPE_OBJECT)

void dama_session_save(DamaSession *self) {
  DamaDetails *details = &self->state.details;
  const DamaNode *root = dama_record_root(self->record);
  /* An untouched board is not a game yet. */
  if (!self->stored && !root->next && !root->comment && !root->shapes &&
      details->touched == DAMA_NO_SQUARE && !dama_setup_is_composed(self->record))
    return;

  if (self->state.live || self->just_ended) {
    for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
      details->clocks_ms[side] = dama_clocks_left(&self->clocks, side, dama_session_now(self));
    dama_record_set_details(self->record, details);
  }
  /* First, so that the game and its place on the board are written together. */
  dama_library_set_current(self->library, self->entry);
  dama_library_save(self->library, self->entry, self->record);
  self->stored = true;
}

bool dama_session_is_movable(DamaSession *self) {
  const DamaNode *shown = self->shown;
  DamaResult result;
  if (self->state.loading || self->closed || self->veiled)
    return false;
  if (self->state.retry != DAMA_RETRY_OFF)
    return dama_session_awaits_try(self);
  if (self->state.live)
    return !shown->next && !dama_session_is_computer(self, shown->position.turn);
  return dama_node_ending(shown, &result) == DAMA_ENDING_NONE;
}

static const DamaMove *suggestion(DamaSession *self) {
  const DamaThought *thought = dama_evaluation_get_thought(self->evaluation);
  if (self->previewing)
    return &self->preview;
  if (!thought || thought->result.lines[0].length == 0 || self->state.replaying ||
      self->state.retry != DAMA_RETRY_OFF)
    return NULL;
  /* A hint is given once, when it is sure; the panel's arrow follows the search. */
  const bool wanted = (self->state.lines_shown && self->options.evaluate) ||
                      (self->hint && (thought->final || self->state.infinite));
  return wanted ? &thought->result.lines[0].moves[0] : NULL;
}

static void show_arrows(DamaSession *self) {
  const DamaMove *move = suggestion(self);
  dama_board_model_set_suggestion(self->board, move);
  dama_board_model_set_threat(self->board, dama_evaluation_get_threat(self->evaluation));
  if (move && self->hint && !self->hint_told) {
    char text[DAMA_MOVE_TEXT_SIZE];
    /* Translators: %s is a move, such as e3-e4 */
    g_autofree char *notice =
        g_strdup_printf(_("Hint: %s"), dama_move_format(&self->shown->position, *move, text));
    self->hint_told = true;
    g_signal_emit_by_name(self, "notice", notice);
  }
}

static DamaEvaluationOptions evaluation_options(DamaSession *self) {
  const DamaSessionState *state = &self->state;
  if (self->closed || state->loading || self->veiled || state->retry != DAMA_RETRY_OFF)
    return (DamaEvaluationOptions){0};
  if (!self->options.evaluate || !state->lines_shown)
    return (DamaEvaluationOptions){.lines = self->options.evaluate || self->hint ? 1 : 0};
  return (DamaEvaluationOptions){
      .lines = self->options.lines, .infinite = state->infinite, .threat = state->threat};
}

/* A retry points out the move that was played. */
static void show_shapes(DamaSession *self) {
  if (self->state.retry == DAMA_RETRY_OFF) {
    dama_board_model_set_shapes(self->board, self->shown->shapes);
    return;
  }
  g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(DamaShape));
  const DamaNode *mistake = self->shown->next;
  if (mistake && dama_session_awaits_try(self)) {
    const DamaShape played = {mistake->move.from, mistake->move.to, DAMA_SHAPE_RED};
    g_array_append_val(shapes, played);
  }
  dama_board_model_set_shapes(self->board, shapes);
}

void dama_session_publish(DamaSession *self) {
  const DamaDetails *details = &self->state.details;
  const bool bound = self->state.live && details->touch_move && !self->shown->next;
  dama_board_model_set_movable(self->board, dama_session_is_movable(self));
  dama_board_model_set_touch_move(self->board, bound, bound ? details->touched : DAMA_NO_SQUARE);
  show_shapes(self);
  dama_board_model_set_veiled(self->board, self->veiled);
  dama_evaluation_follow(self->evaluation, self->shown, evaluation_options(self));
  show_arrows(self);
  g_signal_emit_by_name(self, "changed");
}

/* Stops the game on the board, and saves the time that its clocks have run since the last move. */
static void put_aside(DamaSession *self) {
  dama_session_check_flag(self);
  dama_session_stop_replay(self);
  dama_session_stop_retry(self);
  dama_session_forget_edits(self);
  dama_reviewer_close(self->reviewer);
  const bool clock_ran = self->clocks.running;
  self->state.paused = true;
  dama_session_advance(self);
  if (clock_ran)
    dama_session_save(self);
}

static DamaSide bottom_side(const DamaRecord *record, const DamaDetails *details) {
  if (details->mode == DAMA_MODE_COMPUTER)
    return details->own_side;
  return details->mode == DAMA_MODE_ANALYSIS ? dama_record_root(record)->position.turn : DAMA_WHITE;
}

/* Takes `record`. A NULL `entry` is a game that is not stored yet. */
static void take_game(DamaSession *self, DamaGameRef *entry, DamaRecord *record) {
  if (self->record)
    put_aside(self);
  g_autoptr(DamaRecord) old_record = self->record;
  g_autoptr(DamaGameRef) old_entry = self->entry;
  self->record = record;
  self->entry = entry ? g_object_ref(entry) : dama_game_ref_new();
  self->stored = entry != NULL;
  if (old_entry)
    dama_library_release(self->library, old_entry);
  dama_library_hold(self->library, self->entry, entry ? record : NULL);

  const DamaDetails details = dama_record_details(record);
  DamaResult board_result;
  const bool live = dama_mode_is_played(details.mode) &&
                    dama_record_result(record) == DAMA_RESULT_NONE &&
                    dama_node_ending(dama_session_tip(self), &board_result) == DAMA_ENDING_NONE;
  const bool watching = details.mode == DAMA_MODE_WATCH;
  const bool timed = details.base_ms > 0 && dama_record_root(record)->next;
  self->state = (DamaSessionState){
      .details = details,
      .live = live,
      /* Nobody should lose time for having opened the app; a move or Resume goes on. */
      .paused = live && self->stored && (timed || watching),
      .lines_shown = !live || watching,
  };
  self->clocks = (DamaClocks){.left_ms = {details.clocks_ms[0], details.clocks_ms[1]}};
  if (!details.clocks_ms[DAMA_WHITE] && !details.clocks_ms[DAMA_BLACK])
    dama_session_rewind_clocks(self); /* the tag was lost in another program */
  self->veiled = self->just_ended = self->has_reply = false;
  self->review_wanted = false;
  self->explained = 0;
  self->next_offer_ply = 0;
  self->offer_pieces = 0;
  self->next_move_ms = dama_session_now(self) + DAMA_GLANCE_MS;
  g_array_set_size(self->undone, 0);

  dama_board_model_cancel(self->board);
  dama_board_model_set_bottom(self->board, bottom_side(record, &details));
  dama_session_go_to(self, dama_session_tip(self));
  dama_session_advance(self);
  dama_session_publish(self);
}

void dama_session_start(DamaSession *self, const DamaSetup *setup) {
  take_game(self, NULL, dama_setup_begin(setup));
  dama_library_set_current(self->library, NULL);
  dama_session_save(self);
  g_signal_emit_by_name(self, "opened");
}

void dama_session_open_position(DamaSession *self, const DamaPosition *position) {
  const DamaSetup setup = {.mode = DAMA_MODE_ANALYSIS, .start = position};
  take_game(self, NULL, dama_setup_begin(&setup));
  g_signal_emit_by_name(self, "opened");
}

static void on_loaded(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(DamaSession) self = data;
  g_autoptr(DamaGameRef) entry = NULL;
  DamaRecord *record = dama_library_load_finish(self->library, result, &entry, NULL);
  /* Only the last load counts, and only if no other game was begun meanwhile. */
  const bool wanted = --self->loads_pending == 0 && self->state.loading && !self->closed;
  if (wanted && record) {
    const bool review = self->review_wanted;
    take_game(self, entry, record);
    dama_library_set_current(self->library, entry);
    if (review)
      dama_session_do(self, DAMA_COMMAND_REVIEW);
    else if (!self->state.live)
      dama_reviewer_open(self->reviewer, entry, record);
    return;
  }
  g_clear_pointer(&record, dama_record_free);
  if (wanted) {
    self->state.loading = false;
    dama_session_advance(self);
    dama_session_publish(self);
  }
}

static void load(DamaSession *self, DamaGameRef *entry) {
  self->state.loading = true;
  self->loads_pending++;
  dama_session_advance(self);
  dama_session_publish(self);
  dama_library_load_async(self->library, entry, NULL, on_loaded, g_object_ref(self));
}

void dama_session_open(DamaSession *self, DamaGameRef *entry) {
  if (self->state.loading || !dama_game_ref_equal(entry, self->entry))
    load(self, entry);
  g_signal_emit_by_name(self, "opened");
}

void dama_session_close(DamaSession *self) {
  if (self->closed)
    return;
  put_aside(self);
  self->closed = true;
  dama_evaluation_follow(self->evaluation, self->shown, evaluation_options(self));
}

void dama_session_set_options(DamaSession *self, DamaSessionOptions options) {
  const bool redirect = options.auto_capture != self->options.auto_capture;
  self->options = options;
  if (redirect)
    dama_session_advance(self);
  dama_session_publish(self);
}

void dama_session_preview(DamaSession *self, const DamaMove *move) {
  self->previewing = false;
  if (move) {
    self->preview = *move;
    self->previewing = dama_move_complete(&self->shown->position, &self->preview);
  }
  show_arrows(self);
}

static void on_move_entered(DamaSession *self, const DamaMove *move) {
  dama_session_play_move(self, *move);
}

static void on_touched(DamaSession *self, guint square) {
  self->state.details.touched = (DamaSquare)square;
  dama_session_save(self);
}

static void on_shape_drawn(DamaSession *self, const DamaShape *shape) {
  dama_session_toggle_shape(self, *shape);
}

/* Nothing added to a deleted game would be kept, so it leaves the board. */
static void on_deleted(DamaSession *self, DamaGameRef *entry) {
  if (!dama_game_ref_equal(entry, self->entry))
    return;
  dama_clocks_stop(&self->clocks, dama_session_now(self));
  take_game(self, NULL, dama_setup_begin(&self->blank));
  dama_library_set_current(self->library, NULL);
}

static void on_edited(DamaSession *self, DamaGameRef *entry, const DamaEdit *edit) {
  if (!dama_game_ref_equal(entry, self->entry))
    return;
  dama_edit_apply(edit, self->record);
  dama_session_edit_snapshots(self, edit);
  self->state.details.starred = dama_record_details(self->record).starred;
  dama_session_publish(self);
}

static void on_review_changed(DamaSession *self) {
  g_signal_emit_by_name(self, "changed");
}

DamaSession *dama_session_new(DamaLibrary *library, DamaReviewer *reviewer, const DamaSetup *first,
                              const DamaSessionSources *sources) {
  DamaSession *self = g_object_new(DAMA_TYPE_SESSION, NULL);
  self->library = g_object_ref(library);
  self->reviewer = g_object_ref(reviewer);
  self->time = sources->time;
  self->random = g_rand_new_with_seed(sources->seed);
  self->opponent = dama_thinker_new(sources->opponent, sources->search_data);
  self->evaluation = dama_evaluation_new(sources->analyst, sources->search_data);
  self->clock_alarm = dama_alarm_new(&self->time, dama_session_on_clock_alarm, self);
  self->move_alarm = dama_alarm_new(&self->time, dama_session_on_move_alarm, self);
  self->replay_alarm = dama_alarm_new(&self->time, dama_session_on_replay_alarm, self);
  self->retry_alarm = dama_alarm_new(&self->time, dama_session_on_retry_alarm, self);
  self->blank = (DamaSetup){.mode = DAMA_MODE_COMPUTER,
                            .levels[DAMA_BLACK] = MAX(first->levels[0], first->levels[1]),
                            .rules = first->rules};

  const struct {
    void *source;
    const char *signal;
    GCallback handler;
  } connections[] = {
      {self->board, "move-entered", G_CALLBACK(on_move_entered)},
      {self->board, "touched", G_CALLBACK(on_touched)},
      {self->board, "shape-drawn", G_CALLBACK(on_shape_drawn)},
      {self->evaluation, "changed", G_CALLBACK(show_arrows)},
      {reviewer, "changed", G_CALLBACK(on_review_changed)},
      {library, "edited", G_CALLBACK(on_edited)},
      {library, "deleted", G_CALLBACK(on_deleted)},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(connections); i++)
    g_signal_connect_object(connections[i].source, connections[i].signal, connections[i].handler,
                            self, G_CONNECT_SWAPPED);

  take_game(self, NULL, dama_setup_begin(first));
  load(self, NULL);
  return self;
}

const DamaSessionState *dama_session_get_state(DamaSession *self) {
  return &self->state;
}

const DamaRecord *dama_session_get_record(DamaSession *self) {
  return self->record;
}

const DamaNode *dama_session_get_shown(DamaSession *self) {
  return self->shown;
}

DamaGameRef *dama_session_get_entry(DamaSession *self) {
  return self->entry;
}

DamaBoardModel *dama_session_get_board(DamaSession *self) {
  return self->board;
}

DamaEvaluation *dama_session_get_evaluation(DamaSession *self) {
  return self->evaluation;
}

static void dama_session_finalize(GObject *object) {
  DamaSession *self = DAMA_SESSION(object);
  dama_session_forget_edits(self);
  dama_thinker_free(self->opponent);
  dama_alarm_free(self->clock_alarm);
  dama_alarm_free(self->move_alarm);
  dama_alarm_free(self->replay_alarm);
  dama_alarm_free(self->retry_alarm);
  dama_record_free(self->record);
  g_array_unref(self->undone);
  g_rand_free(self->random);
  g_object_unref(self->evaluation);
  g_object_unref(self->board);
  g_object_unref(self->entry);
  g_object_unref(self->reviewer);
  g_object_unref(self->library);
  G_OBJECT_CLASS(dama_session_parent_class)->finalize(object);
}

static void dama_session_class_init(DamaSessionClass *klass) {
  static const char *const signals[] = {"changed", "opened", "ended", "tick"};
  G_OBJECT_CLASS(klass)->finalize = dama_session_finalize;
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_new(signals[i], DAMA_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
  g_signal_new("notice", DAMA_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
}

static void dama_session_init(DamaSession *self) {
  self->board = dama_board_model_new();
  self->undone = g_array_new(FALSE, FALSE, sizeof(DamaUndoneMove));
}
