/* The games that a filter finds, as a GListModel of DamaGameItem. An item is a place in the list:
 * it is filled in the background, and again when another game moves there. Only the items that
 * someone holds take memory.
 *
 * Signals of the list:
 *   "refreshed" ()          the counts are known anew
 *   "selection-changed" ()
 * Signals of an item:
 *   "changed" () */
#pragma once

#include "session/library/library.h"
#include "store/listing.h"

#define DAMA_TYPE_GAME_ITEM (dama_game_item_get_type())
G_DECLARE_FINAL_TYPE(DamaGameItem, dama_game_item, DAMA, GAME_ITEM, GObject)

/* NULL until it is read; lent until the next "changed". */
const DamaSummary *dama_game_item_get_summary(DamaGameItem *self);

#define DAMA_TYPE_GAME_LIST (dama_game_list_get_type())
G_DECLARE_FINAL_TYPE(DamaGameList, dama_game_list, DAMA, GAME_LIST, GObject)

/* It starts inactive. */
DamaGameList *dama_game_list_new(DamaLibrary *library);

/* Only an active list follows the library. */
void dama_game_list_set_active(DamaGameList *self, bool active);

/* Copies the filter, and empties the selection. */
void dama_game_list_set_filter(DamaGameList *self, const DamaFilter *filter);

/* The games that the filter finds. */
uint32_t dama_game_list_get_found(DamaGameList *self);
/* The games in the filter's collection, or else in the library, whatever the rest of it. */
uint32_t dama_game_list_get_stored(DamaGameList *self);
/* Why the library could not be read, or NULL. */
const char *dama_game_list_get_failure(DamaGameList *self);

/* Selection is a mode. Leaving it empties the selection. */
void dama_game_list_set_selecting(DamaGameList *self, bool selecting);
bool dama_game_list_is_selecting(DamaGameList *self);
void dama_game_list_select(DamaGameList *self, int64_t id, bool selected);
/* All that the filter finds, or none. */
void dama_game_list_select_all(DamaGameList *self, bool selected);
bool dama_game_list_is_selected(DamaGameList *self, int64_t id);
uint32_t dama_game_list_count_selected(DamaGameList *self);
/* A new array of int64_t. */
GArray *dama_game_list_get_selection(DamaGameList *self);
