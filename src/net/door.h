/* Judges a request by its first bytes, so that libsoup reads only those that show a secret. */
#pragma once

#include "net/role.h"
#include "net/secret.h"

enum { DAMA_MAX_REQUEST_BYTES = 16384 };

typedef struct {
  const char *refusal; /* the whole response, or NULL to let it in */
  DamaRole role;
  size_t length; /* of the request that is let in */
} DamaAdmission;

/* Returns false while more bytes are needed. How many that takes never depends on a secret. */
bool dama_door_judge(const DamaSecret tokens[DAMA_ROLES], const char *bytes, size_t length,
                     DamaAdmission *admission);
