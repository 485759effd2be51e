#include "interp/native/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/cache.h"
#include "support/clock.h"
#include "support/random.h"

#ifdef __x86_64__
#define FOR_THIS_PROCESSOR "-march=native"
/* With AVX-512 a wide set would be stored in lanes and loaded whole, which stalls. */
#define FOR_WIDE_SETS "-mno-avx512f"
#else
#define FOR_THIS_PROCESSOR "-mcpu=native"
#define FOR_WIDE_SETS NULL
#endif
/* These passes take a third of the compiler's time, and make the rules no faster. */
#define WITHOUT_IDLE_PASSES "-fno-tree-slp-vectorize", "-fno-schedule-insns2", "-fno-gcse"
#define COMPILER_FLAGS                                                                             \
  "-O2", WITHOUT_IDLE_PASSES, FOR_THIS_PROCESSOR, "-w", "-pipe", "-shared", "-fPIC",               \
      "-fno-semantic-interposition", "-x", "c", "-"

static char *find_compiler(struct stat *status) {
  char *folders = heap_format("%s", getenv("PATH") ? getenv("PATH") : ""), *rest = folders,
       *found = NULL;
  for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
    found = heap_format("%s/cc", folder);
    if (folder[0] == '/' && access(found, X_OK) == 0 && stat(found, status) == 0 &&
        S_ISREG(status->st_mode))
      break;
    free(found);
    found = NULL;
  }
  free(folders);
  return found;
}

/* Machines of different kinds may share a home folder. */
static void describe_processor(Text *out) {
  static const char *const lasting[] = {"model", "flags", "Features", "CPU "};
  FILE *file = fopen("/proc/cpuinfo", "re");
  char *line = NULL;
  for (size_t size = 0; file && getline(&line, &size, file) > 1;)
    for (size_t i = 0; i < COUNT_OF(lasting); i++)
      if (strncmp(line, lasting[i], strlen(lasting[i])) == 0) text_add(out, line);
  free(line);
  if (file) (void)fclose(file);
}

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
  enum { LANE_WORDS = 4 };
  static const char *const flags[] = {COMPILER_FLAGS};
  struct stat compiler = {0}, status;
  *plan = (LibraryPlan){.compiler = find_compiler(&compiler),
                        .last_flag = set_words > LANE_WORDS ? FOR_WIDE_SETS : NULL};
  char *folder = plan->compiler ? cache_folder("native") : NULL;
  if (!plan->compiler) {
    text_add(error, "there is no C compiler called cc on the PATH");
  } else if (!folder) {
    text_add(error,
             "there is no cache folder to keep it in: set XDG_CACHE_HOME to a folder of your own");
  } else if (stat(folder, &status) != 0 || !is_private(&status)) {
    text_format(error, "the cache folder %s is not yours alone", folder);
  } else {
    Text key = {0};
    text_format(&key, "%s %lld %lld", plan->compiler, (long long)compiler.st_size,
                (long long)compiler.st_mtime);
    for (size_t i = 0; i < COUNT_OF(flags); i++) text_add(&key, flags[i]);
    if (plan->last_flag) text_add(&key, plan->last_flag);
    describe_processor(&key);
    text_add_bytes(&key, source->bytes, source->length);
    plan->path =
        heap_format("%s/%016" PRIx64 "%016" PRIx64 ".so", folder,
                    hash_bytes(1, key.bytes, key.length), hash_bytes(2, key.bytes, key.length));
    text_free(&key);
  }
  free(folder);
  return plan->path;
}

void library_plan_free(LibraryPlan *plan) {
  free(plan->compiler);
  free(plan->path);
}

static void read_all(int file, Text *out) {
  char buffer[16384];
  for (ssize_t length; (length = pread(file, buffer, sizeof buffer, (off_t)out->length)) > 0;)
    text_add_bytes(out, buffer, (size_t)length);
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
  if (!handle)
    text_format(error, "%s cannot be loaded: %s", plan->path,
                is_there ? dlerror() : "it is missing or damaged");
  return handle;
}

/* In a process group of its own, so that Ctrl-C is ours to handle and one signal ends all its
 * parts. */
static int start_compiler(const LibraryPlan *plan, const char *output, int input, int messages,
                          pid_t *child) {
  const char *arguments[] = {plan->compiler, COMPILER_FLAGS, "-o", output, plan->last_flag, NULL};
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  int failure =
      posix_spawn(child, plan->compiler, &actions, &attributes, (char *const *)arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

static bool wait_for_compiler(pid_t child, int messages, const atomic_bool *is_unwanted,
                              Text *error) {
  double deadline = clock_seconds() + MAX_COMPILE_SECONDS;
  int status = -1;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (*is_unwanted || clock_seconds() > deadline) {
      kill(-child, SIGTERM);
      while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
      text_format(error, "the C compiler took longer than the limit of %d s", MAX_COMPILE_SECONDS);
      return false;
    }
    usleep(2000);
  }
  if (status == 0) return true;
  Text said = {0};
  read_all(messages, &said);
  text_format(error, "the C compiler failed: %.*s", (int)strcspn(text_string(&said), "\n"),
              text_string(&said));
  text_free(&said);
  return false;
}

static bool compile(const LibraryPlan *plan, const Text *source, const char *output,
                    const atomic_bool *is_unwanted, Text *error) {
  int input = memfd_create("source", MFD_CLOEXEC), messages = memfd_create("messages", MFD_CLOEXEC);
  bool is_ready = input >= 0 && messages >= 0 &&
                  pwrite(input, source->bytes, source->length, 0) == (ssize_t)source->length;
  pid_t child = 0;
  int failure = is_ready ? start_compiler(plan, output, input, messages, &child) : errno;
  if (!child) text_format(error, "%s cannot be started: %s", plan->compiler, strerror(failure));
  bool is_compiled = child && wait_for_compiler(child, messages, is_unwanted, error);
  if (input >= 0) close(input);
  if (messages >= 0) close(messages);
  return is_compiled;
}

bool library_build(const LibraryPlan *plan, const Text *source, const atomic_bool *is_unwanted,
                   Text *error) {
  char *draft = heap_format("%s.XXXXXX", plan->path);
  int file = mkostemp(draft, O_CLOEXEC);
  if (file >= 0) close(file);
  size_t said = error->length;
  bool is_built = file >= 0 && compile(plan, source, draft, is_unwanted, error) && seal(draft) &&
                  rename(draft, plan->path) == 0;
  if (!is_built && error->length == said)
    text_format(error, "%s cannot be written: %s", plan->path, strerror(errno));
  if (!is_built && file >= 0) unlink(draft);
  free(draft);
  return is_built;
}
