/* What the window's parts know and say of the table that this Dama hosts. */
#pragma once

#include "net/addresses.h"
#include "ui/services.h"

/* Whether closing it would interrupt a game that the friend has joined. */
bool dama_table_is_in_play(const DamaServices *services);

/* The place in a dama_addresses_list() of the address that the user chose, or else of the best. */
guint dama_table_find_address(const DamaServices *services, const GArray *addresses);
/* With that address. */
char *dama_table_dup_link(const DamaServices *services, DamaRole role);

/* Translated: "Waiting for your friend", or "Your friend is here · 2 watching". */
char *dama_table_status(const DamaServices *services);
