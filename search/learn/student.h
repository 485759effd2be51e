/* A model while it learns: the same sums in floating point, moved by gradient descent.
 *
 * It uses only +, -, *, / and square roots, in a fixed order, so that every machine learns the same
 * weights. */
#ifndef SEARCH_LEARN_STUDENT_H
#define SEARCH_LEARN_STUDENT_H

#include "search/learn/lessons.h"
#include "search/learn/model.h"
#include "search/learn/symmetry.h"

typedef struct Student Student;

NEVER_NULL Student *student_create(const Layout *layout, const Symmetries *symmetries,
                                   uint64_t seed);
void student_free(Student *self);

/* Learns from `count` of the lessons, drawn at random. `pace` scales the steps, and is at most 1.
 */
void student_study(Student *self, const Lessons *lessons, size_t count, float pace);
/* Rounds what it knows into a model of its layout. */
void student_export(const Student *self, Model *model);

#endif
