/* The endgame course. The tables judge each move, and make the best reply to it. */
#include "base/i18n.h"
#include "session/learn/activity.h"

/* The tables answer at once; without them the search is wasted. */
enum { NODES = 1000, REFUTATION_PLIES = 6 };

typedef struct {
  DamaActivity base;
  DamaEndgames *endgames;
  DamaThinker *thinker;
  const DamaPlayout *ending;
  GArray *game; /* of DamaPosition, up to the move that is being judged; else NULL */
  DamaMove move;
  bool posed;
  bool faulted;
  uint32_t moves;     /* that the player has made */
  uint32_t moves_off; /* from a win, with best play; 0 before the first move */
} Run;

static DamaPosition *last(GArray *game) {
  return &g_array_index(game, DamaPosition, game->len - 1);
}

/* The result for the player, if the game is over. */
static DamaProof outcome(const Run *self) {
  DamaSide winner = DAMA_WHITE;
  const DamaOutcome end = dama_outcome((DamaPosition *)self->game->data, self->game->len, &winner);
  if (end == DAMA_OUTCOME_NONE)
    return DAMA_PROOF_NONE;
  if (end == DAMA_OUTCOME_ONE_EACH || end == DAMA_OUTCOME_REPETITION)
    return DAMA_PROOF_DRAW;
  return winner == dama_drill_get_task(self->base.drill)->position.turn ? DAMA_PROOF_WIN
                                                                        : DAMA_PROOF_LOSS;
}

static void extend(Run *self, DamaMove move) {
  const DamaPosition after = dama_play(last(self->game), move);
  g_array_append_val(self->game, after);
}

/* `line` is the player's move and perfect play after it, with its result for the player. */
static void answer(Run *self, DamaLine line) {
  g_clear_pointer(&self->game, g_array_unref);
  if (line.proof <= self->ending->goal) {
    const bool held = ++self->moves >= DAMA_PLAYOUT_HOLD_MOVES && line.proof == DAMA_PROOF_DRAW;
    self->moves_off = line.plies / 2;
    line.length = MIN(line.length, held ? 1 : 3);
    dama_drill_accept(self->base.drill, &line);
    return;
  }
  self->faulted = true;
  line.length = MIN(line.length, line.proof == DAMA_PROOF_LOSS ? REFUTATION_PLIES : 2);
  while (line.length > 2 && !line.moves[line.length - 1].captured)
    line.length--;
  dama_drill_refute(self->base.drill, &line);
  dama_coach_say(self->base.coach, DAMA_REMARK_CORRECTION,
                 line.proof == DAMA_PROOF_DRAW
                     ? _("After this move your opponent holds the draw. Try another.")
                     : _("After this move your opponent wins. Try another."));
}

static void ask_for_tables(Run *self) {
  dama_endgames_set_position(self->endgames, NULL);
  dama_endgames_set_position(self->endgames, dama_drill_get_position(self->base.drill));
}

static void on_thought(const DamaThought *thought, void *data) {
  Run *self = data;
  if (!thought->final)
    return;
  if (!thought->solved) {
    dama_coach_say(self->base.coach, DAMA_REMARK_PLAIN, _("Working out this ending…"));
    if (dama_endgames_is_at_rest(self->endgames))
      ask_for_tables(self);
    return;
  }
  const DamaLine *reply = &thought->result.lines[0];
  DamaLine line = {.proof = reply->proof == DAMA_PROOF_WIN    ? DAMA_PROOF_LOSS
                            : reply->proof == DAMA_PROOF_LOSS ? DAMA_PROOF_WIN
                                                              : DAMA_PROOF_DRAW,
                   .plies = reply->plies + 1,
                   .length = MIN(reply->length + 1, DAMA_MAX_LINE_PLIES),
                   .moves = {self->move}};
  memcpy(line.moves + 1, reply->moves, (line.length - 1) * sizeof *line.moves);
  extend(self, reply->moves[0]);
  if (outcome(self) != DAMA_PROOF_NONE)
    line.length = 2;
  answer(self, line);
}

