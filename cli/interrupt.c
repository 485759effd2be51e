#include "cli/interrupt.h"

#include <signal.h>

#include "support/clock.h"

static struct {
  atomic_bool is_set, is_final;
  atomic_llong milliseconds; /* when it was set */
} flag;

/* One request can arrive twice, as when `timeout` signals both us and our group. So only a later
 * signal means that the user has lost patience. */
static void take_signal(int number) {
  long long now = (long long)(clock_seconds() * 1000);
  if (number == SIGTERM) atomic_store(&flag.is_final, true);
  if (!atomic_load(&flag.is_set)) {
    atomic_store(&flag.milliseconds, now);
    atomic_store(&flag.is_set, true);
  } else if (now - atomic_load(&flag.milliseconds) >= 1000) {
    signal(number, SIG_DFL);
    raise(number);
  }
}

static void handle_with(void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

atomic_bool *interrupt_catch(void) {
  atomic_store(&flag.is_set, false);
  handle_with(take_signal);
  return &flag.is_set;
}

void interrupt_release(void) { handle_with(SIG_DFL); }

bool interrupt_was_asked(void) { return atomic_load(&flag.is_set); }

bool interrupt_is_final(void) { return atomic_load(&flag.is_final); }
