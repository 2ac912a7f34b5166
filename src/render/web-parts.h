/* What the pages for browsers are put together from. Each is one file that fetches nothing. */
#pragma once

#include "render/art.h"

#include <gio/gio.h>

/* All text, ours and the user's, goes through this, which escapes the arguments. */
G_GNUC_PRINTF(2, 3)
void dama_web_append(GString *out, const char *format, ...);

/* A script, a style sheet or markup, without its indents and the comments that fill whole lines. */
void dama_web_append_source(GString *out, GResource *resource, const char *path);

/* A "data:" address. */
void dama_web_append_image(GString *out, cairo_surface_t *image);
void dama_web_append_drawing(GString *out, const char *svg);

/* web/board.js */
void dama_web_append_board_script(GString *out);
/* web/board.css, with the theme's squares and the pieces. */
void dama_web_append_board_style(GString *out, const DamaTheme *theme);

/* The letter that board.js has for a piece. */
char dama_web_piece_letter(DamaSide side, bool king);
/* Those of all squares from a1 on, with a dot for an empty one. Returns `letters`. */
const char *dama_web_pieces(const DamaPosition *position, char letters[DAMA_SQUARES + 1]);

/* A new string by which a content security policy allows that script or style. */
char *dama_web_hash(const GString *source);
