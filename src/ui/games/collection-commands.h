/* What can be done with collections, from anywhere. `widget` is any in the main window, and `ids`
 * is an array of int64_t that is not kept. */
#pragma once

#include "session/library/collections.h"

#include <gtk/gtk.h>

/* The collection that the Games page shows, while it is the page in view; else NULL. */
const DamaCollection *dama_collection_in_view(GtkWidget *widget);
void dama_collection_set_in_view(GtkWidget *widget, const DamaCollection *collection);

/* A new text: `format` with the name, on one line, for its one %s. */
char *dama_text_with_name(const char *format, const char *name);

/* Makes the change, and reports a failure. A removal or a deletion offers Undo in a toast. */
void dama_collection_change(GtkWidget *widget, DamaLibrary *library, DamaCollectionVerb verb,
                            const DamaCollection *collection, const GArray *ids);
/* The same without the toast. */
void dama_collection_change_quietly(GtkWidget *widget, DamaLibrary *library,
                                    DamaCollectionVerb verb, const DamaCollection *collection,
                                    const GArray *ids);

/* Whether `name` can be that of the collection `id`, among `all`. If another has it, `*note` is set
 * to a new text that says so. */
bool dama_collection_name_is_free(const GArray *all, int64_t id, const char *name, char **note);
