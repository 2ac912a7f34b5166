/* How SQLite reaches the kernel in this process. */
#pragma once

/* Before the first connection; later calls do nothing. From then on SQLite's locks outlast any
 * close() elsewhere in the process, and a read that fails is tried again. */
void dama_system_prepare(void);

/* The errno of a read that failed on this thread since the last call, or 0. SQLite itself reports
 * some such failures as damage. */
int dama_system_take_read_failure(void);
