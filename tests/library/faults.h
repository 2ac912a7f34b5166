/* Makes the disk fail. The program's own read(), write() and so on take the place of the C
 * library's, for SQLite and GLib too. Only plain files fail. */
#pragma once

#include <stdint.h>

typedef enum {
  FAULT_READ,
  FAULT_WRITE,
  FAULT_SYNC,
  FAULT_SPACE, /* whatever makes a file longer */
  FAULT_KINDS,
} FaultKind;

/* From now on the calls of that kind are counted, and `count` of them fail from the `first` on,
 * which is 1 for the next. */
void faults_begin(FaultKind kind, uint32_t first, uint32_t count);
/* Returns how many were counted. */
uint32_t faults_end(void);
