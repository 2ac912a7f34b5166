/* Annotations as people see them: a NAG as its sign, and a comment apart from the commands that
 * programs put in it, such as [%eval 0.35]. */
#pragma once

#include "record/record.h"

/* Such as "!?" or "±"; NULL for a NAG that has no usual sign. */
const char *dama_nag_sign(uint32_t nag);
/* Translated, such as "White is clearly better"; NULL exactly where there is no sign. */
const char *dama_nag_meaning(uint32_t nag);

/* A new string: what a comment, preface or afterword says without its commands. NULL if that is
 * nothing, as for a NULL `comment`. */
char *dama_comment_remark(const char *comment);
/* Replaces that part of the node's comment, and keeps the commands. dama_comment_remark() gives
 * `remark` back, even where it looks like a command. NULL or an empty text removes it. */
void dama_node_set_remark(DamaNode *self, const char *remark);

/* What another program thought of a position. Above 0 favours White. */
typedef struct {
  bool decided;
  int32_t value; /* hundredths of a man; if `decided`, the moves to the win, and never 0 */
} DamaNotedScore;

/* Reads the first [%eval …] of a comment, which may be NULL: "0.35", "-1,2", "0.35,18" (with a
 * depth), or a win as "#3", "#-3", "-M3", "W3" or "L3". */
bool dama_comment_score(const char *comment, DamaNotedScore *score);
