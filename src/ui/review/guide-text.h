/* What the guided review says on each of its pages. */
#pragma once

#include "session/board/desk.h"

/* Translated plain text. */
typedef struct {
  char *title;
  DamaJudgement tone; /* the colour of the title; pending for none */
  char *move;         /* beside the title, or NULL */
  char *body;         /* or NULL */
} DamaGuideText;

/* For a walk that is open. */
DamaGuideText dama_guide_text(DamaDesk *desk);
void dama_guide_text_clear(DamaGuideText *self);

/* The game's move of `ply` with its number: "12. e3-e4", "12… e6-e5". */
char *dama_numbered_move_text(DamaDesk *desk, uint32_t ply);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaGuideText, dama_guide_text_clear)
