/* Keeps a test program away from the user's folders. Each test has a folder of its own. */
#pragma once

/* Calls g_test_init(). */
void scratch_init(int *argc, char ***argv);

/* A path in the running test's folder, valid until the program ends. */
const char *scratch_path(const char *name);
