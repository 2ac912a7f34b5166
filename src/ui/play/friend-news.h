#pragma once

#include "ui/services.h"

#include <adwaita.h>

/* From now on the user hears what the friend does while they look elsewhere: by a toast and a
 * mark on `play` while the window shows another page, and by a notification while it is not active.
 */
void dama_friend_news_follow(GtkWindow *window, AdwViewStackPage *play,
                             const DamaServices *services);
