/* The words of the Hub protocol: lines, positions and moves. Used by engine and client alike. */
#pragma once

#include "rules/rules.h"

#include <glib.h>

/* `command key=value key="two words" flag`. A flag's value is the empty string. */
typedef struct {
  char *command;
  GHashTable *values;
} DamaHubLine;

/* Any text gives a line. Release it with dama_hub_line_clear(). */
DamaHubLine dama_hub_line_parse(const char *text);
void dama_hub_line_clear(DamaHubLine *self);

/* NULL if the line lacks the key. */
const char *dama_hub_line_get(const DamaHubLine *self, const char *key);

bool dama_hub_position_parse(const char *text, DamaRules rules, DamaPosition *position);
void dama_hub_position_append(GString *out, const DamaPosition *position);

/* Returns false unless the text is a legal move. A capture may leave out the captured squares if
 * only one fits. */
bool dama_hub_move_parse(const DamaPosition *position, const char *text, DamaMove *move);
void dama_hub_move_append(GString *out, DamaMove move);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DamaHubLine, dama_hub_line_clear)
