/* Writes the C source of what builtin.h declares.
 *
 *   embed tables OUTPUT
 *   embed book OUTPUT BOOK-FILE
 *   embed weights OUTPUT WEIGHTS-FILE */
#include "engine/book-format.h"
#include "engine/tables/index.h"
#include "engine/tables/solve.h"
#include "engine/weights.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  DamaRules rules;
  DamaTableValue *values;
  DamaSolution slice;
} Table;

static bool look_up(void *data, DamaBoard board, DamaTableValue *value) {
  const Table *table = data;
  *value = board.us && dama_count(board.us | board.them) == 3
               ? table->values[dama_table_index(board)]
               : dama_final_value(board, table->rules);
  return true;
}

static void copy_value(DamaBoard board, uint64_t index, void *data) {
  const Table *table = data;
  table->values[dama_table_index(board)] = table->slice.values[index];
}

static DamaTableValue *solve_three_pieces(DamaRules rules) {
  Table table = {rules, calloc(DAMA_THREE_PIECE_ENTRIES, 1)};
  DamaMaterial materials[DAMA_MOST_SLICES];
  const size_t count = dama_materials_list(3, materials);
  for (size_t i = 0; i < count && table.values; i++) {
    const DamaSolveTask task = {dama_slice_new(materials[i]), rules, look_up, &table};
    if (dama_solve_portable(&task, &table.slice) == DAMA_SOLVE_DONE) {
      dama_slice_foreach(&task.slice, 1, copy_value, &table);
    } else {
      free(table.values);
      table.values = NULL;
    }
    dama_solution_clear(&table.slice);
  }
  return table.values;
}

/* As string literals, which compilers read far faster than lists of numbers. */
static bool write_tables(FILE *out) {
  fputs("const DamaTableValue dama_three_piece_tables[DAMA_RULE_SETS][DAMA_THREE_PIECE_ENTRIES] "
        "= {\n",
        out);
  for (DamaRules rules = 0; rules < DAMA_RULE_SETS; rules++) {
    DamaTableValue *values = solve_three_pieces(rules);
    if (!values)
      return false;
    fputc('"', out);
    /* A last value of 0 is left to the literal's terminator. */
    const uint32_t count = DAMA_THREE_PIECE_ENTRIES - !values[DAMA_THREE_PIECE_ENTRIES - 1];
    for (uint32_t i = 0; i < count; i++)
      fprintf(out, i % 64 == 63 ? "\\%o\"\n\"" : "\\%o", values[i]);
    fputs("\",\n", out);
    free(values);
  }
  fputs("};\n", out);
  return true;
}

static bool write_weights(FILE *out, const char *path) {
  FILE *in = fopen(path, "rb");
  if (!in)
    return false;
  const union {
    DamaWeightsHeader header;
    int16_t words[sizeof(DamaWeightsHeader) / 2];
  } expected = {DAMA_WEIGHTS_HEADER};
  fputs("static const union { int16_t words[sizeof(DamaWeights) / 2]; DamaWeights weights; }\n"
        "data = {{\n",
        out);
  size_t count = 0;
  bool fits = true;
  for (uint8_t bytes[2]; fread(bytes, sizeof bytes, 1, in) == 1; count++) {
    const int16_t word = (int16_t)(bytes[0] | bytes[1] << 8);
    fits = fits && (2 * count >= sizeof expected || word == expected.words[count]);
    fprintf(out, "%d,%s", word, count % 16 == 15 ? "\n" : "");
  }
  fputs("}};\nconst DamaWeights *const dama_builtin_weights = &data.weights;\n", out);
  if (!fits || 2 * count != sizeof(DamaWeights))
    fprintf(out, "#error \"%s is not of the version and shape in weights.h\"\n", path);
  return fclose(in) == 0;
}

static bool write_book(FILE *out, const char *path) {
  FILE *in = fopen(path, "rb");
  if (!in)
    return false;
  fputs("const DamaBookEntry dama_book_entries[] = {\n", out);
  size_t count = 0;
  for (uint8_t b[sizeof(DamaBookEntry)]; fread(b, sizeof b, 1, in) == 1; count++)
    fprintf(out, "{{%d,%d,%d},%d,%d},\n", b[0] | b[1] << 8, b[2] | b[3] << 8, b[4] | b[5] << 8,
            b[6] | b[7] << 8, (int16_t)(b[8] | b[9] << 8));
  fprintf(out, "};\nconst size_t dama_book_size = %zu;\n", count);
  return fclose(in) == 0;
}

int main(int argc, char **argv) {
  if (argc != 4 && (argc != 3 || strcmp(argv[1], "tables") != 0)) {
    fputs("Usage: embed tables OUTPUT | embed book|weights OUTPUT FILE\n", stderr);
    return 2;
  }
  FILE *out = fopen(argv[2], "w");
  bool done = false;
  if (out) {
    fputs("#include \"engine/builtin.h\"\n", out);
    done = argc == 3                      ? write_tables(out)
           : strcmp(argv[1], "book") == 0 ? write_book(out, argv[3])
                                          : write_weights(out, argv[3]);
    done = fclose(out) == 0 && done;
  }
  if (!done)
    perror("embed");
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
