#include "session/library/library-private.h"

G_DEFINE_FINAL_TYPE(DamaEntry, dama_entry, G_TYPE_OBJECT)

static void dama_entry_class_init(DamaEntryClass *class) {}

static void dama_entry_init(DamaEntry *self) {}

DamaEntry *dama_entry_new(void) {
  return g_object_new(DAMA_TYPE_ENTRY, NULL);
}

DamaEntry *dama_library_entry(DamaLibrary *self, int64_t id) {
  DamaEntry *entry = dama_entry_new();
  entry->epoch = self->epoch;
  entry->id = id;
  return entry;
}

int64_t dama_entry_id(DamaEntry *self) {
  return self->id;
}

bool dama_entry_equal(DamaEntry *a, DamaEntry *b) {
  return a == b || (a && b && a->id != 0 && a->id == b->id && a->epoch == b->epoch);
}
