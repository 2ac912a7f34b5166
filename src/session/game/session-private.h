/* What the files that make up DamaSession share. Each command changes the fields and then calls
 * dama_session_publish(), which derives all the rest. */
#pragma once

#include "session/game/clocks.h"
#include "session/game/session.h"

/* The least time for which a move stands on the board before one is made for a player. */
enum { DAMA_GLANCE_MS = 500 };

typedef struct {
  DamaMove move;
  int64_t clock_ms;
} DamaUndoneMove;

struct _DamaSession {
  GObject parent_instance;

  DamaLibrary *library;
  DamaReviewer *reviewer;
  DamaBoardModel *board;
  DamaEvaluation *evaluation;
  DamaThinker *opponent;
  DamaTimeSource time;
  GRand *random;
  DamaSessionOptions options;
  DamaSetup blank; /* takes the place of a deleted game */
  uint32_t loads_pending;
  bool closed;

  DamaGameRef *entry;
  DamaRecord *record;
  bool stored;
  DamaNode *shown;
  DamaSessionState state;
  bool hint;
  bool hint_told;
  bool previewing;
  DamaMove preview;

  /* session-play.c */
  DamaClocks clocks;
  DamaAlarm *clock_alarm;
  bool veiled;
  bool just_ended;      /* and not annotated since, so the ending can be taken back */
  GArray *undone;       /* of DamaUndoneMove, the next to redo last */
  int64_t next_move_ms; /* no move is made for a player before this */

  /* session-computer.c */
  DamaAlarm *move_alarm;
  bool has_reply;
  DamaLine reply;
  uint32_t next_offer_ply;
  int32_t offer_pieces; /* on the board at the computer's last offer */

  /* session-browse.c */
  DamaAlarm *replay_alarm;
  const DamaNode *replay_end;

  /* session-review.c and session-retry.c */
  bool review_wanted; /* for the game that is loading */
  uint32_t explained;
  DamaAlarm *retry_alarm;

  /* session-annotate.c */
  GQueue earlier; /* snapshots, the latest first */
  GQueue later;
  const DamaNode *commenting; /* whose comment the latest snapshot was taken for */
};

/* session.c */
void dama_session_save(DamaSession *self);
void dama_session_publish(DamaSession *self);
bool dama_session_is_movable(DamaSession *self);

static inline DamaNode *dama_session_tip(DamaSession *self) {
  return dama_record_last(self->record);
}

static inline bool dama_session_is_computer(DamaSession *self, DamaSide side) {
  return self->state.details.levels[side] > 0;
}

static inline int64_t dama_session_now(DamaSession *self) {
  return dama_time_now(&self->time);
}

/* session-play.c */
void dama_session_on_clock_alarm(void *data);
/* Ends the game if a flag has fallen, which may be so before the alarm has rung. */
bool dama_session_check_flag(DamaSession *self);
/* Sets the clocks and the computer going, or stops them, to suit the state. */
void dama_session_advance(DamaSession *self);
/* Sets the clocks as they stood after the last moves. */
void dama_session_rewind_clocks(DamaSession *self);
void dama_session_commit_move(DamaSession *self, DamaMove move);
void dama_session_finish(DamaSession *self, DamaEnding ending, DamaResult result);
bool dama_session_can_take_back(DamaSession *self);
void dama_session_take_back(DamaSession *self);
void dama_session_play_again(DamaSession *self);
void dama_session_pause(DamaSession *self);
void dama_session_resign(DamaSession *self);
void dama_session_offer_draw(DamaSession *self);
void dama_session_accept_draw(DamaSession *self);
void dama_session_decline_draw(DamaSession *self);
void dama_session_note_help(DamaSession *self, DamaHelp help);

/* session-computer.c */
void dama_session_on_move_alarm(void *data);
void dama_session_direct_computer(DamaSession *self);

/* session-browse.c */
void dama_session_on_replay_alarm(void *data);
/* Shows a node without publishing. A step forward is animated. */
void dama_session_go_to(DamaSession *self, const DamaNode *node);
void dama_session_draw_shown(DamaSession *self, bool animate);
void dama_session_replay_to(DamaSession *self, const DamaNode *end);
void dama_session_stop_replay(DamaSession *self);

/* session-annotate.c */
void dama_session_forget_edits(DamaSession *self);
/* So that undoing an annotation does not undo an edit made in the list of games. */
void dama_session_edit_snapshots(DamaSession *self, const DamaEdit *edit);
/* Adds the moves as a variation, and returns the node of the first and, in `last`, of the last. */
DamaNode *dama_session_add_line(DamaSession *self, DamaNode *from, const DamaMove *moves,
                                size_t count, DamaNode **last);
void dama_session_toggle_shape(DamaSession *self, DamaShape shape);
bool dama_session_can_promote(DamaSession *self);
void dama_session_promote(DamaSession *self);
bool dama_session_can_delete(DamaSession *self);
void dama_session_delete(DamaSession *self);
/* Restores the latest snapshot of `from`, and puts the present on `to`. */
void dama_session_restore(DamaSession *self, GQueue *from, GQueue *to);

/* session-review.c */
void dama_session_review(DamaSession *self);
/* A ply, or 0 if there is none. */
uint32_t dama_session_key_moment(DamaSession *self, bool forward);
/* NULL unless there is one whose lines can be played. */
const DamaVerdict *dama_session_explained_verdict(DamaSession *self);
void dama_session_play_verdict(DamaSession *self, bool better);

/* session-retry.c */
void dama_session_on_retry_alarm(void *data);
/* A new array of the plies to retry, as uint32_t. */
GArray *dama_session_find_mistakes(DamaSession *self);
void dama_session_start_retry(DamaSession *self);
void dama_session_next_retry(DamaSession *self);
void dama_session_stop_retry(DamaSession *self);
void dama_session_try_move(DamaSession *self, DamaMove move);
void dama_session_reveal(DamaSession *self);

static inline bool dama_session_awaits_try(DamaSession *self) {
  return self->state.retry == DAMA_RETRY_ASKING || self->state.retry == DAMA_RETRY_AGAIN;
}
