#include "record/pdn/source.h"

#include "base/i18n.h"
#include "record/pdn.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_ENCODING "Windows-1254"
#define NO_CONVERTER ((GIConv)-1)

enum { CHUNK_BYTES = 64 * 1024, SNIFF_BYTES = 512 };

struct DamaSource {
  GInputStream *stream;
  uint64_t size; /* 0 if not known */
  uint64_t read;
  bool ended;
  GError *error;

  GIConv converter; /* for what is not UTF-8 */
  size_t unit;      /* 2 or 4 where `converter` reads the whole input as UTF-16 or UTF-32; else 1 */
  bool chosen;      /* the user named the encoding */
  bool guessed;
  bool after_return;

  GString *raw; /* read, and not yet decoded */
  GString *text;
  size_t at;
  uint64_t offset;
  uint64_t mark; /* an offset */
  uint32_t line;
};

static bool check_size(uint64_t size, GError **error) {
  if (size <= DAMA_PDN_MAX_FILE_BYTES)
    return true;
  g_autofree char *limit = g_format_size(DAMA_PDN_MAX_FILE_BYTES);
  g_set_error(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_LIMIT,
              _("The file is too large: the limit is %s"), limit);
  return false;
}

static bool use_encoding(DamaSource *self, const char *encoding, GError **error) {
  if (self->converter != NO_CONVERTER)
    g_iconv_close(self->converter);
  self->converter = g_iconv_open("UTF-8", encoding);
  if (self->converter == NO_CONVERTER)
    g_set_error(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_ENCODING, _("Unknown encoding “%s”"),
                encoding);
  return self->converter != NO_CONVERTER;
}

DamaSource *dama_source_new(GInputStream *stream, uint64_t size, const char *encoding,
                            GError **error) {
  g_autoptr(DamaSource) self = g_new(DamaSource, 1);
  *self = (DamaSource){.stream = g_object_ref(stream),
                       .size = size,
                       .converter = NO_CONVERTER,
                       .unit = 1,
                       .chosen = encoding != NULL,
                       .raw = g_string_new(NULL),
                       .text = g_string_new(NULL),
                       .line = 1};
  return (!encoding || use_encoding(self, encoding, error)) && check_size(size, error)
             ? g_steal_pointer(&self)
             : NULL;
}

DamaSource *dama_source_open(const char *path, const char *encoding, GError **error) {
  const bool standard = strcmp(path, "-") == 0;
  const int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  struct stat status = {0};
  const int code = file < 0 || fstat(file, &status) != 0 ? errno
                   : S_ISDIR(status.st_mode)             ? EISDIR
                                                         : 0;
  g_autoptr(GInputStream) stream = file < 0 ? NULL : g_unix_input_stream_new(file, !standard);
  if (code == 0)
    return dama_source_new(stream, S_ISREG(status.st_mode) ? status.st_size : 0, encoding, error);
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
  return NULL;
}

void dama_source_free(DamaSource *self) {
  if (self->converter != NO_CONVERTER)
    g_iconv_close(self->converter);
  g_object_unref(self->stream);
  g_clear_error(&self->error);
  g_string_free(self->raw, TRUE);
  g_string_free(self->text, TRUE);
  g_free(self);
}

static void read_chunk(DamaSource *self) {
  const size_t before = self->raw->len;
  gsize count;
  g_string_set_size(self->raw, before + CHUNK_BYTES);
  g_input_stream_read_all(self->stream, self->raw->str + before, CHUNK_BYTES, &count, NULL,
                          &self->error);
  g_string_truncate(self->raw, before + count);
  self->read += count;
  self->ended = count < CHUNK_BYTES || !check_size(self->read, &self->error);
}

