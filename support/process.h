/* Other programs, which never outlive this one, however it ends.
 *
 * They run in a process group of their own, so Ctrl-C does not reach them, and start with every
 * signal at its default. A shell leads the group and waits on a socket. When that is closed, by us
 * or by our death, it ends the group. So no signal handler is needed, and none is changed.
 *
 * Nothing here allocates. Functions that return an int give 0, or an errno value. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include <sys/types.h>

enum { MAX_GROUP_MEMBERS = 4 };

/* All zeroes is a closed one. */
typedef struct {
  pid_t leader;
  int lifeline;
  int member_count;
  pid_t members[MAX_GROUP_MEMBERS]; /* in the order in which they were started */
} ProcessGroup;

/* The descriptors that become a program's standard ones. */
typedef struct {
  int input, output, errors;
} Streams;

enum { NULL_STREAM = -1, INHERITED_STREAM = -2 };

typedef enum {
  PROCESS_RUNNING,
  PROCESS_EXITED,
  PROCESS_KILLED,
  PROCESS_VANISHED, /* it has ended, but we ignore SIGCHLD or reap children elsewhere */
} ProcessState;

typedef struct {
  ProcessState state;
  int number; /* the exit status, or the signal */
} ProcessFate;

/* `scratch_folder`, unless it is NULL, is removed with all that it holds when the group ends. */
int process_group_open(ProcessGroup *group, const char *scratch_folder);
/* `words` is a program, which is looked for on the PATH, its arguments, and NULL. */
int process_group_spawn(ProcessGroup *group, const char *const *words, Streams streams);
/* Does not wait. */
ProcessFate process_group_fate(const ProcessGroup *group, int member);
/* Kills the members and all that they started, and returns once the scratch folder is gone. */
void process_group_close(ProcessGroup *group);

#endif
