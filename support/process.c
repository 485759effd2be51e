#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The members must be stopped before their folder goes, and SIGKILL ends the shell too. It holds
 * our standard error to the last, so whoever reads that to its end finds everything cleared away.
 */
static const char LEADER_SCRIPT[] = "trap '' HUP INT TERM TTIN TTOU\n"
                                    "read -r nothing\n"
                                    "kill -s TERM 0\n"
                                    "[ -z \"$1\" ] || command -p rm -rf -- \"$1\" 2>/dev/null\n"
                                    "kill -s KILL 0\n";

static int redirect(posix_spawn_file_actions_t *actions, int from, int to) {
  if (from == INHERITED_STREAM) return 0;
  if (from == NULL_STREAM)
    return posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
  return posix_spawn_file_actions_adddup2(actions, from, to);
}

/* With no `leader`, it leads a new group. */
static int spawn(pid_t *id, pid_t leader, const char *const *words, Streams streams) {
  sigset_t none, all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setpgroup(&attributes, leader);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int failure = redirect(&actions, streams.input, STDIN_FILENO);
  if (!failure) failure = redirect(&actions, streams.output, STDOUT_FILENO);
  if (!failure) failure = redirect(&actions, streams.errors, STDERR_FILENO);
  if (!failure)
    failure = posix_spawnp(id, words[0], &actions, &attributes, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return failure;
}

int process_group_open(ProcessGroup *group, const char *scratch_folder) {
  *group = (ProcessGroup){0};
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) return errno;
  const char *words[] = {"/bin/sh", "-c", LEADER_SCRIPT, "gameplay", scratch_folder, NULL};
  pid_t leader = 0;
  int failure = spawn(&leader, 0, words, (Streams){ends[0], NULL_STREAM, INHERITED_STREAM});
  close(ends[0]);
  if (failure)
    close(ends[1]);
  else
    *group = (ProcessGroup){.leader = leader, .lifeline = ends[1]};
  return failure;
}

int process_group_spawn(ProcessGroup *group, const char *const *words, Streams streams) {
  if (group->member_count == MAX_GROUP_MEMBERS) return EAGAIN;
  int failure = spawn(&group->members[group->member_count], group->leader, words, streams);
  if (!failure) group->member_count++;
  return failure;
}

/* Leaves the process unreaped, so that its number cannot pass to another. */
static ProcessFate fate_of(pid_t id) {
  siginfo_t news = {0};
  if (waitid(P_PID, (id_t)id, &news, WEXITED | WNOHANG | WNOWAIT))
    return (ProcessFate){PROCESS_VANISHED, 0};
  if (!news.si_pid) return (ProcessFate){PROCESS_RUNNING, 0};
  return (ProcessFate){news.si_code == CLD_EXITED ? PROCESS_EXITED : PROCESS_KILLED,
                       news.si_status};
}

ProcessFate process_group_fate(const ProcessGroup *group, int member) {
  return fate_of(group->members[member]);
}

static void kill_member(pid_t id) {
  if (fate_of(id).state == PROCESS_VANISHED) return;
  kill(-id, SIGKILL); /* It may have made a group of its own, as `timeout` does. */
  kill(id, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(id, NULL, 0));
}

void process_group_close(ProcessGroup *group) {
  if (!group->leader) return;
  for (int i = 0; i < group->member_count; i++) kill_member(group->members[i]);
  /* Unlike close(), this works even if a fork of ours holds a copy. */
  shutdown(group->lifeline, SHUT_RDWR);
  close(group->lifeline);
  ProcessState state = fate_of(group->leader).state;
  if (state == PROCESS_RUNNING) kill(group->leader, SIGCONT);
  if (state != PROCESS_VANISHED) TEMP_FAILURE_RETRY(waitpid(group->leader, NULL, 0));
  *group = (ProcessGroup){0};
}