/* Tells UTF-16 and UTF-32 by their mark, or by the zeros that ASCII has in them. */
static const char *wide_encoding(const char *data, size_t length, size_t *unit) {
  size_t zeros[4] = {0};
  for (size_t i = 0; i < length; i++)
    zeros[i % 4] += !data[i];
  const size_t most = length / 8;
  const bool little = length >= 2 && !memcmp(data, "\xff\xfe", 2);
  const bool big = length >= 2 && !memcmp(data, "\xfe\xff", 2);
  *unit = 4;
  if (zeros[2] > most && zeros[3] > most && zeros[0] < most)
    return "UTF-32LE";
  if (zeros[0] > most && zeros[1] > most && zeros[3] < most)
    return "UTF-32BE";
  *unit = 2;
  if (little || (!big && zeros[1] + zeros[3] > most && zeros[0] + zeros[2] < most / 2))
    return "UTF-16LE";
  if (big || (zeros[0] + zeros[2] > most && zeros[1] + zeros[3] < most / 2))
    return "UTF-16BE";
  *unit = 1;
  return NULL;
}

static bool is_plain_text(const char *data, size_t length) {
  /* Some programs pad a file with zeros. */
  const size_t padded = length;
  while (length > 0 && !data[length - 1])
    length--;
  return (length > 0 || padded == 0) && !memchr(data, 0, length) &&
         !g_str_has_prefix(data, "{\\rtf") && !g_str_has_prefix(data, "%PDF-");
}

static void sniff(DamaSource *self) {
  const size_t length = MIN(self->raw->len, SNIFF_BYTES);
  const char *wide = wide_encoding(self->raw->str, length, &self->unit);
  if (wide && !self->error)
    use_encoding(self, wide, &self->error);
  else if (!self->error && !is_plain_text(self->raw->str, length))
    g_set_error_literal(&self->error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_ENCODING,
                        _("This is not a plain text file"));
  if (self->error) {
    g_string_truncate(self->raw, 0);
    self->ended = true;
  }
}

/* Returns the bytes used: all, but for the start of a character if `more` follow. GLib's own
 * fallbacks are for characters that the target lacks, and fail on a byte that the source lacks. */
static size_t convert(DamaSource *self, const char *data, size_t length, bool more) {
  size_t used = 0;
  while (used < length) {
    gsize read;
    gsize written;
    g_autofree char *text = g_convert_with_iconv(data + used, (gssize)(length - used),
                                                 self->converter, &read, &written, NULL);
    const bool bad = !text;
    if (bad) {
      /* It may still hold a letter back for a possible accent. */
      g_iconv(self->converter, NULL, NULL, NULL, NULL);
      text = g_convert_with_iconv(data + used, (gssize)read, self->converter, NULL, &written, NULL);
    }
    g_string_append_len(self->text, text, text ? (gssize)written : 0);
    used += read;
    if (used == length || (more && !bad))
      break;
    g_string_append_unichar(self->text, 0xfffd);
    used = MIN(used + self->unit, length);
  }
  return used;
}

/* Each line is judged alone, since collections get pasted together from files of both kinds. */
static void decode_lines(DamaSource *self, char *data, size_t length) {
  for (char *nul = data; (nul = memchr(nul, 0, data + length - nul));)
    *nul = ' ';
  for (char *end = data + length; data < end;) {
    const char *fault;
    g_utf8_validate_len(data, end - data, &fault);
    char *start = data + (fault - data);
    char *stop = start;
    while (fault < end && start > data && start[-1] != '\n' && start[-1] != '\r')
      start--;
    while (stop < end && *stop != '\n' && *stop != '\r')
      stop++;
    g_string_append_len(self->text, data, start - data);
    if (stop > start && !self->chosen && !self->guessed)
      self->guessed = !self->error && use_encoding(self, DEFAULT_ENCODING, &self->error);
    if (stop > start && self->converter == NO_CONVERTER) {
      self->ended = true;
      return;
    }
    convert(self, start, stop - start, false);
    data = stop;
  }
}

