/* A GIO module for benchmark_frames.py. It adds to the file "frames" a line for each frame that a
 * window draws: the microseconds of processor time that the main thread spent on it. */
#include <gtk/gtk.h>
#include <stdio.h>
#include <time.h>

static int64_t thread_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static void on_before(GdkFrameClock *clock, int64_t *began) {
  *began = thread_time();
}

static void on_after(GdkFrameClock *clock, const int64_t *began) {
  const int64_t spent = thread_time() - *began;
  FILE *out = fopen("frames", "ae");
  if (!out)
    return;
  fprintf(out, "%" G_GINT64_FORMAT "\n", spent);
  fclose(out);
}

static gboolean find_window(void *began) {
  g_autoptr(GtkWidget) window = g_list_model_get_item(gtk_window_get_toplevels(), 0);
  GdkFrameClock *clock = window ? gtk_widget_get_frame_clock(window) : NULL;
  if (!clock)
    return G_SOURCE_CONTINUE;
  g_object_set_data_full(G_OBJECT(clock), "dama-frame-began", began, g_free);
  g_signal_connect(clock, "before-paint", G_CALLBACK(on_before), began);
  g_signal_connect_after(clock, "after-paint", G_CALLBACK(on_after), began);
  return G_SOURCE_REMOVE;
}

void g_io_module_load(GIOModule *module) {
  g_type_module_use(G_TYPE_MODULE(module));
  g_timeout_add(100, find_window, g_new0(int64_t, 1));
}

void g_io_module_unload(GIOModule *module) {}
