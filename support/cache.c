#include "support/cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
