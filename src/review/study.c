#include "review/study.h"

#include "review/grade.h"
#include "review/line.h"
#include "review/search.h"

/* Points of winning chance lost, which call for a closer look and for the last. */
enum { SUSPECT_LOSS = 4, GRAVE_LOSS = 9 };

/* How many of a side's later choices are looked at again before a move of its own is blamed. */
enum { LATER_CHOICES = 2 };

/* A position of the game. */
typedef struct {
  DamaPosition position;
  DamaMove move;                /* in all but the last */
  bool forced;                  /* and so never searched */
  uint64_t serial;              /* tells its jobs from those of a move that was taken back */
  DamaLine *others[DAMA_LOOKS]; /* the best without `move`, where it has been searched */
  bool out[DAMA_LOOKS];         /* a job for it is */

  DamaLook look;   /* that counts in this round */
  DamaLook wanted; /* for the next */
  DamaLine value;  /* the best line from here */
  uint32_t source; /* the position at which that leaves the game */
} Step;

struct DamaStudy {
  uint32_t effort;
  GArray *steps;
  GArray *positions; /* the steps' own again, as a history */
  uint64_t serials;
  uint32_t rounds;  /* that are over */
  uint32_t asked;   /* searches that this round lacked at first */
  uint32_t missing; /* and lacks now */
  uint32_t cursor;  /* no step from this one on has a job to hand out */
};

struct DamaReviewJob {
  uint32_t index;
  uint64_t serial;
  DamaQuestion question;
  DamaPosition *history;
  bool has_move;
  DamaMove move;
  DamaLine *answer;
};

static Step *step_at(const DamaStudy *self, uint32_t index) {
  return &g_array_index(self->steps, Step, index);
}

static uint32_t last_index(const DamaStudy *self) {
  return self->steps->len - 1;
}

static const DamaPosition *history_of(const DamaStudy *self) {
  return &g_array_index(self->positions, DamaPosition, 0);
}

static void clear_step(void *data) {
  Step *step = data;
  for (DamaLook look = 0; look < DAMA_LOOKS; look++)
    g_free(step->others[look]);
}

DamaStudy *dama_study_new(uint32_t effort) {
  DamaStudy *self = g_new0(DamaStudy, 1);
  self->effort = effort;
  self->steps = g_array_new(FALSE, TRUE, sizeof(Step));
  g_array_set_clear_func(self->steps, clear_step);
  self->positions = g_array_new(FALSE, FALSE, sizeof(DamaPosition));
  return self;
}

void dama_study_free(DamaStudy *self) {
  if (!self)
    return;
  g_array_unref(self->steps);
  g_array_unref(self->positions);
  g_free(self);
}

static DamaLine played_line(const DamaStudy *self, uint32_t index) {
  DamaLine line = step_at(self, index + 1)->value;
  dama_line_prepend(&line, step_at(self, index)->move);
  return line;
}

static void carry_values_back(DamaStudy *self) {
  for (uint32_t index = self->steps->len; index-- > 0;) {
    Step *step = step_at(self, index);
    const DamaLine *other = step->others[step->look];
    const bool last = index == last_index(self);
    if (!last) {
      step->value = played_line(self, index);
      step->source = step[1].source;
    }
    if (step->forced)
      continue;
    if (last || other->score > step->value.score) {
      step->value = *other;
      step->source = index;
    }
  }
}

DamaVerdict dama_study_verdict(const DamaStudy *self, uint32_t ply) {
  const Step *step = step_at(self, ply - 1);
  DamaVerdict verdict = {DAMA_JUDGEMENT_FORCED, step->value, played_line(self, ply - 1)};
  if (!step->forced)
    dama_verdict_grade(&verdict, history_of(self), ply, step->others[step->look]);
  return verdict;
}

/* A mark can be wrong in the move's own search, in the search that its line ends with, or because
 * its side had something better on the way there. Each is raised one look at a time. */
static void question_mark(DamaStudy *self, uint32_t index, DamaLook look) {
  const uint32_t source = step_at(self, index + 1)->source;
  Step *grounds[2 + LATER_CHOICES] = {step_at(self, index), step_at(self, source)};
  size_t count = 2;
  for (uint32_t later = index + 2; later < source && count < G_N_ELEMENTS(grounds); later += 2)
    if (!step_at(self, later)->forced)
      grounds[count++] = step_at(self, later);
  for (size_t i = 0; i < count; i++)
    look = MIN(look, grounds[i]->look + 1);
  for (size_t i = 0; i < count; i++)
    grounds[i]->wanted = MAX(grounds[i]->wanted, i < 3 ? look : DAMA_LOOK_CLOSER);
}

