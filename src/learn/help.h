/* The help: the rules with diagrams, and how to use Dama. Texts are translated with _(). */
#pragma once

#include "rules/rules.h"

#include <glib.h>

enum { DAMA_HELP_MAX_TOPICS = 12 };

typedef struct {
  const char *title;
  const char *text;
  const char *fen;     /* of its diagram, under the casual rules; or NULL */
  const char *moves;   /* the diagram's arrows, separated by spaces: legal moves of that position */
  const char *caption; /* what the diagram shows, in words that can stand in for it */
} DamaHelpTopic;

typedef struct {
  const char *title;
  const char *icon;
  DamaHelpTopic topics[DAMA_HELP_MAX_TOPICS + 1]; /* up to one without a title */
} DamaHelpChapter;

const DamaHelpChapter *dama_help_chapters(size_t *count);

/* For a topic with a diagram: its position, and an array of DamaRoute for the arrows. */
GArray *dama_help_diagram(const DamaHelpTopic *topic, DamaPosition *position);
