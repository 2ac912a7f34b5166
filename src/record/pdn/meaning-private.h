/* The steps that bring a game as people write it into the form that PDN gives it. Each changes a
 * draft; one that returns false has set the fault. */
#pragma once

#include "record/pdn/header.h"

/* Names, the date and the position above the moves become tags, and so does a result below. */
bool dama_headings_read(DamaPdnGame *game, DamaFault *fault);

/* Moves and FEN on numbered squares get named ones, where the GameType tag says how they count. */
void dama_squares_name(DamaPdnGame *game);

/* The two senders of a chat become the players. */
bool dama_chat_read(DamaPdnGame *game, const DamaHeader *header, DamaFault *fault);

/* The three steps above, and the header. */
bool dama_pdn_prepare(DamaPdnGame *game, DamaHeader *header, DamaFault *fault);

/* Puts a table of columns in order, and checks that the numbers of the main line skip no move.
 * `first_number` is always set; `at` gets the token of a fault. */
bool dama_numbering_check(DamaPdnGame *game, const DamaHeader *header, uint32_t *first_number,
                          DamaFault *fault, guint *at);

/* Gives `record`, which was read from `game`, its dama_pdn_former_text(). */
void dama_former_note(const DamaPdnGame *game, DamaRecord *record);
