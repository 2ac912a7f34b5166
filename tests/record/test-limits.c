#include "samples.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* A game of `head`, `count` times `body`, and `tail`, with `count` times `closer` before that. */
typedef struct {
  const char *name;
  const char *head;
  const char *body;
  const char *closer;
  const char *tail;
  uint32_t count; /* the most that is within the limit */
} Limit;

static const Limit limits[] = {
    {"comment", "1. a3-a4 {", "x", "", "}", DAMA_PDN_MAX_COMMENT_BYTES},
    {"comments", "1. a3-a4 ", "{123456789}", "", "", DAMA_PDN_MAX_COMMENT_BYTES / 10},
    {"tag", "[Event \"", "x", "", "\"]\n[Site \"S\"]\n1. a3-a4", DAMA_PDN_MAX_TAG_BYTES},
    {"tags", "", "[Tag \"x\"]\n", "", "1. a3-a4", DAMA_PDN_MAX_TAGS},
    {"nesting", "1. a3-a4 ", "(1. b3-b4 ", ")", "", DAMA_PDN_MAX_NESTING},
    {"moves", "[FEN \"W:WKa1:BKh8\"]", " a1b1 h8g8 b1a1 g8h8", "", "", DAMA_PDN_MAX_MOVES / 4},
    {"variations", "1. a3-a4 ", "(b3-b4)", "", "", DAMA_PDN_MAX_MOVES - 1},
};

static void read_around(const Limit *limit, uint32_t count, GError **error) {
  GString *text = g_string_new(limit->head);
  for (uint32_t i = 0; i < count; i++)
    g_string_append(text, limit->body);
  for (uint32_t i = 0; *limit->closer && i < count; i++)
    g_string_append(text, limit->closer);
  g_string_append_printf(text, "%s *\n\n[White \"Next\"]\n1. h3-h4 *\n", limit->tail);

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  g_autoptr(DamaRecord) first = NULL;
  g_autoptr(DamaRecord) next = NULL;
  g_assert_true(dama_pdn_reader_next(reader, &first, error));
  g_assert_true(dama_pdn_reader_next(reader, &next, NULL));
  g_assert_cmpstr(dama_record_tag(next, "White"), ==, "Next");
}

static void test_limit(const void *data) {
  const Limit *limit = data;
  g_autoptr(GError) error = NULL;
  read_around(limit, limit->count, &error);
  g_assert_no_error(error);
  for (uint32_t count = limit->count + 1; count < limit->count * 6; count *= 5) {
    read_around(limit, count, &error);
    g_assert_error(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_LIMIT);
    g_clear_error(&error);
  }
}

static void test_game_size(void) {
  g_autofree char *spaces = g_strnfill(1000, ' ');
  const Limit limit = {"", "1. a3-a4", spaces, "", ""};
  g_autoptr(GError) error = NULL;
  read_around(&limit, DAMA_PDN_MAX_GAME_BYTES / 1000 + 1, &error);
  g_assert_error(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_LIMIT);
}

static void test_file_size(void) {
  g_autofree char *path = NULL;
  const int file = g_file_open_tmp(NULL, &path, NULL);
  g_assert_no_errno(ftruncate(file, DAMA_PDN_MAX_FILE_BYTES + 1));
  g_close(file, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_null(dama_pdn_reader_open(path, NULL, &error));
  g_unlink(path);
  g_assert_error(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_LIMIT);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
    g_autofree char *path = g_strconcat("/limits/", limits[i].name, NULL);
    g_test_add_data_func(path, &limits[i], test_limit);
  }
  g_test_add_func("/limits/game-size", test_game_size);
  g_test_add_func("/limits/file-size", test_file_size);
  return g_test_run();
}
