/* A board with its sidebar: beside it or below it, whichever leaves the board larger.
 *
 * Its first child is the main one, its second the sidebar: two <child> elements in a .ui file,
 * after g_type_ensure(DAMA_TYPE_BOARD_LAYOUT). The main child gets the greatest width whose natural
 * height fits, so a board should answer height-for-width with a natural height equal to the width
 * and a small minimum. Below the board, the sidebar gets its minimum height and at least a fifth of
 * the whole.
 *
 * Properties: "sidebar-width" (at most 340), "spacing" (12), and the read-only "narrow", which is
 * true while the sidebar is below. */
#pragma once

#include <gtk/gtk.h>

#define DAMA_TYPE_BOARD_LAYOUT (dama_board_layout_get_type())
G_DECLARE_FINAL_TYPE(DamaBoardLayout, dama_board_layout, DAMA, BOARD_LAYOUT, GtkWidget)

/* Two floating widgets that go over and under the sidebar while that is beside the board, and
 * otherwise over and under the board. Call it once. */
void dama_board_layout_set_bars(DamaBoardLayout *self, GtkWidget *top, GtkWidget *bottom);

/* Below the board, a sidebar that scrolls gets room for this child of its box and those before. */
void dama_board_layout_keep_in_view(DamaBoardLayout *self, GtkWidget *part);