static void ask(Run *self) {
  if (self->game)
    dama_thinker_ask(
        self->thinker,
        &(DamaQuestion){{(DamaPosition *)self->game->data, self->game->len, {.nodes = NODES}},
                        .func = on_thought,
                        .data = self});
}

static void tried(DamaActivity *base, DamaMove move) {
  Run *self = (Run *)base;
  self->game = g_array_copy(dama_drill_get_history(base->drill));
  self->move = move;
  extend(self, move);
  if (outcome(self) != DAMA_PROOF_NONE)
    answer(self, (DamaLine){.proof = outcome(self), .length = 1, .moves = {move}});
  else
    ask(self);
}

/* A move that cannot be judged is taken back, and the next try asks for the tables again. */
static void on_tables_state(Run *self) {
  const GError *error = dama_endgames_get_error(self->endgames);
  if (!error || !self->game)
    return;
  g_clear_pointer(&self->game, g_array_unref);
  dama_thinker_cancel(self->thinker);
  dama_drill_refute(self->base.drill, &(DamaLine){.length = 1, .moves = {self->move}});
  dama_coach_say(self->base.coach, DAMA_REMARK_CORRECTION, error->message);
}

static bool pose(DamaActivity *base) {
  Run *self = (Run *)base;
  const DamaPlayout *ending = self->posed ? dama_playout_after(self->ending) : self->ending;
  if (!ending)
    return false;
  *self = (Run){*base, self->endgames, self->thinker, ending, .posed = true};
  const DamaPuzzle task = dama_playout_task(ending);
  dama_drill_start(base->drill, &task, DAMA_ALL_MOVES_ASKED);
  ask_for_tables(self);
  return true;
}

static void describe(DamaActivity *base, DamaCaption *caption) {
  const Run *self = (Run *)base;
  const bool over = dama_activity_is_over(base);
  caption->title = g_strdup(_(self->ending->title));
  if (over || self->moves == 0)
    caption->subtitle =
        g_strdup(self->ending->goal == DAMA_PROOF_WIN ? _("Win against perfect play")
                                                      : _("Hold the draw against perfect play"));
  else if (self->ending->goal == DAMA_PROOF_WIN)
    caption->subtitle = g_strdup_printf(
        ngettext("You can win in %u move", "You can win in %u moves", self->moves_off),
        self->moves_off);
  else
    caption->subtitle =
        g_strdup_printf(_("Moves held: %u of %u"), self->moves, DAMA_PLAYOUT_HOLD_MOVES);
  caption->task = g_strdup(_(self->ending->advice));
  caption->offers = over ? DAMA_COACH_ANALYSIS | DAMA_COACH_CONTINUE : DAMA_COACH_HINT;
}

static void finished(DamaActivity *base) {
  const Run *self = (Run *)base;
  dama_progress_finish_ending(base->progress, self->ending,
                              self->faulted ? DAMA_PLAYOUT_FINISHED : DAMA_PLAYOUT_MASTERED,
                              dama_activity_now(base));
  dama_coach_say(base->coach, DAMA_REMARK_TRIUMPH,
                 self->faulted ? _("You got there. Do it without a slip or a hint to master it.")
                               : _("Perfect! You have mastered this ending."));
}

static void helped(DamaActivity *base, bool revealed) {
  ((Run *)base)->faulted = true;
}

static void clear(DamaActivity *base) {
  Run *self = (Run *)base;
  g_signal_handlers_disconnect_by_data(self->endgames, self);
  g_object_unref(self->endgames);
  dama_thinker_free(self->thinker);
  g_clear_pointer(&self->game, g_array_unref);
}

void dama_coach_start_endings(DamaCoach *self, const DamaPlayout *ending, DamaEndgames *endgames) {
  static const DamaActivityKind kind = {pose, describe, finished, NULL, tried, helped, clear};
  Run *run = g_new(Run, 1);
  *run = (Run){{&kind}, g_object_ref(endgames), dama_thinker_new(NULL, NULL), ending};
  g_signal_connect_swapped(endgames, "solved", G_CALLBACK(ask), run);
  g_signal_connect_swapped(endgames, "notify::state", G_CALLBACK(on_tables_state), run);
  dama_coach_begin(self, &run->base);
}
