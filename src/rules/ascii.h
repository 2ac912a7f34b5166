/* Letter case and white space, the same under every locale. Not installed. */
#pragma once

#include <stdbool.h>

static inline char dama_ascii_lower(char c) {
  return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool dama_ascii_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