/* Whether another round is called for. */
static bool plan_round(DamaStudy *self) {
  carry_values_back(self);
  for (uint32_t ply = 1; ply <= last_index(self); ply++) {
    const DamaVerdict verdict = dama_study_verdict(self, ply);
    const double loss = dama_verdict_loss(&verdict, history_of(self)->rules);
    if (loss >= SUSPECT_LOSS || dama_judgement_is_marked(verdict.judgement))
      question_mark(self, ply - 1, loss >= GRAVE_LOSS ? DAMA_LOOK_LAST : DAMA_LOOK_CLOSER);
  }
  bool raised = false;
  for (uint32_t index = 0; index < self->steps->len; index++) {
    Step *step = step_at(self, index);
    raised |= step->wanted > step->look;
    step->look = step->wanted;
  }
  return raised;
}

static bool lacks_search(const Step *step) {
  return !step->forced && !step->others[step->look];
}

static void begin_round(DamaStudy *self) {
  self->missing = 0;
  for (uint32_t index = 0; index < self->steps->len; index++)
    self->missing += lacks_search(step_at(self, index));
  self->asked = self->missing;
  self->cursor = self->steps->len;
}

static void advance(DamaStudy *self) {
  while (self->missing == 0 && plan_round(self)) {
    self->rounds++;
    begin_round(self);
  }
}

/* How many steps are the same in the new game, with the same move or none. */
static uint32_t count_kept(const DamaStudy *self, const DamaPosition *positions, uint32_t plies) {
  uint32_t same = 0;
  while (same < MIN(self->steps->len, plies + 1) &&
         dama_position_equal(&step_at(self, same)->position, &positions[same]))
    same++;
  return same == 0 || (same == self->steps->len && same == plies + 1) ? same : same - 1;
}

void dama_study_follow(DamaStudy *self, const DamaPosition *positions, const DamaMove *moves,
                       uint32_t plies) {
  const uint32_t kept = count_kept(self, positions, plies);
  g_array_set_size(self->steps, kept);
  g_array_set_size(self->steps, plies + 1);
  g_array_set_size(self->positions, 0);
  g_array_append_vals(self->positions, positions, plies + 1);
  for (uint32_t index = 0; index <= plies; index++) {
    Step *step = step_at(self, index);
    step->look = step->wanted = DAMA_LOOK_FIRST;
    if (index < kept)
      continue;
    step->position = positions[index];
    step->serial = ++self->serials;
    if (index < plies) {
      DAMA_LEGAL_MOVES(legal, &step->position);
      step->move = moves[index];
      step->forced = legal.count == 1;
    }
  }
  self->rounds = 0;
  begin_round(self);
  if (plies == 0)
    self->missing = self->cursor = 0;
  else
    advance(self);
}

DamaReviewJob *dama_study_take_job(DamaStudy *self) {
  for (; self->cursor > 0; self->cursor--) {
    const uint32_t index = self->cursor - 1;
    Step *step = step_at(self, index);
    if (!lacks_search(step) || step->out[step->look])
      continue;
    step->out[step->look] = true;
    DamaPosition *history = g_memdup2(history_of(self), (index + 1) * sizeof *history);
    const DamaReviewJob job = {index,
                               step->serial,
                               {history, index + 1, step->look, self->effort},
                               history,
                               index < last_index(self),
                               step->move};
    return g_memdup2(&job, sizeof job);
  }
  return NULL;
}

void dama_review_job_run(DamaReviewJob *job, DamaJudge *judge, const atomic_bool *stop) {
  job->question.stop = stop;
  const DamaLine line = dama_search_best(judge, &job->question, job->has_move ? &job->move : NULL);
  if (!stop || !atomic_load(stop))
    job->answer = g_memdup2(&line, sizeof line);
}

void dama_review_job_free(DamaReviewJob *job) {
  if (!job)
    return;
  g_free(job->history);
  g_free(job->answer);
  g_free(job);
}

void dama_study_return_job(DamaStudy *self, DamaReviewJob *job) {
  if (job->index < self->steps->len && step_at(self, job->index)->serial == job->serial) {
    Step *step = step_at(self, job->index);
    const DamaLook look = job->question.look;
    step->out[look] = false;
    step->others[look] = g_steal_pointer(&job->answer);
    if (look == step->look && !step->others[look]) {
      self->cursor = MAX(self->cursor, job->index + 1);
    } else if (look == step->look) {
      self->missing--;
      advance(self);
    }
  }
  dama_review_job_free(job);
}

bool dama_study_is_finished(const DamaStudy *self) {
  return self->missing == 0;
}

double dama_study_progress(const DamaStudy *self) {
  /* Each round is taken to need a third of the time that is left. */
  double left = 1;
  for (uint32_t round = 0; round < self->rounds; round++)
    left *= 2.0 / 3;
  return self->missing == 0 ? 1 : 1 - left * (2 + (double)self->missing / self->asked) / 3;
}

bool dama_study_estimate(const DamaStudy *self, uint32_t ply, int32_t *score) {
  if (self->rounds == 0)
    return false;
  *score = step_at(self, ply)->value.score;
  return true;
}
