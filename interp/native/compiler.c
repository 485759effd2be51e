#include "interp/native/compiler.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "interp/native/translate.h"
#include "support/clock.h"

#ifdef __x86_64__
#define FOR_THIS_PROCESSOR "-march=native"
/* With AVX-512 a wide set would be stored in lanes and loaded whole, which stalls. */
#define FOR_WIDE_SETS "-mno-avx512f"
#else
#define FOR_THIS_PROCESSOR "-mcpu=native"
#define FOR_WIDE_SETS NULL
#endif
/* These passes slow the compiler, and make the rules no faster. */
#define WITHOUT_IDLE_PASSES "-fno-tree-slp-vectorize", "-fno-schedule-insns2", "-fno-gcse"
#define COMPILER_FLAGS                                                                             \
  "-O2", WITHOUT_IDLE_PASSES, FOR_THIS_PROCESSOR, "-w", "-pipe", "-fPIC",                          \
      "-fno-semantic-interposition", "-c", "-x", "c", "-"

static char *find_on_path(struct stat *status) {
  char *folders = heap_format("%s", getenv("PATH") ? getenv("PATH") : ""), *rest = folders,
       *found = NULL;
  for (const char *folder; !found && (folder = strsep(&rest, ":"));) {
    found = heap_format("%s/cc", folder);
    if (folder[0] == '/' && access(found, X_OK) == 0 && stat(found, status) == 0 &&
        S_ISREG(status->st_mode))
      break;
    heap_free(found);
    found = NULL;
  }
  heap_free(folders);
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

bool compiler_find(Compiler *compiler, int set_words, Text *identity) {
  enum { LANE_WORDS = 4 };
  static const char *const flags[] = {COMPILER_FLAGS};
  struct stat status = {0};
  *compiler = (Compiler){find_on_path(&status), set_words > LANE_WORDS ? FOR_WIDE_SETS : NULL};
  if (!compiler->path) return false;
  text_format(identity, "%s %lld %lld", compiler->path, (long long)status.st_size,
              (long long)status.st_mtime);
  for (size_t i = 0; i < COUNT_OF(flags); i++) text_add(identity, flags[i]);
  if (compiler->last_flag) text_add(identity, compiler->last_flag);
  describe_processor(identity);
  return true;
}

typedef struct {
  const atomic_bool *is_unwanted;
  double deadline;
  bool has_failed;
  Text *error; /* holds the first failure alone */
} Build;

/* One run of the compiler, with its standard input and its messages in memory. */
typedef struct {
  pid_t child;
  int input, messages;
} Job;

/* In a process group of its own, so that Ctrl-C is ours to handle and one signal ends all its
 * processes. */
static int spawn(Job *job, const char *const *arguments) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, job->input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, job->messages, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, job->messages, STDERR_FILENO);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  int failure = posix_spawn(&job->child, arguments[0], &actions, &attributes,
                            (char *const *)arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

static Job start_job(Build *build, const char *const *arguments, const char *input) {
  if (build->has_failed) return (Job){0, -1, -1};
  Job job = {0, memfd_create("source", MFD_CLOEXEC), memfd_create("messages", MFD_CLOEXEC)};
  bool is_ready = job.input >= 0 && job.messages >= 0 &&
                  pwrite(job.input, input, strlen(input), 0) == (ssize_t)strlen(input);
  int failure = is_ready ? spawn(&job, arguments) : errno;
  build->has_failed = !job.child;
  if (!job.child)
    text_format(build->error, "%s cannot be started: %s", arguments[0], strerror(failure));
  return job;
}

static void wait_for(Build *build, const Job *job) {
  int status = -1;
  bool is_stopped = false;
  while (!is_stopped && waitpid(job->child, &status, WNOHANG) == 0) {
    is_stopped = build->has_failed || *build->is_unwanted || clock_seconds() > build->deadline;
    if (!is_stopped) usleep(2000);
  }
  if (is_stopped) {
    kill(-job->child, SIGTERM);
    while (waitpid(job->child, &status, 0) < 0 && errno == EINTR) continue;
  }
  if (build->has_failed || (status == 0 && !is_stopped)) return;
  build->has_failed = true;
  char said[400] = "";
  if (is_stopped)
    text_format(build->error, "the C compiler took longer than the limit of %d s",
                MAX_COMPILE_SECONDS);
  else if (pread(job->messages, said, sizeof said - 1, 0) >= 0)
    text_format(build->error, "the C compiler failed: %.*s", (int)strcspn(said, "\n"), said);
}

static void finish_job(Build *build, Job job) {
  if (job.child) wait_for(build, &job);
  if (job.input >= 0) close(job.input);
  if (job.messages >= 0) close(job.messages);
}

bool compiler_build(const Compiler *compiler, const Text *source, const char *output,
                    const atomic_bool *is_unwanted, Text *error) {
  Build build = {is_unwanted, clock_seconds() + MAX_COMPILE_SECONDS, false, error};
  const char *linking[4 + NATIVE_PARTS + 1] = {compiler->path, "-shared", "-o", output};
  char *objects[NATIVE_PARTS];
  Job jobs[NATIVE_PARTS];
  for (int i = 0; i < NATIVE_PARTS; i++) {
    linking[4 + i] = objects[i] = heap_format("%s.%d.o", output, i);
    const char *compiling[] = {compiler->path, COMPILER_FLAGS,      "-o",
                               objects[i],     compiler->last_flag, NULL};
    char *part = heap_format("#define PART %d\n%.*s", i, (int)source->length, source->bytes);
    jobs[i] = start_job(&build, compiling, part);
    heap_free(part);
  }
  for (int i = 0; i < NATIVE_PARTS; i++) finish_job(&build, jobs[i]);
  finish_job(&build, start_job(&build, linking, ""));
  for (int i = 0; i < NATIVE_PARTS; i++) {
    unlink(objects[i]);
    heap_free(objects[i]);
  }
  return !build.has_failed;
}
