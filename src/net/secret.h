/* 128 random bits, in lower-case hex digits: a link's token, or the key to a seat. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { DAMA_SECRET_LENGTH = 32 };

typedef struct {
  char text[DAMA_SECRET_LENGTH + 1]; /* empty for none */
} DamaSecret;

DamaSecret dama_secret_new(void);
/* `text` may be NULL. Unless it has the form of a secret, `self` is left as it was. */
bool dama_secret_parse(DamaSecret *self, const char *text);
/* Takes the same time whichever digits differ. Nothing matches an empty secret. */
bool dama_secret_matches(const DamaSecret *self, const char *text, size_t length);
