#include "session/board/scribe.h"

#include "base/i18n.h"
#include "record/pdn.h"
#include "session/signals.h"

struct _DamaScribe {
  GObject parent_instance;
  DamaAnalysis *analysis;
  DamaScribeTask task;
  const DamaNode *aimed; /* only compared; or NULL */
  DamaPen aim;
  bool writing; /* the game and the cursor are in mid-change */
};

G_DEFINE_FINAL_TYPE(DamaScribe, dama_scribe, G_TYPE_OBJECT)

typedef enum { CHANGED, NOTICE, SIGNALS } Signal;
static guint signals[SIGNALS];

static DamaGame *game_of(DamaScribe *self) {
  return dama_analysis_get_game(self->analysis);
}

static const DamaRecord *record_of(DamaScribe *self) {
  return dama_game_get_record(game_of(self));
}

static const DamaNode *shown_of(DamaScribe *self) {
  return dama_analysis_get_shown(self->analysis);
}

static const DamaNode *tip_of(DamaScribe *self) {
  return dama_game_get_tip(game_of(self));
}

static bool has_rest(DamaScribe *self) {
  return dama_record_rest(record_of(self)) != NULL;
}

bool dama_scribe_is_aimed(DamaScribe *self) {
  return self->aimed == shown_of(self) && (self->aimed->next || has_rest(self));
}

DamaScribeTask dama_scribe_get_task(DamaScribe *self) {
  return self->task;
}

DamaPen dama_scribe_get_pen(DamaScribe *self) {
  if (dama_scribe_is_aimed(self))
    return self->aim;
  if (!dama_node_is_main_line(shown_of(self)))
    return DAMA_PEN_VARY;
  if (shown_of(self)->next)
    return DAMA_PEN_REPLACE;
  return has_rest(self) ? DAMA_PEN_MEND : DAMA_PEN_ADD;
}

bool dama_scribe_is_spent(DamaScribe *self) {
  return self->task == DAMA_SCRIBE_MENDING && !self->writing && !dama_scribe_is_aimed(self) &&
         !has_rest(self);
}

/* The desk may drop the scribe at "changed". */
static void end_writing(DamaScribe *self, const DamaNode *node) {
  dama_analysis_show(self->analysis, node);
  self->writing = false;
  g_signal_emit(self, signals[CHANGED], 0);
}

void dama_scribe_aim(DamaScribe *self, const DamaNode *node, DamaPen pen) {
  self->writing = true;
  dama_analysis_show(self->analysis, node);
  self->aimed = node;
  self->aim = pen;
  end_writing(self, node);
}

bool dama_scribe_cancel(DamaScribe *self) {
  if (!dama_scribe_is_aimed(self))
    return false;
  const DamaNode *node = g_steal_pointer(&self->aimed);
  self->writing = true;
  end_writing(self, node->next ? node->next : node);
  return true;
}

static void correct(DamaScribe *self, const DamaNode *node, const DamaCorrection *correction) {
  self->writing = true;
  self->aimed = NULL;
  dama_game_correct(game_of(self), node, correction);
}

/* By way of the position before, so that the last move is seen to be played. */
static void end_at_tip(DamaScribe *self, const DamaNode *from) {
  if (tip_of(self) != from)
    dama_analysis_show(self->analysis, tip_of(self)->parent);
  end_writing(self, tip_of(self));
}

static void enter(DamaScribe *self, const char *text) {
  const DamaNode *tip = tip_of(self);
  if (dama_typed_is_blank(text))
    return;
  correct(self, tip, &(DamaCorrection){DAMA_CORRECT_ENTER, .text = text});
  end_at_tip(self, tip);
}

static void change(DamaScribe *self, DamaCorrectionKind kind, DamaMove move) {
  const DamaNode *node = shown_of(self);
  /* Whoever was entering moves and turned aside for one correction goes on at the end. */
  const bool returns =
      !node->next || (dama_scribe_is_aimed(self) && self->task == DAMA_SCRIBE_ENTERING);
  char text[DAMA_MOVE_TEXT_SIZE];
  dama_move_format(&node->position, move, text);
  g_autofree char *old =
      kind == DAMA_CORRECT_REPLACE ? dama_record_move_after(record_of(self), node) : NULL;
  /* Translators: in this and the next two, each %s is a move such as e3-e4 */
  g_autofree char *notice = old ? g_strdup_printf(_("%s corrected to %s"), old, text)
                                : g_strdup_printf(_("%s inserted"), text);
  correct(self, node, &(DamaCorrection){kind, move});
  g_signal_emit(self, signals[NOTICE], 0, notice);
  const bool at_end = has_rest(self) || (returns && self->task == DAMA_SCRIBE_ENTERING);
  end_writing(self, at_end || !node->next ? tip_of(self) : node->next);
}

