/* Games a second, read and written, on random games of up to 100 plies. */
#include "samples.h"

#include <stdio.h>
#include <time.h>

enum { GAMES = 20000, PLIES = 100 };

int main(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  GString *file = g_string_new(NULL);
  uint64_t plies = 0;
  for (int i = 0; i < GAMES; i++) {
    const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
    g_autoptr(DamaRecord) record = dama_record_new(&start);
    static const char *const tags[] = {"Event", "Site", "White", "Black"};
    for (size_t tag = 0; tag < G_N_ELEMENTS(tags); tag++)
      dama_record_set_tag(record, tags[tag], "Some name");
    dama_record_set_tag(record, "Date", "2026.03.14");
    plies += play_randomly(dama_record_root(record), random, PLIES)->ply;
    dama_record_set_result(record, DAMA_RESULT_DRAW);
    dama_pdn_write(record, file);
  }

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(file);
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  size_t written = 0;
  const clock_t begun = clock();
  for (DamaRecord *record; dama_pdn_reader_next(reader, &record, NULL) && record;) {
    g_autofree char *text = dama_pdn_format(record);
    written += strlen(text);
    dama_record_free(record);
  }
  const double seconds = (double)(clock() - begun) / CLOCKS_PER_SEC;
  printf("%d games of %.0f plies: %.0f games a processor second, read and written\n", GAMES,
         (double)plies / GAMES, GAMES / seconds);
  return written == g_bytes_get_size(bytes) ? 0 : 1;
}
