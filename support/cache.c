#include "support/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "support/memory.h"

/* The XDG specification says to ignore a relative path. */
static const char *absolute_path_in(const char *variable) {
  const char *path = getenv(variable);
  return path && *path == '/' ? path : NULL;
}

char *cache_folder(const char *name) {
  const char *cache = absolute_path_in("XDG_CACHE_HOME"), *home = absolute_path_in("HOME");
  if (!cache && !home) return NULL;
  char *path = heap_format("%s%s/gameplay/%s", cache ? cache : home, cache ? "" : "/.cache", name);
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
  mkdir(path, S_IRWXU);
  struct stat status;
  if (!stat(path, &status) && S_ISDIR(status.st_mode)) return path;
  heap_free(path);
  return NULL;
}

/* By the time of modification, since many file systems keep no time of access. */
void cache_note_use(const char *path) { utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW); }

/* ---- Trimming ---- */

enum { KEY_DIGITS = 16, OPEN_FOLDERS = 4 };
static const char HEXADECIMAL[] = "0123456789abcdef";

typedef struct {
  const char *name;
  time_t last_use;
  int64_t bytes;
} Entry;

static int is_ours(const struct dirent *file) {
  static const char draft_prefix[] = "gameplay-";
  const char *key = file->d_name;
  if (!strncmp(key, draft_prefix, strlen(draft_prefix))) key += strlen(draft_prefix);
  return strspn(key, HEXADECIMAL) >= KEY_DIGITS;
}

static bool is_draft(const char *name) {
  const char *ending = name + strspn(name, HEXADECIMAL);
  return *ending && strcmp(ending, ".so") != 0;
}

static int remove_visited(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status;
  (void)type;
  (void)walk;
  (void)remove(path);
  return 0;
}

static bool join_path(char path[PATH_MAX], const char *folder, const char *name) {
  return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

static void discard(const char *folder, const char *name) {
  char path[PATH_MAX];
  if (join_path(path, folder, name))
    nftw(path, remove_visited, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static int newest_first(const void *a, const void *b) {
  const Entry *first = a, *second = b;
  if (first->last_use == second->last_use) return strcmp(first->name, second->name);
  return first->last_use > second->last_use ? -1 : 1;
}

static void trim_files(const char *folder, struct dirent *const *files, int count, Entry *entries) {
  size_t entry_count = 0;
  for (int i = 0; i < count; i++) {
    const char *name = files[i]->d_name;
    char path[PATH_MAX];
    struct stat status;
    if (!join_path(path, folder, name) || lstat(path, &status) != 0) continue;
    if (!is_draft(name))
      entries[entry_count++] = (Entry){name, status.st_mtime, status.st_size};
    else if (status.st_mtime < time(NULL) - CACHE_DRAFT_SECONDS)
      discard(folder, name);
  }
  qsort(entries, entry_count, sizeof *entries, newest_first);
  int64_t room = (int64_t)CACHE_FOLDER_MEGABYTES << 20;
  for (size_t i = 0; i < entry_count; i++) {
    if (room >= 0) room -= entries[i].bytes;
    if (room < 0) discard(folder, entries[i].name);
  }
}

void cache_trim(const char *folder) {
  struct dirent **files = NULL;
  int count = scandir(folder, &files, is_ours, NULL);
  Entry *entries = count > 0 ? calloc((size_t)count, sizeof *entries) : NULL;
  if (entries) trim_files(folder, files, count, entries);
  free(entries);
  for (int i = 0; i < count; i++) free(files[i]);
  free(files);
}
