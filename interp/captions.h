/* A scene's variables, as layers and captions. */
#ifndef INTERP_CAPTIONS_H
#define INTERP_CAPTIONS_H

#include "interp/scene.h"

/* Those that the look does not hide, and then what a move that is under way has chosen or rolled.
 */
void scene_add_variables(Scene *scene, Position position);

#endif
