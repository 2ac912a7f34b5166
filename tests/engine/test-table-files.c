#include "engine/builtin.h"
#include "engine/consistency.h"
#include "engine/tables/file.h"
#include "engine/tables/released.h"
#include "engine/tables/tables.h"
#include "rules/samples.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* The quickest slice, since it needs no other. */
#define THREE_KINGS "W:WKa1,Kc2,Ke3:BKh8"

static const DamaTablesOptions unlimited = {UINT64_MAX};

static bool solve(const char *dir, const DamaPosition *position, const DamaTablesOptions *options,
                  GError **error) {
  const DamaTablesPlan plan = dama_tables_plan(dir, position);
  return dama_tables_solve(dir, &plan, options, error);
}

static char *planned(const char *fen) {
  const DamaPosition position = sample_position(fen, DAMA_RULES_CASUAL);
  const DamaTablesPlan plan = dama_tables_plan(scratch_path("none"), &position);
  GString *names = g_string_new(NULL);
  char name[DAMA_MATERIAL_TEXT_SIZE];
  for (size_t i = 0; i < plan.count; i++)
    g_string_append_printf(names, "%s%s", i ? " " : "",
                           dama_material_format(plan.materials[i], name));
  return g_string_free(names, FALSE);
}

static void test_plans(void) {
  static const char *const cases[][2] = {
      {"W:Wa2,b2:Bh7", ""},
      {"B:Wa2,b2,c2,d2,e2:B", ""},
      {THREE_KINGS, "KKK-K"},
      {"B:WKa1,Kb1:BKf8,Kg8,Kh8", "KK-KK KKK-K KKK-KK"},
      {"W:WKa1,b2:BKg8,h7", "KK-KK KK-KM KM-KM"},
      {"W:WKa1:BKe8,Kf8,Kg8,h7", "KKK-K KKM-K KKKK-K KKKM-K"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *names = planned(cases[i][0]);
    g_assert_cmpstr(names, ==, cases[i][1]);
  }
  DamaMaterial materials[DAMA_MOST_SLICES];
  g_assert_cmpuint(dama_materials_list(5, materials), ==, DAMA_MOST_SLICES);
  g_assert_cmpuint(dama_tables_plan_four_pieces(scratch_path("none"), DAMA_RULES_CASUAL).count, ==,
                   14);
}

/* Every board has a place of its own, from which it or its mirror image comes back. */
static void test_index(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int32_t round = 0; round < 100000; round++) {
    const DamaPosition position = sample_random_position(random, 4);
    const DamaMaterial material = dama_material_of(dama_board_of(&position));
    if (dama_material_pieces(material) < 3 || dama_material_pieces(material) > 5)
      continue;
    const DamaSlice slice = dama_slice_new(dama_material_sorted(material));
    const bool behind = dama_material_is_behind(material);
    const uint64_t index = dama_slice_index(&slice, dama_board_of(&position), behind);
    const uint32_t row = index / DAMA_ROW_VALUES;
    g_assert_cmpuint(row / slice.rows, ==, behind);
    DamaPieceSets others;
    for (uint32_t kind = 0; kind < DAMA_KINDS; kind++)
      others.sets[kind] =
          dama_slice_set(&slice, kind, row / slice.strides[kind] % slice.ranks[kind]);
    const DamaSquare runner = index % DAMA_ROW_VALUES;
    g_assert_true(dama_slice_runner_squares(&slice, &others) & dama_bit(runner));
    const DamaPosition back = dama_board_position(dama_slice_board(&slice, others, runner, behind),
                                                  position.turn, position.rules);
    const DamaPosition mirrored = dama_position_mirror(&position);
    g_assert_true(dama_position_equal(&back, &position) || dama_position_equal(&back, &mirrored));
  }
}

static void note_progress(double fraction, void *data) {
  double *last = data;
  g_assert_cmpfloat(fraction, >, *last);
  *last = fraction;
}

static void test_values(void) {
  const char *dir = scratch_path("tables");
  const DamaPosition position = sample_position("W:WKa1,Kc2:BKh8,f7", DAMA_RULES_LAST_CAPTURE);
  double progress = -1;
  const DamaTablesOptions options = {UINT64_MAX, 1, NULL, note_progress, &progress};
  g_assert_true(solve(dir, &position, &options, NULL));
  g_assert_cmpfloat(progress, ==, 1);

  g_autoptr(DamaTableFiles) files = dama_table_files_new(dir, position.rules, INT64_MAX);
  g_assert_true(dama_table_files_refresh(files));
  const DamaTables tables = {position.rules, dama_three_piece_tables[position.rules], files};
  g_assert_cmpuint(check_slice(&tables, (DamaMaterial){{0, 2, 0, 2}}, 37).boards, >, 90000);
  g_assert_cmpuint(check_slice(&tables, (DamaMaterial){{0, 2, 1, 1}}, 37).boards, >, 90000);
}

