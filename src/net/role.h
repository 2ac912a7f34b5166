/* What a link lets its holder be. */
#pragma once

typedef enum { DAMA_ROLE_GUEST, DAMA_ROLE_WATCHER } DamaRole;

enum { DAMA_ROLES = DAMA_ROLE_WATCHER + 1 };
