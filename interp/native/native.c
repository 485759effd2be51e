#include "interp/native/native.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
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

Native *native_create(void) { return heap_allocate(1, sizeof(Native)); }
NativeRoutine *const *_Atomic const *native_routines(const Native *native) {
  return &native->routines;
}
bool game_is_native(const Game *game) { return game->program->native->routines; }

static bool load(Native *native, Text *error) {
  native->handle = library_open(&native->plan, error);
  if (native->handle) native->routines = dlsym(native->handle, NATIVE_ROUTINES_SYMBOL);
  return native->routines;
}

static bool build_and_load(Native *native, Text *error) {
  return library_build(&native->plan, &native->source, &native->is_unwanted, error) &&
         load(native, error);
}

static void *build_meanwhile(void *argument) {
  Native *native = argument;
  Text unheard = {0};
  for (int i = 0; i < MILLISECONDS_BEFORE_COMPILING && !native->is_unwanted; i++) usleep(1000);
  if (!native->is_unwanted) build_and_load(native, &unheard);
  text_free(&unheard);
  return NULL;
}

static void stop_builder(Native *native) {
  if (!native->has_builder) return;
  native->is_unwanted = true;
  pthread_join(native->builder, NULL);
  native->is_unwanted = native->has_builder = false;
}

bool game_go_native(const Game *game, NativeTiming timing, Text *error) {
  Native *native = game->program->native;
  stop_builder(native);
  if (native->routines) return true;
  if (!native->source.length) translate_to_c(game, &native->source);
  library_plan_free(&native->plan);
  if (!library_plan(&native->plan, &native->source, game->board.set_words, error)) return false;
  Text not_cached = {0};
  bool is_cached = load(native, &not_cached);
  text_free(&not_cached);
  if (is_cached || timing == NATIVE_NOW) return is_cached || build_and_load(native, error);
  native->has_builder = pthread_create(&native->builder, NULL, build_meanwhile, native) == 0;
  return true;
}

void native_free(Native *native) {
  stop_builder(native);
  if (native->handle) dlclose(native->handle);
  library_plan_free(&native->plan);
  text_free(&native->source);
  heap_free(native);
}
