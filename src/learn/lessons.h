/* The lessons: positions, what to do in them, and the words that go with it. */
#pragma once

#include "learn/puzzles.h"

enum { DAMA_LESSON_MAX_STEPS = 3 };

/* Pass the texts through _(). */
typedef struct {
  const char *task;
  const char *fen;
  const char *line;  /* the moves of both sides, separated by spaces */
  bool any_move;     /* every legal move does what the task asks */
  const char *wrong; /* why another legal move will not do; NULL where the task names the move */
  DamaRules rules;
} DamaLessonStep;

typedef struct {
  const char *id; /* stored in users' libraries */
  const char *title;
  DamaLessonStep steps[DAMA_LESSON_MAX_STEPS];
} DamaLesson;

/* In the order in which they build on each other. */
const DamaLesson *dama_lessons(size_t *count);
/* NULL if there is none. */
const DamaLesson *dama_lesson_find(const char *id);
const DamaLesson *dama_lesson_after(const DamaLesson *self);

uint32_t dama_lesson_step_count(const DamaLesson *self);
/* The step's position and line. Unlike a shipped puzzle, it may end with the opponent's move. */
DamaPuzzle dama_lesson_step_puzzle(const DamaLessonStep *step);