void dama_scribe_play(DamaScribe *self, DamaMove move) {
  const DamaNode *node = shown_of(self);
  char text[DAMA_MOVE_TEXT_SIZE];
  switch (dama_scribe_get_pen(self)) {
  case DAMA_PEN_ADD:
    enter(self, dama_move_format(&node->position, move, text));
    break;
  case DAMA_PEN_REPLACE:
    if (node->next && dama_move_equal(node->next->move, move))
      dama_analysis_show(self->analysis, node->next);
    else
      change(self, DAMA_CORRECT_REPLACE, move);
    break;
  case DAMA_PEN_INSERT:
    change(self, DAMA_CORRECT_INSERT, move);
    break;
  case DAMA_PEN_MEND:
    change(self, dama_rest_guess(record_of(self), move), move);
    break;
  case DAMA_PEN_VARY:
    dama_analysis_play(self->analysis, move);
    break;
  }
}

/* The end of the first move of `text`, if it is one legal move at `node`; else NULL. */
static const char *scan_move(const DamaNode *node, const char *text, DamaMove *move) {
  DamaMoveList matches;
  const char *end = dama_typed_move(node, text, &matches);
  const bool found = matches.count == 1;
  if (found)
    *move = matches.moves[0];
  dama_move_list_clear(&matches);
  return found ? end : NULL;
}

/* The end of the first move of `text`, if it is one of the forced captures that lead to `node`. */
static const char *scan_echo(const DamaNode *node, const char *text) {
  DamaMove move;
  if (scan_move(node, text, &move))
    return NULL;
  const char *end = NULL;
  for (; !end && dama_node_is_forced_capture(node); node = node->parent)
    end = scan_move(node->parent, text, &move);
  return end;
}

static const char *take_text(DamaScribe *scribe, const char *text, bool all) {
  g_autoptr(DamaScribe) self = g_object_ref(scribe);
  while (!dama_scribe_is_spent(self) && dama_scribe_get_pen(self) != DAMA_PEN_ADD) {
    DamaMove move;
    const char *end = scan_move(shown_of(self), text, &move);
    if (!end)
      return dama_typed_is_blank(text) ? "" : text;
    dama_scribe_play(self, move);
    text = end;
  }
  if (dama_scribe_is_spent(self))
    return "";
  for (const char *end; (end = scan_echo(tip_of(self), text));)
    text = end;
  const size_t length = all ? strlen(text) : dama_typed_reach(tip_of(self), text);
  g_autofree char *taken = g_strndup(text, length);
  enter(self, taken);
  return text + length;
}

const char *dama_scribe_type(DamaScribe *self, const char *text) {
  return take_text(self, text, false);
}

const char *dama_scribe_paste(DamaScribe *self, const char *text) {
  return take_text(self, text, true);
}

void dama_scribe_remove(DamaScribe *self, const DamaNode *node) {
  g_autofree char *old = dama_record_move_after(record_of(self), node);
  g_autofree char *notice = old ? g_strdup_printf(_("%s removed"), old) : NULL;
  correct(self, node, &(DamaCorrection){DAMA_CORRECT_REMOVE});
  if (notice)
    g_signal_emit(self, signals[NOTICE], 0, notice);
  end_writing(self, has_rest(self) || self->task == DAMA_SCRIBE_ENTERING ? tip_of(self) : node);
}

void dama_scribe_draft(DamaScribe *self, const char *text) {
  dama_game_correct(game_of(self), tip_of(self),
                    &(DamaCorrection){DAMA_CORRECT_DRAFT, .text = text});
}

void dama_scribe_read_on(DamaScribe *self, const char *text) {
  correct(self, tip_of(self), &(DamaCorrection){DAMA_CORRECT_READ_ON, .text = text});
  end_writing(self, tip_of(self));
}

void dama_scribe_set_rules(DamaScribe *self, DamaRules rules) {
  const DamaNode *root = dama_game_get_root(game_of(self));
  if (rules == root->position.rules)
    return;
  correct(self, root, &(DamaCorrection){DAMA_CORRECT_RULES, .rules = rules});
  end_writing(self, tip_of(self));
}

void dama_scribe_finish(DamaScribe *self) {
  DamaResult result;
  dama_node_ending(tip_of(self), &result);
  if (result != DAMA_RESULT_NONE && !has_rest(self) &&
      dama_record_result(record_of(self)) == DAMA_RESULT_NONE)
    enter(self, dama_result_text(result));
}

static void on_moved(DamaScribe *self) {
  self->aimed = NULL;
}

DamaScribe *dama_scribe_new(DamaAnalysis *analysis, DamaScribeTask task) {
  DamaScribe *self = g_object_new(DAMA_TYPE_SCRIBE, NULL);
  self->analysis = g_object_ref(analysis);
  self->task = task;
  g_signal_connect_object(analysis, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
  return self;
}

static void finalize(GObject *object) {
  g_object_unref(DAMA_SCRIBE(object)->analysis);
  G_OBJECT_CLASS(dama_scribe_parent_class)->finalize(object);
}

static void dama_scribe_class_init(DamaScribeClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
  signals[NOTICE] = dama_signal_new(klass, "notice", G_TYPE_STRING);
}

static void dama_scribe_init(DamaScribe *self) {}
