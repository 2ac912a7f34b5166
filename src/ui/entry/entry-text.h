/* The status of a desk that has a scribe. */
#pragma once

#include "session/board/desk.h"

const char *dama_writing_title(DamaDesk *desk);
/* A new string: what the next move does. */
char *dama_writing_detail(DamaDesk *desk);
