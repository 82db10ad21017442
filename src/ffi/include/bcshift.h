/* bcshift: reads LLVM bitcode or assembly of any release and writes it for any other.
 *
 * Every function may be called from any thread, and from many at once. No call
 * affects another, and no thread that a call starts outlives it.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */

#ifndef BCSHIFT_H
#define BCSHIFT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A later version may add kinds of failure. The numbers here never change. */
typedef enum bcshift_status {
  BCSHIFT_OK = 0,
  BCSHIFT_USAGE = 1,       /* A wrong argument, target or setting. */
  BCSHIFT_NOT_BITCODE = 2, /* The input is something else. */
  BCSHIFT_MALFORMED = 3,   /* It is truncated, corrupted or ill-formed. */
  BCSHIFT_TOO_NEW = 4,     /* It comes from a release newer than this library. */
  BCSHIFT_TOO_LARGE = 5,   /* It exceeds a limit on size or nesting. */
  BCSHIFT_REFUSED = 6,     /* The target cannot express it: see the report. */
  BCSHIFT_INTERNAL = 7,    /* A defect in bcshift. The process is unharmed. */
  BCSHIFT_LINK = 8         /* Inputs conflict, or a symbol to keep is undefined. */
} bcshift_status;

/* The output or the error of one conversion. It owns whatever the functions
 * below return, and never changes. */
typedef struct bcshift_result bcshift_result;

/* The version of the library, such as "0.2.0". */
const char *bcshift_version(void);

/* Converts the `size` bytes at `input`: bitcode or assembly text.
 *
 * `target` is what the command's --to takes, such as "7" or "nvvm-12.9".
 * `settings` is NULL, or an array of "NAME=VALUE" strings that ends in NULL;
 * docs/c.md lists them. The arguments must not change during the call, and are
 * not used after it.
 *
 * Never returns NULL. Pass the result to bcshift_result_free. */
bcshift_result *bcshift_convert(const void *input, size_t size, const char *target, const char *const *settings);

/* A file to link. Messages call it by its `name`. */
typedef struct bcshift_input {
  const char *name;
  const void *data;
  size_t size;
} bcshift_input;

/* Joins `count` modules and archives of any releases into one module for the
 * target. All else is as for bcshift_convert. */
bcshift_result *bcshift_link(const bcshift_input *inputs, size_t count, const char *target,
                             const char *const *settings);

bcshift_status bcshift_result_status(const bcshift_result *result);

/* The converted file and its size in bytes; NULL and 0 after a failure. */
const void *bcshift_result_data(const bcshift_result *result);
size_t bcshift_result_size(const bcshift_result *result);

/* What was rewritten, dropped and refused, as JSON. NULL unless the status is
 * BCSHIFT_OK or BCSHIFT_REFUSED. */
const char *bcshift_result_report(const bcshift_result *result);

/* Why there is no output, in UTF-8. NULL if the status is BCSHIFT_OK. */
const char *bcshift_result_error(const bcshift_result *result);

/* Does nothing for NULL. */
void bcshift_result_free(bcshift_result *result);

#ifdef __cplusplus
}
#endif

#endif
