#include "record/pdn/source.h"

#include "base/i18n.h"
#include "record/pdn.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define DEFAULT_ENCODING "Windows-1254"
#define NO_CONVERTER ((GIConv)-1)

enum { CHUNK_BYTES = 64 * 1024, SNIFF_BYTES = 512 };

struct DamaSource {
  FILE *file; /* or else the input is `bytes` */
  GBytes *bytes;
  uint64_t size; /* 0 if not known */
  uint64_t read;
  bool ended;
  GError *error;

  char *encoding; /* the user's choice for what is not Unicode, or NULL */
  GIConv converter;
  size_t unit; /* 2 or 4 where `converter` reads the whole input as UTF-16 or UTF-32; else 1 */
  bool guessed;
  bool after_return;

  GString *raw; /* read, and not yet decoded */
  GString *text;
  size_t at;
  uint64_t offset;
  uint32_t line;
};

static DamaSource *source_new(const char *encoding, GError **error) {
  g_autoptr(DamaSource) self = g_new0(DamaSource, 1);
  self->encoding = g_strdup(encoding);
  self->converter = encoding ? g_iconv_open("UTF-8", encoding) : NO_CONVERTER;
  self->unit = 1;
  self->raw = g_string_new(NULL);
  self->text = g_string_new(NULL);
  self->line = 1;
  if (encoding && self->converter == NO_CONVERTER) {
    g_set_error(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_ENCODING, _("Unknown encoding “%s”"),
                encoding);
    return NULL;
  }
  return g_steal_pointer(&self);
}

static void set_errno_error(GError **error, int code) {
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
}

static bool check_size(uint64_t size, GError **error) {
  if (size <= DAMA_PDN_MAX_FILE_BYTES)
    return true;
  g_autofree char *limit = g_format_size(DAMA_PDN_MAX_FILE_BYTES);
  g_set_error(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_LIMIT,
              _("The file is too large: the limit is %s"), limit);
  return false;
}

DamaSource *dama_source_open(const char *path, const char *encoding, GError **error) {
  g_autoptr(DamaSource) self = source_new(encoding, error);
  if (!self)
    return NULL;
  self->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
  struct stat status;
  if (!self->file || fstat(fileno(self->file), &status) != 0) {
    set_errno_error(error, errno);
    return NULL;
  }
  if (S_ISDIR(status.st_mode)) {
    set_errno_error(error, EISDIR);
    return NULL;
  }
  self->size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
  return check_size(self->size, error) ? g_steal_pointer(&self) : NULL;
}

DamaSource *dama_source_new(GBytes *bytes, const char *encoding, GError **error) {
  g_autoptr(DamaSource) self = source_new(encoding, error);
  if (!self)
    return NULL;
  self->bytes = g_bytes_ref(bytes);
  self->size = g_bytes_get_size(bytes);
  return check_size(self->size, error) ? g_steal_pointer(&self) : NULL;
}

void dama_source_free(DamaSource *self) {
  if (self->file && self->file != stdin)
    fclose(self->file);
  if (self->converter != NO_CONVERTER)
    g_iconv_close(self->converter);
  g_clear_pointer(&self->bytes, g_bytes_unref);
  g_clear_error(&self->error);
  g_string_free(self->raw, TRUE);
  g_string_free(self->text, TRUE);
  g_free(self->encoding);
  g_free(self);
}

static void read_chunk(DamaSource *self) {
  const size_t before = self->raw->len;
  if (self->file) {
    g_string_set_size(self->raw, before + CHUNK_BYTES);
    const size_t count = fread(self->raw->str + before, 1, CHUNK_BYTES, self->file);
    if (ferror(self->file))
      set_errno_error(&self->error, errno);
    g_string_truncate(self->raw, before + count);
  } else if (self->read < self->size) {
    const char *data = g_bytes_get_data(self->bytes, NULL);
    g_string_append_len(self->raw, data + self->read,
                        (gssize)MIN(self->size - self->read, CHUNK_BYTES));
  }
  self->read += self->raw->len - before;
  self->ended = self->raw->len - before < CHUNK_BYTES || !check_size(self->read, &self->error);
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
  if (wide) {
    if (self->converter != NO_CONVERTER)
      g_iconv_close(self->converter);
    self->converter = g_iconv_open("UTF-8", wide);
  } else if (!self->error && !is_plain_text(self->raw->str, length)) {
    g_set_error_literal(&self->error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_ENCODING,
                        _("This is not a plain text file"));
    g_string_truncate(self->raw, 0);
    self->ended = true;
  }
}

/* Returns the bytes used: all, but for the start of a character if `more` follow. */
static size_t convert(DamaSource *self, char *data, size_t length, bool more) {
  size_t left = length;
  while (left > 0) {
    char buffer[4096];
    char *out = buffer;
    size_t room = sizeof buffer;
    int code = EILSEQ;
    if (self->converter != NO_CONVERTER)
      code = g_iconv(self->converter, &data, &left, &out, &room) == (gsize)-1 ? errno : 0;
    g_string_append_len(self->text, buffer, out - buffer);
    if (code == EINVAL && more)
      break;
    if (code != 0 && code != E2BIG && left > 0) {
      const size_t skipped = MIN(self->unit, left);
      g_string_append_unichar(self->text, self->unit == 1 && *data > 0 ? (gunichar)*data : 0xfffd);
      data += skipped;
      left -= skipped;
    }
  }
  return length - left;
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
    if (stop > start && !self->encoding && !self->guessed) {
      self->guessed = true;
      self->converter = g_iconv_open("UTF-8", DEFAULT_ENCODING);
    }
    /* With its line end, which flushes a letter held back for a possible accent. */
    stop += stop > start && stop < end;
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

const char *dama_source_peek(DamaSource *self, size_t wanted) {
  if (G_UNLIKELY(self->text->len - self->at < wanted && !self->ended)) {
    g_string_erase(self->text, 0, (gssize)self->at);
    self->at = 0;
    /* Twice as much, so that the text is moved no more often than it is used up. */
    while (self->text->len < 2 * wanted && !self->ended)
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
