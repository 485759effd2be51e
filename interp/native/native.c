#include "interp/native/native.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "interp/native/backend.h"
#include "interp/native/library.h"
#include "interp/native/translate.h"

/* A job that is over by then never pays for a compiler. */
enum { MILLISECONDS_BEFORE_COMPILING = 200 };

struct Native {
  NativeRoutine *const *_Atomic routines;
  void *handle;
  Text source;
  LibraryPlan plan;
  pthread_t builder;
  bool has_builder;
  atomic_bool is_unwanted;
};

static void stop_builder(Native *native) {
  if (!native->has_builder) return;
  native->is_unwanted = true;
  pthread_join(native->builder, NULL);
  native->is_unwanted = false;
  native->has_builder = false;
}

static void unload(void *block) {
  Native *native = block;
  stop_builder(native);
  if (native->handle) dlclose(native->handle);
}

Native *native_create(void) {
  Native *native = heap_allocate(1, sizeof *native);
  heap_set_finaliser(native, unload);
  return native;
}

void native_free(Native *native) {
  unload(native);
  library_plan_free(&native->plan);
  text_free(&native->source);
  heap_free(native);
}

NativeRoutine *const *_Atomic const *native_routines(const Native *native) {
  return &native->routines;
}
bool game_is_native(const Game *game) { return game->program->native->routines; }

static bool load(Native *native, Text *error) {
  void *handle = library_open(&native->plan, error);
  if (!handle) return false;
  NativeRoutine *const *routines = dlsym(handle, NATIVE_ROUTINES_SYMBOL);
  if (!routines) {
    dlclose(handle);
    text_format(error, "%s holds no rules", native->plan.path);
    return false;
  }
  native->handle = handle;
  native->routines = routines;
  return true;
}

static bool build_and_load(Native *native, Text *error) {
  return library_build(&native->plan, &native->source, &native->is_unwanted, error) &&
         load(native, error);
}

/* If memory runs out, the game stays on the VM. */
static void build_guarded(Native *native, Region *region) {
  Guard guard;
  guard_open(&guard, region);
  if (setjmp(guard.escape)) return;
  Text unheard = {0};
  build_and_load(native, &unheard);
  guard_close(&guard);
}

/* This is no ThreadPool, since any thread may free the game. It takes none of the program's
 * signals. */
static void *build_meanwhile(void *argument) {
  Native *native = argument;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  for (int i = 0; i < MILLISECONDS_BEFORE_COMPILING && !native->is_unwanted; i++) usleep(1000);
  Region *region = region_create();
  if (region && !native->is_unwanted) build_guarded(native, region);
  region_free(region);
  return NULL;
}

bool game_go_native(const Game *game, NativeTiming timing, Text *error) {
  Native *native = game->program->native;
  stop_builder(native);
  if (native->routines) return true;
  text_clear(&native->source);
  translate_to_c(game, &native->source);
  library_plan_free(&native->plan);
  if (!library_plan(&native->plan, &native->source, game->board.set_words, error)) return false;
  Text not_cached = {0};
  bool is_cached = load(native, &not_cached);
  text_free(&not_cached);
  if (is_cached) return true;
  if (timing == NATIVE_NOW) return build_and_load(native, error);
  native->has_builder = pthread_create(&native->builder, NULL, build_meanwhile, native) == 0;
  return true;
}
