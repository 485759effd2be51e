#include "cli/interrupt.h"

#include <signal.h>

#include "support/clock.h"
#include "support/memory.h"

static struct {
  atomic_bool is_set, is_final;
  atomic_llong milliseconds; /* when it was set */
} flag;

/* One request can arrive twice, as when `timeout` signals both us and our group. So only a later
 * signal means that the user has lost patience. SIGXCPU comes again every second by itself. */
static void take_signal(int number) {
  long long now = (long long)(clock_seconds() * 1000);
  if (number != SIGINT) atomic_store(&flag.is_final, true);
  if (!atomic_load(&flag.is_set)) {
    atomic_store(&flag.milliseconds, now);
    atomic_store(&flag.is_set, true);
  } else if (number != SIGXCPU && now - atomic_load(&flag.milliseconds) >= 1000) {
    signal(number, SIG_DFL);
    raise(number);
  }
}

static const int STOPPING_SIGNALS[] = {SIGINT, SIGTERM, SIGXCPU};

/* We never ignore these ourselves, so it is our parent's wish: a shell's for a background job. */
static bool is_ignored(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

/* libedit catches signals whether they were ignored or not, but it cannot see blocked ones. */
void interrupt_keep_ignored(void) {
  sigset_t ignored;
  sigemptyset(&ignored);
  for (size_t i = 0; i < COUNT_OF(STOPPING_SIGNALS); i++)
    if (is_ignored(STOPPING_SIGNALS[i])) sigaddset(&ignored, STOPPING_SIGNALS[i]);
  pthread_sigmask(SIG_BLOCK, &ignored, NULL);
}

static void handle_with(void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < COUNT_OF(STOPPING_SIGNALS); i++)
    if (!is_ignored(STOPPING_SIGNALS[i])) sigaction(STOPPING_SIGNALS[i], &action, NULL);
}

atomic_bool *interrupt_catch(void) {
  atomic_store(&flag.is_set, false);
  if (interrupt_is_final()) atomic_store(&flag.is_set, true);
  handle_with(take_signal);
  return &flag.is_set;
}

void interrupt_release(void) { handle_with(SIG_DFL); }

bool interrupt_was_asked(void) { return atomic_load(&flag.is_set); }

bool interrupt_is_final(void) { return atomic_load(&flag.is_final); }
