#include "net/meter.h"

#include <string.h>

struct _DamaMeter {
  GFilterInputStream parent_instance;
  GBytes *preface;
  size_t given; /* of the preface */
  uint64_t count;
  uint64_t limit;
};

static void pollable_init(GPollableInputStreamInterface *interface);
G_DEFINE_FINAL_TYPE_WITH_CODE(DamaMeter, dama_meter, G_TYPE_FILTER_INPUT_STREAM,
                              G_IMPLEMENT_INTERFACE(G_TYPE_POLLABLE_INPUT_STREAM, pollable_init))

static GPollableInputStream *base_of(void *self) {
  return G_POLLABLE_INPUT_STREAM(g_filter_input_stream_get_base_stream(self));
}

static size_t preface_left(DamaMeter *self) {
  return self->preface ? g_bytes_get_size(self->preface) - self->given : 0;
}

static gssize take(DamaMeter *self, void *buffer, gsize size, gboolean blocking,
                   GCancellable *cancellable, GError **error) {
  const size_t early = MIN(size, preface_left(self));
  if (early > 0) {
    memcpy(buffer, (const char *)g_bytes_get_data(self->preface, NULL) + self->given, early);
    self->given += early;
    return (gssize)early;
  }
  const gssize length = g_pollable_stream_read(G_INPUT_STREAM(base_of(self)), buffer, size,
                                               blocking, cancellable, error);
  self->count += (uint64_t)MAX(length, 0);
  if (self->count <= self->limit || length < 0)
    return length;
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, "Too much was sent");
  return -1;
}

static gssize read_blocking(GInputStream *stream, void *buffer, gsize size,
                            GCancellable *cancellable, GError **error) {
  return take(DAMA_METER(stream), buffer, size, TRUE, cancellable, error);
}

static gssize read_nonblocking(GPollableInputStream *stream, void *buffer, gsize size,
                               GError **error) {
  return take(DAMA_METER(stream), buffer, size, FALSE, NULL, error);
}

static gboolean is_readable(GPollableInputStream *stream) {
  return preface_left(DAMA_METER(stream)) > 0 ||
         g_pollable_input_stream_is_readable(base_of(stream));
}

static GSource *create_source(GPollableInputStream *stream, GCancellable *cancellable) {
  g_autoptr(GSource) ready = preface_left(DAMA_METER(stream)) > 0
                                 ? g_timeout_source_new(0)
                                 : g_pollable_input_stream_create_source(base_of(stream), NULL);
  return g_pollable_source_new_full(stream, ready, cancellable);
}

static void pollable_init(GPollableInputStreamInterface *interface) {
  interface->is_readable = is_readable;
  interface->create_source = create_source;
  interface->read_nonblocking = read_nonblocking;
}

DamaMeter *dama_meter_new(GInputStream *base, GBytes *preface) {
  DamaMeter *self =
      g_object_new(DAMA_TYPE_METER, "base-stream", base, "close-base-stream", FALSE, NULL);
  self->preface = preface ? g_bytes_ref(preface) : NULL;
  return self;
}

uint64_t dama_meter_get_count(DamaMeter *self) {
  return self->count;
}

void dama_meter_set_limit(DamaMeter *self, uint64_t limit) {
  self->limit = limit;
}

static void finalize(GObject *object) {
  g_bytes_unref(DAMA_METER(object)->preface);
  G_OBJECT_CLASS(dama_meter_parent_class)->finalize(object);
}

static void dama_meter_class_init(DamaMeterClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  G_INPUT_STREAM_CLASS(klass)->read_fn = read_blocking;
}

static void dama_meter_init(DamaMeter *self) {}
