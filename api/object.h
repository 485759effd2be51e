/* What every object of the public API has, and how a call on it is guarded. */
#ifndef API_OBJECT_H
#define API_OBJECT_H

#include <locale.h>

#include "api/gameplay.h"
#include "interp/engine.h"

/* The first member of each object. The region owns all of the object, this too, so region_free()
 * is all that it takes to free one. */
typedef struct {
  Region *region;
  bool is_broken; /* memory has run out in a call on it */
  Text error;
} Object;

/* A zeroed object of this size in a new region, or NULL if there is no memory. */
Object *object_create(size_t size);
const char *object_error(const Object *object);
/* Each sets the error, and returns the status. */
gp_status object_refuse(Object *object, const char *pattern, ...) PRINTF_LIKE(2, 3);
/* GP_OK unless the engine has a fault. */
gp_status object_check_engine(Object *object, const Engine *engine);

typedef struct {
  Guard guard;
  Object *object;
  locale_t callers_locale; /* numbers are read and written in the C locale meanwhile */
} Call;

void call_begin(Call *call, Object *object);
gp_status call_end(Call *call, gp_status status);
gp_status call_abandon(Call *call);

/* The whole body of a function: returns the status that `work` gives, or GP_OUT_OF_MEMORY. */
#define RETURN_GUARDED(object, work)                                                               \
  if ((object)->is_broken) return GP_OUT_OF_MEMORY;                                                \
  Call call;                                                                                       \
  call_begin(&call, object);                                                                       \
  if (setjmp(call.guard.escape)) return call_abandon(&call);                                       \
  return call_end(&call, work)

#endif
