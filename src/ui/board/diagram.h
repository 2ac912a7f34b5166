/* Pictures of positions and pieces that take no input. */
#pragma once

#include "render/picture.h"

#include <gtk/gtk.h>

/* A picture `size` pixels wide that follows the board-theme setting, cheap enough for every row of
 * a list. It starts as an empty board. */
GtkWidget *dama_diagram_new(GSettings *settings, int size);
void dama_diagram_set_position(GtkWidget *diagram, const DamaPosition *position, DamaSide bottom);

/* A copy of `picture`, with its signs and with coordinates. Screen readers say `description`. */
GtkWidget *dama_illustration_new(GSettings *settings, int size, const DamaPicture *picture,
                                 const char *description);

/* One piece, `size` pixels wide. */
GtkWidget *dama_piece_icon_new(DamaSide side, bool king, int size);
void dama_piece_icon_set_side(GtkWidget *icon, DamaSide side);
