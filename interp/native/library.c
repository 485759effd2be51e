#include "interp/native/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/cache.h"
#include "support/random.h"

static uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length) {
  for (size_t at = 0; at < length; at += sizeof hash) {
    uint64_t word = 0;
    memcpy(&word, bytes + at, length - at < sizeof word ? length - at : sizeof word);
    hash = hash_mix(hash, word);
  }
  return hash_mix(hash, length);
}

/* Whoever can write there can make us run their code. */
static bool is_private(const struct stat *status) {
  return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

bool library_plan(LibraryPlan *plan, const Text *source, int set_words, Text *error) {
  struct stat status;
  Text key = {0};
  *plan = (LibraryPlan){0};
  bool has_compiler = compiler_find(&plan->compiler, set_words, &key);
  char *folder = has_compiler ? cache_folder("native") : NULL;
  plan->folder = folder;
  if (!has_compiler) {
    text_add(error, "there is no C compiler called cc on the PATH");
  } else if (!folder) {
    text_add(error,
             "there is no cache folder to keep it in: set XDG_CACHE_HOME to a folder of your own");
  } else if (stat(folder, &status) != 0 || !is_private(&status)) {
    text_format(error, "the cache folder %s is not yours alone", folder);
  } else {
    text_add_bytes(&key, source->bytes, source->length);
    plan->path =
        heap_format("%s/%016" PRIx64 "%016" PRIx64 ".so", folder,
                    hash_bytes(1, key.bytes, key.length), hash_bytes(2, key.bytes, key.length));
  }
  text_free(&key);
  return plan->path;
}

void library_plan_free(LibraryPlan *plan) {
  heap_free(plan->compiler.path);
  heap_free(plan->folder);
  heap_free(plan->path);
  *plan = (LibraryPlan){0};
}

static void close_descriptor(void *file) { close(*(const int *)file); }

/* If memory runs out, the file is closed. */
static void read_all(int file, Text *out) {
  Cleanup cleanup;
  cleanup_add(&cleanup, close_descriptor, &file);
  for (;;) {
    char buffer[16384];
    ssize_t length = pread(file, buffer, sizeof buffer, (off_t)out->length);
    if (length <= 0) break;
    text_add_bytes(out, buffer, (size_t)length);
  }
  cleanup_drop(&cleanup);
}

/* A library ends with a hash of the rest, for loading a damaged one can crash. */
static bool is_sound(const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) return false;
  struct stat status;
  Text bytes = {0};
  uint64_t hash = 0;
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && is_private(&status))
    read_all(file, &bytes);
  close(file);
  bool has_hash = bytes.length > sizeof hash;
  if (has_hash) memcpy(&hash, bytes.bytes + bytes.length - sizeof hash, sizeof hash);
  bool matches = has_hash && hash == hash_bytes(0, bytes.bytes, bytes.length - sizeof hash);
  text_free(&bytes);
  return matches;
}

static bool seal(const char *path) {
  int file = open(path, O_RDWR | O_APPEND | O_CLOEXEC);
  if (file < 0) return false;
  Text bytes = {0};
  read_all(file, &bytes);
  uint64_t hash = hash_bytes(0, bytes.bytes, bytes.length);
  text_free(&bytes);
  bool is_sealed = write(file, &hash, sizeof hash) == sizeof hash && fchmod(file, S_IRWXU) == 0;
  return close(file) == 0 && is_sealed;
}

void *library_open(const LibraryPlan *plan, Text *error) {
  bool is_there = is_sound(plan->path);
  void *handle = is_there ? dlopen(plan->path, RTLD_NOW | RTLD_LOCAL) : NULL;
  if (handle)
    cache_note_use(plan->path);
  else
    text_format(error, "%s cannot be loaded: %s", plan->path,
                is_there ? dlerror() : "it is missing or damaged");
  return handle;
}

static bool publish(const LibraryPlan *plan, const char *draft, Text *error) {
  char *built = heap_format("%s/" BUILT_LIBRARY, draft);
  bool is_published = seal(built) && rename(built, plan->path) == 0;
  if (!is_published) text_format(error, "%s cannot be written: %s", plan->path, strerror(errno));
  heap_free(built);
  return is_published;
}

static void close_group(void *group) { process_group_close(group); }

/* The draft is a folder, and goes when the compiler's process group does. */
static bool build_in(const char *draft, const LibraryPlan *plan, const Text *source,
                     const atomic_bool *is_unwanted, Text *error) {
  ProcessGroup group;
  int failure = process_group_open(&group, draft);
  if (failure) {
    rmdir(draft);
    text_format(error, "%s cannot be started: %s", plan->compiler.path, strerror(failure));
    return false;
  }
  Cleanup cleanup;
  cleanup_add(&cleanup, close_group, &group);
  Build build = {&plan->compiler, draft, &group, is_unwanted};
  bool is_built = compiler_build(&build, source, error) && publish(plan, draft, error);
  cleanup_drop(&cleanup);
  process_group_close(&group);
  return is_built;
}

bool library_build(const LibraryPlan *plan, const Text *source, const atomic_bool *is_unwanted,
                   Text *error) {
  char *draft = heap_format("%s.XXXXXX", plan->path);
  bool is_built = false;
  if (mkdtemp(draft))
    is_built = build_in(draft, plan, source, is_unwanted, error);
  else
    text_format(error, "%s cannot be written: %s", plan->path, strerror(errno));
  heap_free(draft);
  cache_trim(plan->folder);
  return is_built;
}
