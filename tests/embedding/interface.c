/* Holds the C interface to what its header says: interface FILE.bc
 *
 * It also compiles as C++. */

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <bcshift.h>

enum { THREADS = 4 };

/* The file, and then copies of it: enough of them for a conversion to use threads of its own. */
static char input[300 << 10];
static size_t size, size_of_copies;

static void expect_failure(bcshift_result *result, bcshift_status status, const char *cause) {
  assert(bcshift_result_status(result) == status);
  assert(strstr(bcshift_result_error(result), cause));
  assert(!bcshift_result_data(result) && bcshift_result_size(result) == 0);
  assert(!bcshift_result_report(result) == (status != BCSHIFT_REFUSED));
  bcshift_result_free(result);
}

static bcshift_result *convert_with(const char *setting) {
  const char *settings[] = {"threads=2", setting, NULL};
  return bcshift_convert(input, size, "7", settings);
}

static void test_failures(void) {
  expect_failure(bcshift_convert(NULL, 0, "7", NULL), BCSHIFT_NOT_BITCODE, "empty");
  expect_failure(bcshift_convert(NULL, 1, "7", NULL), BCSHIFT_USAGE, "the input is NULL");
  expect_failure(bcshift_convert(input, (size_t)-1, "7", NULL), BCSHIFT_USAGE, "negative");
  expect_failure(bcshift_convert(input, size, NULL, NULL), BCSHIFT_USAGE, "the target is NULL");
  expect_failure(bcshift_convert(input, size, "\xFF", NULL), BCSHIFT_USAGE, "UTF-8");
  expect_failure(bcshift_convert(input, size, "99", NULL), BCSHIFT_USAGE, "99");
  expect_failure(bcshift_convert(input, size / 2, "7", NULL), BCSHIFT_MALFORMED, "offset");
  expect_failure(bcshift_convert(input, size_of_copies, "3.8", NULL), BCSHIFT_REFUSED, "LLVM 3.8");
  expect_failure(convert_with("strict"), BCSHIFT_USAGE, "NAME=VALUE");
  expect_failure(convert_with("strict=very"), BCSHIFT_USAGE, "very");
  expect_failure(convert_with("colour=red"), BCSHIFT_USAGE, "colour");
  expect_failure(convert_with("pointers=opaque"), BCSHIFT_USAGE, "opaque");
  expect_failure(convert_with("strict=true"), BCSHIFT_REFUSED, "LLVM 7");
  expect_failure(convert_with("deny=fneg,opaque-pointers"), BCSHIFT_REFUSED, "[opaque-pointers]");
  expect_failure(convert_with("allow=fneg"), BCSHIFT_USAGE, "cannot be allowed");
  expect_failure(convert_with("arch=compute_100"), BCSHIFT_USAGE, "nvvm");
  expect_failure(convert_with("types-from=absent.bc"), BCSHIFT_USAGE, "cannot read absent.bc");
  expect_failure(convert_with("types-from=corpus/22/atomics.bc"), BCSHIFT_USAGE, "opaque pointers");
  expect_failure(convert_with("container-from=absent.dxil"), BCSHIFT_USAGE, "cannot read absent.dxil");
  bcshift_result_free(NULL);
}

static void test_without_wrapper(void) {
  const char *settings[] = {"wrapper=false", NULL};
  bcshift_result *wrapped = bcshift_convert(input, size, "renderscript-19", NULL);
  bcshift_result *bare = bcshift_convert(input, size, "renderscript-19", settings);
  assert(bcshift_result_status(wrapped) == BCSHIFT_OK && memcmp(bcshift_result_data(wrapped), "BC", 2) != 0);
  assert(bcshift_result_status(bare) == BCSHIFT_OK && memcmp(bcshift_result_data(bare), "BC", 2) == 0);
  bcshift_result_free(wrapped);
  bcshift_result_free(bare);
}

static void test_link(void) {
  static const char text[] = "define i32 @added() { ret i32 1 }";
  const bcshift_input inputs[] = {{"first", input, size}, {"second", text, sizeof text - 1}, {"third", input, size}};
  const char *settings[] = {"keep=added", "text=true", NULL};
  bcshift_result *result = bcshift_link(inputs, 2, "7", settings);
  static const char expected[] = "; LLVM 7 assembly";
  assert(bcshift_result_status(result) == BCSHIFT_OK && bcshift_result_size(result) < 200);
  assert(memcmp(bcshift_result_data(result), expected, sizeof expected - 1) == 0);
  bcshift_result_free(result);
  expect_failure(bcshift_link(inputs, 3, "7", NULL), BCSHIFT_LINK, "in both first and third");
  expect_failure(bcshift_link(NULL, 1, "7", NULL), BCSHIFT_USAGE, "the inputs are NULL");
  expect_failure(bcshift_link(NULL, 0, "7", NULL), BCSHIFT_USAGE, "nothing to link");
}

static void *convert_and_compare(void *shared) {
  const bcshift_result *expected = (const bcshift_result *)shared;
  bcshift_result *result = bcshift_convert(input, size, "7", NULL);
  assert(bcshift_result_size(result) == bcshift_result_size(expected));
  assert(memcmp(bcshift_result_data(result), bcshift_result_data(expected), bcshift_result_size(result)) == 0);
  assert(strcmp(bcshift_result_report(result), bcshift_result_report(expected)) == 0);
  bcshift_result_free(result);
  return NULL;
}

static void test_threads(void) {
  bcshift_result *expected = convert_with("strict=false");
  assert(bcshift_result_status(expected) == BCSHIFT_OK && !bcshift_result_error(expected));
  assert(memcmp(bcshift_result_data(expected), "BC\xC0\xDE", 4) == 0);
  assert(strstr(bcshift_result_report(expected), "\"target\":\"7\""));
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) assert(pthread_create(&threads[i], NULL, convert_and_compare, expected) == 0);
  for (int i = 0; i < THREADS; i++) assert(pthread_join(threads[i], NULL) == 0);
  bcshift_result_free(expected);
}

int main(int argc, char **argv) {
  assert(argc == 2);
  FILE *file = fopen(argv[1], "rb");
  assert(file);
  size = fread(input, 1, sizeof input, file);
  assert(feof(file) && fclose(file) == 0);
  for (size_of_copies = size; size_of_copies + size <= sizeof input; size_of_copies += size)
    memcpy(input + size_of_copies, input, size);

  test_failures();
  test_without_wrapper();
  test_link();
  test_threads();
  printf("bcshift %s\n", bcshift_version());
  return 0;
}
