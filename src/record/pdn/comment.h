/* What stands between a comment's braces: its text, and commands such as [%clk 0:04:58]. PDN has no
 * escapes there, so the few characters that would be misread are written as "&#125;". */
#pragma once

#include "record/record.h"

/* Appends the text of `raw` to `text`. If there is a `node`, the clock and the shapes go to it. */
void dama_comment_read(const char *raw, DamaNode *node, GString *text);

/* Appends a comment in its braces, with the clock and shapes of `node` if there is one; or nothing,
 * if there is nothing to say. `text` may be NULL. */
void dama_comment_write(const char *text, const DamaNode *node, GString *out);
/* The same without the clock and shapes, for a text from which they will be read. */
void dama_comment_write_afterword(const char *text, GString *out);
