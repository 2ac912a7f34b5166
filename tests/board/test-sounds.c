/* The board's sounds, on a media backend whose server can go away. */
#include "ui/board/sounds.h"

G_DECLARE_FINAL_TYPE(Player, player, TEST, PLAYER, GtkMediaFile)

struct _Player {
  GtkMediaFile parent_instance;
  uint32_t server; /* to which it is connected, or 0 */
};

G_DEFINE_FINAL_TYPE(Player, player, GTK_TYPE_MEDIA_FILE)

/* GTK makes the players, so they cannot be handed this. */
static struct {
  uint32_t server; /* the one that runs, or 0 */
  uint32_t heard;
} world;

static void open_file(GtkMediaFile *file) {
  TEST_PLAYER(file)->server = world.server;
  gtk_media_stream_stream_prepared(GTK_MEDIA_STREAM(file), TRUE, FALSE, TRUE, 0);
}

static gboolean play(GtkMediaStream *stream) {
  if (world.server && TEST_PLAYER(stream)->server == world.server)
    world.heard++;
  else
    gtk_media_stream_error(stream, G_IO_ERROR, G_IO_ERROR_CLOSED, "no server");
  return FALSE;
}

static void player_class_init(PlayerClass *klass) {
  GTK_MEDIA_FILE_CLASS(klass)->open = open_file;
  GTK_MEDIA_STREAM_CLASS(klass)->play = play;
}

static void player_init(Player *self) {}

static bool is_heard(DamaSounds *sounds, DamaSound sound) {
  const uint32_t before = world.heard;
  dama_sounds_play(sounds, sound);
  return world.heard > before;
}

static void test_the_server_restarts(void) {
  DamaSounds sounds = {.started = true};
  world.server = 1;
  g_assert_true(is_heard(&sounds, DAMA_SOUND_MOVE));
  g_assert_true(is_heard(&sounds, DAMA_SOUND_CAPTURE));
  world.server = 0;
  g_assert_false(is_heard(&sounds, DAMA_SOUND_MOVE));
  world.server = 2;
  g_assert_true(is_heard(&sounds, DAMA_SOUND_CAPTURE));
  g_assert_true(is_heard(&sounds, DAMA_SOUND_MOVE));
  dama_sounds_clear(&sounds);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_io_extension_point_register(GTK_MEDIA_FILE_EXTENSION_POINT_NAME);
  g_io_extension_point_implement(GTK_MEDIA_FILE_EXTENSION_POINT_NAME, player_get_type(), "test", 0);
  g_test_add_func("/sounds/the-server-restarts", test_the_server_restarts);
  return g_test_run();
}
