#include "record/edit.h"

#include "record/details.h"

void dama_edit_apply(const DamaEdit *self, DamaRecord *record) {
  const char *const tags[][2] = {{"White", self->white},
                                 {"Black", self->black},
                                 {"Event", self->event},
                                 {DAMA_TAG_NOTES, self->notes}};
  for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
    if (tags[i][1])
      dama_record_set_tag(record, tags[i][0], *tags[i][1] ? tags[i][1] : NULL);
  if (self->star != DAMA_STAR_KEEP) {
    DamaDetails details = dama_record_details(record);
    details.starred = self->star == DAMA_STAR_SET;
    dama_record_set_details(record, &details);
  }
}
