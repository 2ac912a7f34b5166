/* A board with its sidebar: beside it when wide, below it when narrow or tall.
 *
 * Its first child is the main one, its second the sidebar: two <child> elements in a .ui file,
 * after g_type_ensure(DAMA_TYPE_BOARD_LAYOUT). The main child gets the greatest width whose natural
 * height fits, so a board should answer height-for-width with a natural height equal to the width
 * and a small minimum. Bars stacked with it in a box are then exactly as wide as it is. Below the
 * board, the sidebar gets its minimum height and at least a fifth of the whole.
 *
 * Properties: "sidebar-width" (340), "spacing" (12), and the read-only "narrow", which is true
 * while the sidebar is below. */
#pragma once

#include <gtk/gtk.h>

#define DAMA_TYPE_BOARD_LAYOUT (dama_board_layout_get_type())
G_DECLARE_FINAL_TYPE(DamaBoardLayout, dama_board_layout, DAMA, BOARD_LAYOUT, GtkWidget)