static bool is_known(DamaEngine *engine, const DamaPosition *position) {
  DamaLine value;
  return dama_engine_probe(engine, position, &value);
}

static bool is_known_anew(const char *dir, const DamaPosition *position) {
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){.tables_dir = dir});
  return is_known(engine, position);
}

static void test_damage(void) {
  const char *dir = scratch_path("tables");
  const DamaPosition position = sample_position(THREE_KINGS, DAMA_RULES_CASUAL);
  const DamaMaterial material = dama_material_of(dama_board_of(&position));
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){.tables_dir = dir});
  g_assert_false(is_known(engine, &position));
  g_assert_false(dama_tables_plan(dir, &position).damaged);
  g_assert_true(solve(dir, &position, &unlimited, NULL));
  g_assert_true(is_known(engine, &position));
  g_assert_cmpuint(dama_tables_plan(dir, &position).count, ==, 0);

  g_autofree char *path = dama_slice_file_path(dir, position.rules, material);
  g_autofree char *sound = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(path, &sound, &size, NULL));
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  for (int32_t round = 0; round < 40; round++) {
    g_autofree uint8_t *bytes = g_memdup2(sound, size);
    /* Half of the faults hit the list of offsets. */
    const gsize place = g_rand_int_range(random, 0, round % 4 < 2 ? 1000 : (int32_t)size);
    bytes[place] ^= 1 << round % 8;
    g_assert_true(g_file_set_contents_full(path, (char *)bytes, (gssize)(round % 2 ? size : place),
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    const DamaTablesPlan plan = dama_tables_plan(dir, &position);
    g_assert_true(plan.damaged);
    g_assert_cmpuint(plan.count, ==, 1);
  }
  g_assert_cmpint(truncate(path, 5000), ==, 0);
  g_assert_false(is_known(engine, &position));

  g_assert_true(solve(dir, &position, &unlimited, NULL));
  g_assert_true(is_known(engine, &position));
  const DamaPosition other = sample_position(THREE_KINGS, DAMA_RULES_TOURNAMENT);
  g_autofree char *other_path = dama_slice_file_path(dir, other.rules, material);
  g_assert_cmpint(link(path, other_path), ==, 0);
  g_assert_true(dama_tables_plan(dir, &other).damaged);
  g_assert_false(is_known(engine, &other));

  g_autofree char *foreign = g_build_filename(dir, "notes.txt", NULL);
  g_assert_true(g_file_set_contents(foreign, "mine", -1, NULL));
  g_assert_cmpuint(dama_tables_disk_use(dir), ==, 2 * size);
  g_assert_true(dama_tables_delete(dir, NULL));
  g_assert_cmpuint(dama_tables_disk_use(dir), ==, 0);
  g_assert_true(g_file_test(foreign, G_FILE_TEST_EXISTS));
  g_assert_false(is_known(engine, &position));
}

/* The sample is the one block of Dama 1.0's file that holds this position. */
static void test_released_file(void) {
  const char *dir = scratch_path("tables");
  const DamaPosition position = sample_position("W:Wb4,c3:Bd7,h7", DAMA_RULES_CASUAL);
  g_autofree char *sample = g_test_build_filename(G_TEST_DIST, "data", "four-pieces.block", NULL);
  g_autofree char *block = NULL;
  g_assert_true(g_file_get_contents(sample, &block, NULL, NULL));
  g_autofree char *path = dama_released_file_path(dir, position.rules);
  g_assert_cmpint(g_mkdir_with_parents(dir, 0700), ==, 0);
  const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  const off_t place = (off_t)(dama_table_index(dama_board_of(&position)) / 4088) * 4096;
  g_assert_cmpint(ftruncate(file, 59523072), ==, 0);
  g_assert_cmpint(pwrite(file, block, 4096, place), ==, 4096);

  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){.tables_dir = dir});
  DamaLine value;
  g_assert_true(dama_engine_probe(engine, &position, &value));
  g_assert_cmpint(value.score, ==, DAMA_SCORE_WIN - 39);
  g_assert_cmpint(pwrite(file, "+", 1, place), ==, 1);
  close(file);
  g_assert_false(is_known_anew(dir, &position));

  const DamaPosition kings = sample_position(THREE_KINGS, position.rules);
  g_assert_true(dama_tables_plan(dir, &kings).damaged);
  g_assert_true(solve(dir, &kings, &unlimited, NULL));
  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

