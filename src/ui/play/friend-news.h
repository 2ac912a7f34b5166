#pragma once

#include "ui/services.h"

#include <adwaita.h>

/* From now on the user hears what the friend does while they look elsewhere: by a toast while the
 * window shows another page than `board`, and by a notification while it is not active. */
void dama_friend_news_follow(GtkWindow *window, GtkWidget *board, const DamaServices *services);
