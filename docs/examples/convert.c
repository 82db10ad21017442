/* Converts one file: convert IN.bc TARGET OUT.bc [NAME=VALUE...]
 *
 * Prints the report as JSON. docs/c.md says how to build it. */

#include <stdio.h>
#include <stdlib.h>

#include <bcshift.h>

static void *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  char *data = NULL;
  *size = 0;
  for (size_t capacity = 4096; !feof(file); capacity *= 2) {
    char *larger = ferror(file) ? NULL : realloc(data, capacity);
    if (!larger) {
      free(data);
      data = NULL;
      break;
    }
    data = larger;
    *size += fread(data + *size, 1, capacity - *size, file);
  }
  fclose(file);
  return data;
}

static int write_file(const char *path, const void *data, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file) return 0;
  size_t written = fwrite(data, 1, size, file);
  return fclose(file) == 0 && written == size;
}

int main(int argc, char **argv) {
  if (argc < 4) {
    fprintf(stderr, "usage: %s IN.bc TARGET OUT.bc [NAME=VALUE...]\n", argv[0]);
    return 2;
  }
  size_t size;
  void *input = read_file(argv[1], &size);
  if (!input) {
    perror(argv[1]);
    return 1;
  }

  /* The rest of argv ends in NULL, as the settings must. */
  bcshift_result *result = bcshift_convert(input, size, argv[2], (const char *const *)argv + 4);
  free(input);

  int status = 1;
  if (bcshift_result_report(result)) puts(bcshift_result_report(result));
  if (bcshift_result_status(result) != BCSHIFT_OK)
    fprintf(stderr, "%s: %s\n", argv[1], bcshift_result_error(result));
  else if (!write_file(argv[3], bcshift_result_data(result), bcshift_result_size(result)))
    perror(argv[3]);
  else
    status = 0;
  bcshift_result_free(result);
  return status;
}
