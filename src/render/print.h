/* What is printed, in black and greys. Each adds to the pages, and stops early if they fail. */
#pragma once

#include "render/pages.h"

enum { DAMA_MAX_WORKSHEET_PUZZLES = 600 };

/* With its notes and variations, and diagrams at the key moments. Games follow each other without
 * a new page. */
void dama_print_game(DamaPages *pages, const DamaRecord *record, DamaSide bottom);

/* `puzzles` holds DamaRecord: the start is the task, and the main line its solution. The start of a
 * comment before the moves stands under the diagram. `title` may be NULL. */
void dama_print_worksheet(DamaPages *pages, const GPtrArray *puzzles, const char *title);

void dama_print_score_sheet(DamaPages *pages);
