#include "session/library/library-private.h"

G_DEFINE_FINAL_TYPE(DamaGameRef, dama_game_ref, G_TYPE_OBJECT)

static void dama_game_ref_class_init(DamaGameRefClass *class) {}

static void dama_game_ref_init(DamaGameRef *self) {}

DamaGameRef *dama_game_ref_new(void) {
  return g_object_new(DAMA_TYPE_GAME_REF, NULL);
}

DamaGameRef *dama_library_game_ref(DamaLibrary *self, int64_t id) {
  DamaGameRef *ref = dama_game_ref_new();
  ref->epoch = self->epoch;
  ref->id = id;
  return ref;
}

int64_t dama_game_ref_id(DamaGameRef *self) {
  return self->id;
}

bool dama_game_ref_equal(DamaGameRef *a, DamaGameRef *b) {
  return a == b || (a && b && a->id != 0 && a->id == b->id && a->epoch == b->epoch);
}
