#include "record/export-names.h"

#include "record/details.h"
#include "record/pdn.h"

static const char *const name_tags[] = {"White", "Black"};
static const char *const level_tags[] = {"DamaWhiteLevel", "DamaBlackLevel"};

/* NULL for a person. */
static char *export_name(const DamaRecord *self, DamaSide side) {
  if (!dama_record_tag(self, level_tags[side]))
    return NULL;
  const DamaDetails details = dama_record_details(self);
  if (details.elos[side].given)
    return g_strdup_printf("Computer (Dama), strength %d", details.elos[side].rating);
  return details.levels[side] ? g_strdup_printf("Computer (Dama), level %u", details.levels[side])
                              : NULL;
}

void dama_record_add_export_names(DamaRecord *self) {
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    g_autofree char *name = export_name(self, side);
    if (name && !dama_record_tag(self, name_tags[side]))
      dama_record_set_tag(self, name_tags[side], name);
  }
}

static bool has_export_name(const DamaRecord *self, DamaSide side) {
  g_autofree char *name = export_name(self, side);
  return name && g_strcmp0(name, dama_record_tag(self, name_tags[side])) == 0;
}

void dama_record_drop_export_names(DamaRecord *self) {
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    if (has_export_name(self, side))
      dama_record_set_tag(self, name_tags[side], NULL);
}

char *dama_pdn_with_export_names(const char *pdn) {
  if (!strstr(pdn, level_tags[DAMA_WHITE]) && !strstr(pdn, level_tags[DAMA_BLACK]))
    return NULL;
  g_autoptr(DamaRecord) record = dama_pdn_parse(pdn, NULL);
  if (!record)
    return NULL;
  dama_record_add_export_names(record);
  return dama_pdn_format(record);
}
