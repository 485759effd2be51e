/* From C source to a loaded library, by way of the system's `cc` and a private cache. */
#ifndef INTERP_NATIVE_LIBRARY_H
#define INTERP_NATIVE_LIBRARY_H

#include "interp/native/compiler.h"

typedef struct {
  Compiler compiler;
  char *folder;
  char *path; /* in the cache, named by the source, the compiler, its flags and the processor */
} LibraryPlan;

/* Each of these gives its reason in `error` when it fails. */
bool library_plan(LibraryPlan *plan, const Text *source, int set_words, Text *error);
/* A handle from dlopen(), or NULL if the cache has no sound copy. */
void *library_open(const LibraryPlan *plan, Text *error);
/* Puts it in the cache, and trims that. It gives up soon after `is_unwanted` is set. */
bool library_build(const LibraryPlan *plan, const Text *source, const atomic_bool *is_unwanted,
                   Text *error);
void library_plan_free(LibraryPlan *plan);

#endif
