#include "net/visit-link.h"

#include <gio/gio.h>

#define TOKEN "00112233445566778899aabbccddeeff"
#define LINK "http://127.0.0.1:40123/" TOKEN

static void test_mangled(void) {
  static const char *const texts[] = {
      LINK,
      "  " LINK "\r\n",
      "\uFEFF" LINK,
      "Come and play: " LINK ". Be quick!",
      "<" LINK ">",
      "“" LINK "”",
      "[" LINK "](" LINK ")",
      "[12:30, 1/2] Ayşe: *" LINK "* a game?",
      "تعال نلعب \u2066" LINK "\u2069،",
      LINK "/",
      LINK "?from=chat#top",
      LINK " fade away",
      "HTTP://127.0.0.1:40123/00112233445566778899AABBCCDDEEFF",
      "https://127.0.0.1:40123/" TOKEN,
      "127.0.0.1:40123/" TOKEN,
      "Link:127.0.0.1:40123/" TOKEN,
      "/home/games/Play me http:/127.0.0.1:40123/" TOKEN,
      "http: // 127. 0. 0. 1: 40123/ " TOKEN,
      "> http://127.0.0.\r\n> 1:40123/0011223344556677\r\n> 8899aabbccddeeff\r\n",
      "http://127.0.0.1:40123/0011223344556677=\r\n8899aabbccddeeff",
      "http://127.0.0.1:40123/\u200B00112233\u00AD44556677\u00A08899aabbccddeeff",
      "http://١٢٧.٠.٠.١:٤٠١٢٣/" TOKEN,
      "https://localhost/out?to=http%3A%2F%2F127.0.0.1%3A40123%2F" TOKEN "&h=1",
      "See http://localhost and then " LINK,
      "\xFF\xFE" LINK,
      LINK " or to watch http://127.0.0.1:40123/ffeeddccbbaa99887766554433221100",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_test_message("text %zu", i);
    g_autofree char *link = dama_link_find(texts[i], NULL);
    g_assert_cmpstr(link, ==, LINK);
  }
}

static void test_parts(void) {
  static const char *const places[] = {"127.0.0.1:1", "localhost:65535", "[::1]:40123"};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *text = g_strdup_printf("(http://%s/" TOKEN ")", places[i]);
    g_autofree char *link = dama_link_find(text, NULL);
    g_autofree char *place = dama_link_dup_place(link);
    g_assert_cmpstr(place, ==, places[i]);
    g_assert_cmpstr(dama_link_token(link), ==, TOKEN);
  }
}

static void assert_refused(const char *text, GIOErrorEnum code) {
  g_autoptr(GError) error = NULL;
  g_assert_null(dama_link_find(text, &error));
  g_assert_error(error, G_IO_ERROR, (int)code);
}

static void test_refused(void) {
  assert_refused("", G_IO_ERROR_NOT_FOUND);
  assert_refused("1. e3-e4 e6-e5 1/2-1/2", G_IO_ERROR_NOT_FOUND);
  assert_refused(TOKEN, G_IO_ERROR_NOT_FOUND);
  assert_refused("http://127.0.0.1/" TOKEN, G_IO_ERROR_NOT_FOUND);
  assert_refused("127.1:40123/" TOKEN, G_IO_ERROR_NOT_FOUND);
  assert_refused("http://127.0.0.1:40123/0011223344556677…", G_IO_ERROR_PARTIAL_INPUT);
  assert_refused(LINK "0", G_IO_ERROR_PARTIAL_INPUT);
  assert_refused("http://127.0.0.1:0/" TOKEN, G_IO_ERROR_PARTIAL_INPUT);
  assert_refused("http://127.0.0.1:65536/" TOKEN, G_IO_ERROR_PARTIAL_INPUT);
  assert_refused("http://127.0.0.256:40123/" TOKEN, G_IO_ERROR_PARTIAL_INPUT);
  g_autofree char *filler = g_strnfill(DAMA_LINK_MAX_TEXT, ' ');
  g_autofree char *long_text = g_strconcat(LINK, filler, NULL);
  assert_refused(long_text, G_IO_ERROR_NOT_FOUND);
}

static void test_meant(void) {
  g_assert_true(dama_link_is_meant("[12:30] Ayşe: " LINK));
  g_assert_true(dama_link_is_meant("http://127.0.0.1:40123/0011"));
  g_assert_false(dama_link_is_meant("[Site \"" LINK "\"] 1. e3-e4 *"));
  g_assert_false(dama_link_is_meant("1. e3-e4 {from http://localhost:8000/games} *"));
  g_assert_false(dama_link_is_meant("http://localhost/games.pdn"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/link/mangled", test_mangled);
  g_test_add_func("/link/parts", test_parts);
  g_test_add_func("/link/refused", test_refused);
  g_test_add_func("/link/meant", test_meant);
  return g_test_run();
}
