/* An invitation's link, found in whatever a chat or a mail has made of it. */
#pragma once

#include <glib.h>

/* A longer text is not searched. */
enum { DAMA_LINK_MAX_TEXT = 16 * 1024 };

/* The first link in `text`, as a new "http://ADDRESS:PORT/TOKEN". The error is translated:
 * G_IO_ERROR_PARTIAL_INPUT for a link that is damaged, and G_IO_ERROR_NOT_FOUND for none. */
char *dama_link_find(const char *text, GError **error);

/* Parts of such a result: a new "ADDRESS:PORT", and the token within it. */
char *dama_link_dup_place(const char *link);
const char *dama_link_token(const char *link);
