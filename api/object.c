#include "api/object.h"

const char *gp_version(void) { return GP_VERSION; }

static Object *allocate_in(Region *region, size_t size) {
  Guard guard;
  guard_open(&guard, region);
  if (setjmp(guard.escape)) return NULL;
  Object *object = heap_allocate(1, size);
  guard_close(&guard);
  return object;
}

Object *object_create(size_t size) {
  Region *region = region_create();
  Object *object = region ? allocate_in(region, size) : NULL;
  if (object)
    object->region = region;
  else
    region_free(region);
  return object;
}

const char *object_error(const Object *object) {
  return object->is_broken ? "out of memory" : text_string(&object->error);
}

gp_status object_refuse(Object *object, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *message = heap_vformat(pattern, arguments);
  va_end(arguments);
  text_add(&object->error, message);
  heap_free(message);
  return GP_REFUSED;
}

gp_status object_check_engine(Object *object, const Engine *engine) {
  const Fault *fault = engine_fault(engine);
  if (!fault) return GP_OK;
  text_clear(&object->error);
  fault_write(fault, &object->error);
  return GP_RULES_FAILED;
}

void call_begin(Call *call, Object *object) {
  call->object = object;
  call->callers_locale = uselocale(plain_locale());
  text_clear(&object->error);
  guard_open(&call->guard, object->region);
}

gp_status call_end(Call *call, gp_status status) {
  guard_close(&call->guard);
  uselocale(call->callers_locale);
  return status;
}

gp_status call_abandon(Call *call) {
  call->object->is_broken = true;
  uselocale(call->callers_locale);
  return GP_OUT_OF_MEMORY;
}
