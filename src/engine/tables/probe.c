#include "engine/tables/probe.h"

#include "engine/builtin.h"
#include "engine/tables/file.h"
#include "engine/tables/released.h"

struct DamaTableFiles {
  DamaRules rules;
  int64_t memory;
  _Atomic int64_t room;
  char *released_path;
  DamaReleasedFile *released;
  size_t count;
  DamaMaterial materials[2 * DAMA_MOST_SLICES];
  char *paths[2 * DAMA_MOST_SLICES];
  DamaSliceFile *slices[DAMA_MATERIALS]; /* by the material's number */
};

DamaTableFiles *dama_table_files_new(const char *dir, DamaRules rules, int64_t memory) {
  DamaTableFiles *self = g_new0(DamaTableFiles, 1);
  self->rules = rules;
  self->room = self->memory = memory;
  self->released_path = dama_released_file_path(dir, rules);
  for (int32_t pieces = 4; pieces <= DAMA_MOST_TABLE_PIECES; pieces++)
    self->count += dama_materials_list(pieces, self->materials + self->count);
  for (size_t i = 0; i < self->count; i++)
    self->paths[i] = dama_slice_file_path(dir, rules, self->materials[i]);
  return self;
}

void dama_table_files_free(DamaTableFiles *self) {
  for (size_t i = 0; i < self->count; i++) {
    g_clear_pointer(&self->slices[dama_material_number(self->materials[i])], dama_slice_file_free);
    g_free(self->paths[i]);
  }
  g_clear_pointer(&self->released, dama_released_file_free);
  g_free(self->released_path);
  g_free(self);
}

bool dama_table_files_refresh(DamaTableFiles *self) {
  dama_released_file_refresh(&self->released, self->released_path, self->rules);
  const bool crowded = self->room < self->memory / 4;
  bool any = self->released != NULL;
  for (size_t i = 0; i < self->count; i++) {
    DamaSliceFile **file = &self->slices[dama_material_number(self->materials[i])];
    if (*file && (crowded || !dama_slice_file_is_current(*file, self->paths[i])))
      g_clear_pointer(file, dama_slice_file_free);
    if (!*file)
      *file = dama_slice_file_open(self->paths[i], self->rules, self->materials[i], &self->room);
    any |= *file != NULL;
  }
  return any;
}

bool dama_table_files_value(void *data, DamaBoard board, DamaTableValue *value) {
  DamaTableFiles *self = data;
  const DamaMaterial material = dama_material_of(board);
  const int32_t pieces = dama_material_pieces(material);
  if (!board.us || pieces <= 3) {
    *value = board.us && pieces == 3 ? dama_three_piece_tables[self->rules][dama_table_index(board)]
                                     : dama_final_value(board, self->rules);
    return true;
  }
  if (pieces == 4 && self->released &&
      dama_released_file_read(self->released, dama_table_index(board), value))
    return true;
  DamaSliceFile *file = self->slices[dama_material_number(dama_material_sorted(material))];
  if (!file)
    return false;
  const DamaBitboard capturers = dama_capturers(board);
  if (capturers)
    return dama_capture_value(board, self->rules, capturers, dama_table_files_value, self, value);
  return dama_slice_file_read(file, board, dama_material_is_behind(material), value);
}
