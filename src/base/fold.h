/* Text as people mean it, however they typed it. */
#pragma once

#include <glib.h>

/* Appends `text` without case, accents, vowel marks, tatweel or invisible marks, and with all
 * digits as 0 to 9. It is the same in every locale. */
void dama_text_fold(const char *text, GString *out);
