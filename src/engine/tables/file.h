/* A slice in its file. Blocks are read, verified and unpacked when they are first needed, so that
 * opening costs nothing and no damaged value is ever used. docs/endgames.md has the format. */
#pragma once

#include "engine/tables/solve.h"

#include <glib.h>
#include <stdatomic.h>

typedef struct DamaSliceFile DamaSliceFile;

/* Free it with g_free(). */
char *dama_slice_file_path(const char *dir, DamaRules rules, DamaMaterial material);

/* The contents of a solved slice's file, or NULL if `task`'s progress function cancelled it. */
GBytes *dama_slice_file_pack(const DamaSolveTask *task, const DamaSolution *solution);

/* NULL if there is no such file. Each block that it unpacks is taken from `*room`, in bytes, which
 * several files may share. */
DamaSliceFile *dama_slice_file_open(const char *path, DamaRules rules, DamaMaterial material,
                                    _Atomic int64_t *room);
void dama_slice_file_free(DamaSliceFile *self);

/* Whether `path` still names the file that was opened. */
bool dama_slice_file_is_current(const DamaSliceFile *self, const char *path);

/* Verifies all of it. */
bool dama_slice_file_is_sound(const DamaSliceFile *self);

/* For a board of its material with no capture due; from any thread. Returns false if the value's
 * block is damaged, or there is no room for it. */
bool dama_slice_file_read(DamaSliceFile *self, DamaBoard board, bool weaker_to_move,
                          DamaTableValue *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaSliceFile, dama_slice_file_free)
