#include "record/pdn/comment.h"

#include "record/node-private.h"

enum { MAX_CLOCK_DIGITS = 9, MAX_SHAPES = 256 };

static const char colors[] = "GRBY"; /* by DamaShapeColor */

static const struct {
  char character;
  const char *code;
} escapes[] = {{'}', "&#125;"}, {'[', "&#91;"}, {'&', "&#38;"}};

/* The character whose code begins `text`, or 0. */
static char unescape(const char *text, size_t *length) {
  for (size_t i = 0; *text == '&' && i < G_N_ELEMENTS(escapes); i++)
    if (g_str_has_prefix(text, escapes[i].code)) {
      *length = strlen(escapes[i].code);
      return escapes[i].character;
    }
  return 0;
}

static const char *skip_space(const char *text) {
  return text + strspn(text, " \t\n\r\f\v");
}

/* "1:04:58", "4:58" or "0:00:02.35", up to the bracket. */
static const char *scan_clock(const char *text, int64_t *ms) {
  int64_t seconds = 0;
  for (size_t part = 0;; part++, text++) {
    const size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > MAX_CLOCK_DIGITS || part == 3)
      return NULL;
    seconds = seconds * 60 + g_ascii_strtoll(text, NULL, 10);
    text += digits;
    if (*text != ':')
      break;
  }
  *ms = seconds * 1000;
  if (*text == '.' || *text == ',')
    for (int64_t unit = 100; g_ascii_isdigit(*++text); unit /= 10)
      *ms += unit * (*text - '0');
  text = skip_space(text);
  return *text == ']' && seconds < INT32_MAX ? text + 1 : NULL;
}

/* "Ga1,Rb2" or "Ga1a4,Rb2b5", up to the bracket. They go to `node`, if there is one. */
static const char *scan_shapes(const char *text, bool arrows, DamaNode *node) {
  for (size_t count = 0; count < MAX_SHAPES; count++) {
    const char *color = *text ? strchr(colors, *text) : NULL;
    const DamaSquare from = color && text[1] ? dama_square_parse(text + 1) : DAMA_NO_SQUARE;
    if (from == DAMA_NO_SQUARE)
      return NULL;
    const DamaSquare to = !arrows ? from : text[3] ? dama_square_parse(text + 3) : DAMA_NO_SQUARE;
    if (to == DAMA_NO_SQUARE)
      return NULL;
    if (node)
      dama_node_put_shape(node, (DamaShape){from, to, (DamaShapeColor)(color - colors)});
    text = skip_space(text + (arrows ? 5 : 3));
    if (*text != ',')
      return *text == ']' ? text + 1 : NULL;
    text = skip_space(text + 1);
  }
  return NULL;
}

/* The end of a command that we know, or NULL. It takes effect on `node`, if there is one. */
static const char *scan_command(const char *text, DamaNode *node) {
  if (text[0] != '[' || text[1] != '%')
    return NULL;
  if (g_str_has_prefix(text, "[%clk")) {
    int64_t ms = 0;
    const char *end = scan_clock(skip_space(text + 5), &ms);
    if (end && node)
      node->clock_ms = ms;
    return end;
  }
  const bool arrows = g_str_has_prefix(text, "[%cal");
  if (!arrows && !g_str_has_prefix(text, "[%csl"))
    return NULL;
  text = skip_space(text + 5);
  return scan_shapes(text, arrows, NULL) ? scan_shapes(text, arrows, node) : NULL;
}

static void trim_end(GString *text, size_t floor) {
  while (text->len > floor && strchr(" \t\n\r\f\v", text->str[text->len - 1]))
    g_string_truncate(text, text->len - 1);
}

void dama_comment_read(const char *raw, DamaNode *node, GString *text) {
  if (text->len > 0)
    g_string_append_c(text, ' ');
  for (const char *p = skip_space(raw); *p;) {
    size_t length = 1;
    const char *end = node ? scan_command(p, node) : NULL;
    const char character = unescape(p, &length);
    if (end) {
      p = text->len == 0 || g_ascii_isspace(text->str[text->len - 1]) ? skip_space(end) : end;
    } else {
      g_string_append_c(text, character ? character : *p);
      p += length;
    }
  }
  trim_end(text, 0);
}

static void write_clock(int64_t ms, GString *out) {
  const int64_t seconds = MIN(ms / 1000, INT32_MAX - 1);
  g_string_append_printf(out, "[%%clk %d:%02d:%02d", (int)(seconds / 3600),
                         (int)(seconds / 60 % 60), (int)(seconds % 60));
  if (ms % 1000)
    g_string_append_printf(out, ".%03d", (int)(ms % 1000));
  g_string_append(out, "] ");
}

static void write_shapes(const GArray *shapes, bool arrows, GString *out) {
  size_t count = 0;
  for (guint i = 0; i < shapes->len; i++) {
    const DamaShape shape = g_array_index(shapes, DamaShape, i);
    if ((shape.from != shape.to) != arrows)
      continue;
    if (count++ % MAX_SHAPES == 0)
      g_string_append_printf(out, "%s[%%%s ", count > 1 ? "] " : "", arrows ? "cal" : "csl");
    else
      g_string_append_c(out, ',');
    char square[DAMA_SQUARE_TEXT_SIZE];
    g_string_append_c(out, colors[shape.color]);
    g_string_append(out, dama_square_format(shape.from, square));
    if (arrows)
      g_string_append(out, dama_square_format(shape.to, square));
  }
  if (count > 0)
    g_string_append(out, "] ");
}

static void write_text(const char *text, bool has_commands, GString *out) {
  for (const char *p = skip_space(text); *p; p++) {
    if (p[0] == '\r' && p[1] == '\n')
      continue;
    /* A bracket that begins a line could be taken for the tags of the next game. */
    const bool begins_line = out->str[out->len - 1] == '\n' && p[1] != '%';
    size_t length;
    const char *code = NULL;
    if (*p == '}' || unescape(p, &length) ||
        (*p == '[' && (begins_line || (has_commands && scan_command(p, NULL)))))
      for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        if (escapes[i].character == *p)
          code = escapes[i].code;
    if (code)
      g_string_append(out, code);
    else
      g_string_append_c(out, *p == '\r' ? '\n' : *p);
  }
}

static void write_braces(const char *text, const DamaNode *node, bool has_commands, GString *out) {
  g_string_append_c(out, '{');
  const size_t start = out->len;
  if (node && node->clock_ms >= 0)
    write_clock(node->clock_ms, out);
  if (node && node->shapes) {
    write_shapes(node->shapes, false, out);
    write_shapes(node->shapes, true, out);
  }
  if (text)
    write_text(text, has_commands, out);
  trim_end(out, start);
  if (out->len > start)
    g_string_append_c(out, '}');
  else
    g_string_truncate(out, start - 1);
}

void dama_comment_write(const char *text, const DamaNode *node, GString *out) {
  write_braces(text, node, node != NULL, out);
}

void dama_comment_write_afterword(const char *text, GString *out) {
  write_braces(text, NULL, true, out);
}
