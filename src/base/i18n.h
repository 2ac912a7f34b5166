/* Include this for _(), N_(), C_() and ngettext(). */
#pragma once

#include "config.h"

#include <glib/gi18n.h>

/* Adopts the user's locale and finds the translations. Call it first in main(). */
void dama_i18n_init(void);

/* Whether the user's language is written from the right. */
gboolean dama_is_right_to_left(void);

/* A copy of a name, a path or a move, for use in a sentence. If any of it is written against the
 * language's direction it is set in isolates, or it would change places with its neighbours. */
char *dama_isolate(const char *text);

/* The path of `name` in the data folder, which is found from the program's own: bin/../share once
 * installed, and a link of that name in the build folder. */
char *dama_data_path(const char *name);
