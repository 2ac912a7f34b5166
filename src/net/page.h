/* The page that a guest or a watcher gets: one file, in the language of the browser. */
#pragma once

#include <glib.h>

typedef struct DamaPage DamaPage;

/* Draws the board and the pieces, once for all requests. */
DamaPage *dama_page_new(void);
void dama_page_free(DamaPage *self);

/* New HTML in UTF-8. `accept_language` is the request's header, or NULL. */
GBytes *dama_page_html(const DamaPage *self, const char *accept_language);
/* The Content-Security-Policy to send with it. */
const char *dama_page_policy(const DamaPage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPage, dama_page_free)