typedef struct {
  atomic_bool cancel;
  double at;
} Canceller;

static void cancel_at(double fraction, void *data) {
  Canceller *canceller = data;
  g_assert_false(canceller->cancel);
  canceller->cancel = fraction >= canceller->at;
}

/* While captures are valued, while plies are counted, and while the file is packed. */
static void test_cancel(void) {
  const char *dir = scratch_path("tables");
  const DamaPosition position = sample_position(THREE_KINGS, DAMA_RULES_CASUAL);
  static const double moments[] = {0.01, 0.7, 0.95};
  for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
    g_autoptr(GError) error = NULL;
    Canceller canceller = {false, moments[i]};
    const DamaTablesOptions options = {UINT64_MAX, 1, &canceller.cancel, cancel_at, &canceller};
    g_assert_false(solve(dir, &position, &options, &error));
    g_assert_no_error(error);
    g_assert_cmpuint(dama_tables_disk_use(dir), ==, 0);
  }
}

static void test_no_room(void) {
  const char *dir = scratch_path("tables");
  const DamaPosition position = sample_position(THREE_KINGS, DAMA_RULES_CASUAL);
  g_autoptr(GError) error = NULL;
  g_assert_false(solve(dir, &position, &(DamaTablesOptions){.limit = 1000}, &error));
  g_assert_error(error, DAMA_TABLES_ERROR, DAMA_TABLES_ERROR_LIMIT);
  g_assert_nonnull(strstr(error->message, "1.0"));
  g_clear_error(&error);

  /* A write that fails partway, as on a full disk. */
  struct rlimit before;
  g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &before), ==, 0);
  signal(SIGXFSZ, SIG_IGN);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, before.rlim_max}), ==, 0);
  const bool solved = solve(dir, &position, &unlimited, &error);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &before), ==, 0);
  g_assert_false(solved);
  g_assert_nonnull(strstr(error->message, g_strerror(EFBIG)));
  g_assert_cmpuint(dama_tables_disk_use(dir), ==, 0);
  g_clear_error(&error);

  g_autofree char *file = g_build_filename(dir, "file", NULL);
  g_assert_true(g_file_set_contents(file, "", 0, NULL));
  g_assert_false(solve(file, &position, &unlimited, &error));
  g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOTDIR);
}

/* Threads solve together, and then search together with little memory for blocks. */
static void test_threads(void) {
  const char *dir = scratch_path("tables");
  const DamaPosition position = sample_position(THREE_KINGS, DAMA_RULES_CASUAL);
  g_assert_true(solve(dir, &position, &(DamaTablesOptions){UINT64_MAX, 3}, NULL));
  g_autoptr(DamaEngine) engine = dama_engine_new(&(DamaEngineOptions){3, 1, dir});
  const DamaPosition larger = sample_position("W:WKa1,Kc2,Ke3:BKh8,Kg6", position.rules);
  DamaSearchResult result;
  dama_engine_search(engine, &(DamaSearchRequest){&larger, 1, {.nodes = 50000}}, NULL, NULL, NULL,
                     &result);
  g_assert_cmpint(result.lines[0].score, >, 0);

  g_autoptr(DamaTableFiles) files = dama_table_files_new(dir, position.rules, 10000);
  const DamaBoard board = dama_board_of(&position);
  DamaTableValue value = 0;
  dama_table_files_refresh(files);
  g_assert_true(dama_table_files_value(files, board, &value));
  g_assert_false(dama_table_files_value(files, dama_board_turn(board), &value));
  dama_table_files_refresh(files);
  g_assert_true(dama_table_files_value(files, dama_board_turn(board), &value));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/files/plans", test_plans);
  g_test_add_func("/files/index", test_index);
  g_test_add_func("/files/values", test_values);
  g_test_add_func("/files/damage", test_damage);
  g_test_add_func("/files/released", test_released_file);
  g_test_add_func("/files/cancel", test_cancel);
  g_test_add_func("/files/no-room", test_no_room);
  g_test_add_func("/threads/files", test_threads);
  return g_test_run();
}
