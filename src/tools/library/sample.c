#include "tools/library/sample.h"

#include "base/replacement.h"
#include "record/details.h"
#include "record/pdn.h"

#include <stdio.h>

enum { MAX_PLIES = 200 };

static const char *const given_names[] = {"Işık",  "Ayşe",  "Mehmet", "Çağrı", "Gül",   "Ömer",
                                          "Νίκος", "Ελένη", "أحمد",   "فاطمة", "Maria", "John"};
static const char *const family_names[] = {"Yılmaz", "Demir",  "Şahin",  "Öztürk", "Kaya",
                                           "Παππάς", "الصباح", "Jansen", "Smith"};
static const char *const events[] = {"Club evening", "İzmir Açık", "Türkiye Şampiyonası", "Κύπελλο",
                                     "بطولة الكويت"};
static const char *const comments[] = {"A quiet move", "Üç verip beş alıyor", "The wing is weak",
                                       "نقلة قوية", "Καλή θυσία"};

#define PICK(random, list) ((list)[g_rand_int_range((random), 0, G_N_ELEMENTS(list))])

bool dama_sample_move(DamaRecord *record, GRand *random) {
  DamaNode *last = dama_record_last(record);
  DamaResult result = DAMA_RESULT_NONE;
  if (dama_node_ending(last, &result) != DAMA_ENDING_NONE || last->ply == MAX_PLIES) {
    dama_record_set_result(record, result ? result : DAMA_RESULT_DRAW);
    return false;
  }
  DAMA_LEGAL_MOVES(legal, &last->position);
  dama_node_play(last, legal.moves[g_rand_int_range(random, 0, (int32_t)legal.count)]);
  return true;
}

static void set_name(DamaRecord *record, const char *tag, GRand *random) {
  const char *given = PICK(random, given_names);
  g_autofree char *name = g_strconcat(given, " ", PICK(random, family_names), NULL);
  dama_record_set_tag(record, tag, name);
}

static void make_own(DamaRecord *record, uint32_t number, GRand *random) {
  DamaDetails details = dama_record_details(record);
  details.mode = DAMA_MODE_COMPUTER;
  details.own_side = g_rand_boolean(random) ? DAMA_WHITE : DAMA_BLACK;
  details.levels[dama_opponent(details.own_side)] = g_rand_int_range(random, 1, 9);
  details.help = g_rand_int_range(random, 0, 4) == 0 ? DAMA_HELP_HINT : 0;
  details.starred = g_rand_int_range(random, 0, 20) == 0;
  dama_record_set_details(record, &details);
  g_autofree char *id = g_strdup_printf("sample-%u", number);
  dama_record_set_tag(record, DAMA_TAG_ID, id);
}

DamaRecord *dama_sample_game(uint32_t number) {
  g_autoptr(GRand) random = g_rand_new_with_seed(number);
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  DamaRecord *record = dama_record_new(&start);
  while (dama_sample_move(record, random))
    if (g_rand_int_range(random, 0, 100) == 0)
      dama_node_set_comment(dama_record_last(record), PICK(random, comments));

  const int32_t day = g_rand_int_range(random, 0, 10 * 12 * 28);
  g_autofree char *date =
      g_strdup_printf("%d.%02d.%02d", 2016 + day / (12 * 28), 1 + day / 28 % 12, 1 + day % 28);
  dama_record_set_tag(record, "Date", date);
  dama_record_set_tag(record, "Event", PICK(random, events));
  if (number % 2 == 0) {
    make_own(record, number, random);
  } else {
    set_name(record, "White", random);
    set_name(record, "Black", random);
  }
  return record;
}

bool dama_sample_file(const char *path, uint32_t first, uint32_t count, GError **error) {
  FILE *out = fopen(path, "we");
  if (!out)
    return dama_fail_from_errno(error);
  for (uint32_t i = 0; i < count; i++) {
    g_autoptr(DamaRecord) record = dama_sample_game(first + i);
    g_autofree char *text = dama_pdn_format(record);
    fputs(text, out);
  }
  const bool written = !ferror(out);
  return (fclose(out) == 0 && written) || dama_fail_from_errno(error);
}
