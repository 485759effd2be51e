#include "tests/support/support.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* These are set once, before main(). */
static char scratch_folder[PATH_MAX], program[PATH_MAX];
static pid_t owner;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status;
  (void)type;
  (void)walk;
  remove(path);
  return 0;
}

static void remove_scratch_folder(void) {
  if (getpid() == owner) nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void point_into_scratch(const char *variable, const char *name) {
  char *path = heap_format("%s%s", scratch_folder, name);
  setenv(variable, path, 1);
  heap_free(path);
}

/* The Makefile links this into every test, so that none can reach the user's own cache. */
__attribute__((constructor)) static void make_scratch_folder(void) {
  collector_attach();
  const char *parent = getenv("TMPDIR");
  snprintf(scratch_folder, sizeof scratch_folder, "%s/gameplay-test-XXXXXX",
           parent && *parent ? parent : "/tmp");
  if (!mkdtemp(scratch_folder)) {
    perror(scratch_folder);
    exit(EXIT_FAILURE);
  }
  owner = getpid();
  atexit(remove_scratch_folder);
  point_into_scratch("HOME", "");
  point_into_scratch("XDG_CACHE_HOME", "/cache");
  if (!realpath(GAMEPLAY_PATH, program)) {
    perror(GAMEPLAY_PATH);
    exit(EXIT_FAILURE);
  }
  setenv("GAMEPLAY", program, 1);
}

const char *gameplay_path(void) { return program; }

const char *scratch_path(const char *name) {
  return collected_format("%s/%s", scratch_folder, name);
}

const char *scratch_file(const char *name, const char *text) {
  const char *path = scratch_path(name);
  FILE *file = fopen(path, "w");
  if (!file || fputs(text, file) < 0 || fclose(file)) fail_msg("cannot write %s", path);
  return path;
}

const char *read_whole_file(const char *path) {
  FILE *file = fopen(path, "r");
  if (!file) {
    fail_msg("cannot read %s", path);
    abort();
  }
  Text text = {0};
  char block[4096];
  for (size_t length; (length = fread(block, 1, sizeof block, file));)
    text_add_bytes(&text, block, length);
  fclose(file);
  return collected_text(&text);
}
