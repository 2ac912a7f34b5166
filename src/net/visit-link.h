/* An invitation's link, found in whatever a chat or a mail has made of it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A longer text is not searched. */
enum { DAMA_LINK_MAX_TEXT = 16 * 1024 };

/* The first link in `text`, as a new "http://ADDRESS:PORT/TOKEN". The error is translated:
 * G_IO_ERROR_PARTIAL_INPUT for a link that is damaged, and G_IO_ERROR_NOT_FOUND for none. */
char *dama_link_find(const char *text, GError **error);

/* Whether a text that could be anything is meant as an invitation: it has a link and is no game of
 * PDN, or it begins with a damaged link. */
bool dama_link_is_meant(const char *text);

/* Parts of a link that was found: a new "ADDRESS:PORT", and the token within it. */
char *dama_link_dup_place(const char *link);
const char *dama_link_token(const char *link);
