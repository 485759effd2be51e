#include "support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Nothing here allocates while it holds a descriptor or a draft. A function that gives an int gives
 * 0, or the error's number. */

enum { MOST_LINKS = 40, INSPECTED_BYTES = 16384, NO_DESCRIPTOR = -1 };

/* ---- Where a path leads ---- */

typedef struct {
  char folder[PATH_MAX], path[PATH_MAX]; /* the last part of `path` is no link */
  int descriptor;                        /* if the path names one of this process */
  bool exists;
  struct stat status;
} Target;

static int join(char path[PATH_MAX], const char *folder, const char *name) {
  return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ? 0 : ENAMETOOLONG;
}

static bool is_same_inode(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool paths_share_inode(const char *path, const char *other) {
  struct stat a, b;
  return !stat(path, &a) && !stat(other, &b) && is_same_inode(&a, &b);
}

/* realpath() will not do: the last link may lead to a file that is yet to be made. */
static int follow_links(Target *target) {
  for (int links = 0; links < MOST_LINKS; links++) {
    const char *name = basename(target->path);
    snprintf(target->folder, PATH_MAX, "%.*s.", (int)(name - target->path), target->path);
    char link[PATH_MAX] = "";
    if (readlink(target->path, link, sizeof link - 1) < 0) return 0;
    if (paths_share_inode(target->folder, "/proc/self/fd")) {
      target->descriptor = (int)strtol(name, NULL, 10);
      return 0;
    }
    int failure = join(target->path, *link == '/' ? "" : target->folder, link);
    if (failure) return failure;
  }
  return ELOOP;
}

static int locate(const char *path, Target *target) {
  *target = (Target){.descriptor = NO_DESCRIPTOR};
  target->exists = !stat(path, &target->status);
  if (!target->exists && (errno != ENOENT || !*path)) return errno;
  snprintf(target->path, PATH_MAX, "%s", path);
  return follow_links(target);
}

bool is_same_file(const char *path, const char *other) {
  Target a, b;
  if (locate(path, &a) || locate(other, &b) || a.exists != b.exists) return false;
  if (a.exists) return S_ISREG(a.status.st_mode) && is_same_inode(&a.status, &b.status);
  return paths_share_inode(a.folder, b.folder) && !strcmp(basename(a.path), basename(b.path));
}

static bool is_stream(const Target *target) {
  return target->descriptor != NO_DESCRIPTOR ||
         (target->exists && !S_ISREG(target->status.st_mode));
}

/* ---- Writing ---- */

int write_whole(int descriptor, const Text *contents) {
  for (size_t done = 0; done < contents->length;) {
    ssize_t written = write(descriptor, contents->bytes + done, contents->length - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno != EINTR)
      return errno;
  }
  return 0;
}

/* The earlier failure counts first. */
static int close_after(int descriptor, int failure) {
  if (close(descriptor) && !failure) return errno;
  return failure;
}

/* Asked beforehand, since passing the limit raises a signal that a library cannot ignore. */
static bool passes_size_limit(const Text *contents) {
  struct rlimit limit;
  return !getrlimit(RLIMIT_FSIZE, &limit) && contents->length > limit.rlim_cur;
}

/* Only root may give a file away, and some file systems have no modes. Neither stops the write. */
static void copy_permissions(int descriptor, const struct stat *old) {
  (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
  (void)!fchown(descriptor, old->st_uid, (gid_t)-1);
  fchmod(descriptor, old->st_mode & ACCESSPERMS);
}

/* `old` may be NULL. A failure leaves no file. */
static int create_file(const char *path, const struct stat *old, const Text *contents) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
  if (descriptor < 0) return errno;
  if (old) copy_permissions(descriptor, old);
  int failure = passes_size_limit(contents) ? EFBIG : write_whole(descriptor, contents);
  if (!failure && fsync(descriptor)) failure = errno;
  failure = close_after(descriptor, failure);
  if (failure) unlink(path);
  return failure;
}

/* Its name is random because machines may share the folder. */
static int create_draft(const Target *target, const Text *contents, char draft[PATH_MAX]) {
  uint64_t number = 0;
  if (getrandom(&number, sizeof number, 0) < 0) return errno;
  char name[NAME_MAX];
  snprintf(name, sizeof name, "gameplay-%016" PRIx64 ".part", number);
  int failure = join(draft, target->folder, name);
  return failure ? failure : create_file(draft, target->exists ? &target->status : NULL, contents);
}

static int replace_by_draft(const Target *target, const Text *contents) {
  char draft[PATH_MAX];
  int failure = create_draft(target, contents, draft);
  if (failure || !rename(draft, target->path)) return failure;
  failure = errno;
  unlink(draft);
  return failure;
}

/* For a file that may be written but not replaced: its folder is not ours, or it is mounted by
 * itself into a container. The room is reserved before any byte changes. */
static int overwrite(const Target *target, const Text *contents) {
  if (passes_size_limit(contents)) return EFBIG;
  int descriptor = open(target->path, O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return errno;
  off_t length = (off_t)contents->length;
  int failure = posix_fallocate(descriptor, 0, length);
  if (!failure) failure = write_whole(descriptor, contents);
  if (ftruncate(descriptor, failure ? target->status.st_size : length) && !failure) failure = errno;
  return close_after(descriptor, failure);
}

static int write_target(const Target *target, const Text *contents) {
  if (target->descriptor != NO_DESCRIPTOR) return write_whole(target->descriptor, contents);
  if (is_stream(target)) {
    int descriptor = open(target->path, O_WRONLY | O_CLOEXEC);
    return descriptor < 0 ? errno : close_after(descriptor, write_whole(descriptor, contents));
  }
  int failure = replace_by_draft(target, contents);
  bool is_pinned = failure == EACCES || failure == EPERM || failure == EROFS || failure == EBUSY;
  return target->exists && is_pinned ? overwrite(target, contents) : failure;
}

/* ---- Checking ---- */

static int try_access(const Target *target) {
  if (target->descriptor != NO_DESCRIPTOR)
    return (fcntl(target->descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY ? EBADF : 0;
  if (target->exists && S_ISDIR(target->status.st_mode)) return EISDIR;
  if (target->exists)
    return access(target->path, is_stream(target) ? W_OK : R_OK | W_OK) ? errno : 0;
  char draft[PATH_MAX];
  int failure = create_draft(target, &(Text){0}, draft);
  if (!failure) unlink(draft);
  return failure;
}

static bool is_of_kind(const char *path, const OutputKind *kind) {
  FILE *file = fopen(path, "re");
  if (!file) return false;
  char start[INSPECTED_BYTES];
  size_t length = fread(start, 1, sizeof start - 1, file);
  fclose(file);
  start[length] = '\0';
  return !strncmp(start, kind->opening, strlen(kind->opening)) &&
         (!kind->mark || strstr(start, kind->mark));
}

static bool succeeded(const char *path, int failure, Text *error) {
  if (failure) text_format(error, "cannot write %s: %s", path, strerror(failure));
  return !failure;
}

static bool find_target(const char *path, const OutputKind *kind, Target *target, Text *error) {
  int failure = locate(path, target);
  if (!failure) failure = try_access(target);
  if (!succeeded(path, failure, error)) return false;
  bool holds_work = target->exists && !is_stream(target) && target->status.st_size > 0;
  if (!holds_work || !kind || is_of_kind(target->path, kind)) return true;
  text_format(error, "%s is not %s, and is left as it is; choose another name, or remove it", path,
              kind->name);
  return false;
}

bool output_check(const char *path, const OutputKind *kind, Text *error) {
  Target target;
  return find_target(path, kind, &target, error);
}

bool output_write(const char *path, const OutputKind *kind, const Text *contents, Text *error) {
  Target target;
  return find_target(path, kind, &target, error) &&
         succeeded(path, write_target(&target, contents), error);
}

bool output_create(const char *path, const Text *contents, Text *error) {
  int failure = create_file(path, NULL, contents);
  if (failure != EEXIST) return succeeded(path, failure, error);
  text_format(error, "%s is already there; choose another name", path);
  return false;
}