/* How much of `raw` can be decoded without cutting a line, or at least a character, in two. */
static size_t whole_part(const GString *raw) {
  const char *cut = memrchr(raw->str, '\n', raw->len);
  if (!cut)
    cut = memrchr(raw->str, ' ', raw->len);
  if (cut)
    return cut - raw->str + 1;
  size_t length = raw->len - 1;
  while (length > raw->len - 4 && ((uint8_t)raw->str[length] & 0xc0) == 0x80)
    length--;
  return length;
}

static void unify_line_ends(DamaSource *self, size_t from) {
  char *out = self->text->str + from;
  const char *end = self->text->str + self->text->len;
  if (!self->after_return && strcspn(out, "\r") == (size_t)(end - out))
    return;
  for (const char *in = out; in < end; in++) {
    const char c = *in;
    /* CR CR LF, left by converting a file twice, is one line end too. */
    if (c == '\r' && in[1] == '\r' && in[2] == '\n')
      continue;
    if (c != '\n' || !self->after_return)
      *out++ = c == '\r' ? '\n' : c ? c : ' ';
    self->after_return = c == '\r';
  }
  g_string_truncate(self->text, out - self->text->str);
}

static void decode_chunk(DamaSource *self) {
  const bool first = self->read == 0;
  read_chunk(self);
  if (first)
    sniff(self);
  const size_t from = self->text->len;
  size_t used;
  if (self->unit > 1) {
    used = convert(self, self->raw->str, self->raw->len, !self->ended);
  } else {
    used = self->ended ? self->raw->len : whole_part(self->raw);
    /* The mark goes first: it would spoil a first line that is not UTF-8 after all. */
    const size_t mark = first && g_str_has_prefix(self->raw->str, "\xef\xbb\xbf") ? 3 : 0;
    decode_lines(self, self->raw->str + mark, used - mark);
  }
  g_string_erase(self->raw, 0, (gssize)used);
  unify_line_ends(self, from);
}

static bool keeps_mark(const DamaSource *self) {
  return self->offset - self->mark <= DAMA_PDN_MAX_REST_BYTES;
}

void dama_source_mark(DamaSource *self) {
  self->mark = self->offset;
}

char *dama_source_dup_marked(const DamaSource *self) {
  const size_t length = self->offset - self->mark;
  return keeps_mark(self) ? g_strndup(self->text->str + self->at - length, length) : NULL;
}

const char *dama_source_peek(DamaSource *self, size_t wanted) {
  if (G_UNLIKELY(self->text->len - self->at < wanted && !self->ended)) {
    const size_t kept = keeps_mark(self) ? self->offset - self->mark : 0;
    g_string_erase(self->text, 0, (gssize)(self->at - kept));
    self->at = kept;
    /* Twice as much, so that the text is moved no more often than it is used up. */
    while (self->text->len - kept < 2 * wanted && !self->ended)
      decode_chunk(self);
  }
  return self->text->str + self->at;
}

void dama_source_advance(DamaSource *self, const char *to) {
  const char *from = self->text->str + self->at;
  self->at += to - from;
  self->offset += to - from;
  uint32_t lines = 0;
  for (; from < to; from++)
    lines += *from == '\n';
  self->line += lines;
}

uint32_t dama_source_line(const DamaSource *self) {
  return self->line;
}

uint64_t dama_source_offset(const DamaSource *self) {
  return self->offset;
}

double dama_source_progress(const DamaSource *self) {
  const uint64_t decoded = self->offset + self->text->len - self->at;
  if (self->size == 0 || decoded == 0)
    return 0;
  return MIN(1, (double)self->read / (double)self->size * (double)self->offset / (double)decoded);
}

const char *dama_source_guessed_encoding(const DamaSource *self) {
  return self->guessed ? DEFAULT_ENCODING : NULL;
}

GError *dama_source_take_error(DamaSource *self) {
  return g_steal_pointer(&self->error);
}
