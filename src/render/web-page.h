/* One HTML file that replays a game with its notes, and fetches nothing. */
#pragma once

#include "render/picture.h"

bool dama_web_page_save(const DamaRecord *record, DamaSide bottom, const DamaLook *look,
                        const char *path, GError **error);
