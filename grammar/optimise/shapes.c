#include "grammar/optimise/passes.h"

enum { MOST_WAYS_OF_A_SIGN = 4, FEWEST_WAYS_TO_JOIN = 3, MOST_PARTS = 16 };

static bool find_parts(const Term *whole, Terms *parts) {
  if (whole->kind == TERM_OR) return find_parts(whole->a, parts) && find_parts(whole->b, parts);
  PUSH(*parts, whole);
  return parts->count <= MOST_PARTS;
}

static bool is_ray(const Term *term) {
  return term->kind == TERM_FLOOD && term->relation->count == 1 && term->relation->shifts->distance;
}

/* The part as rays with one direction. Its kind is TERM_CONSTANT if it has neither shape. */
static Term as_rays(const Term *part) {
  const Term *ray = part->a, *back = part->b;
  if (part->kind == TERM_STEP && is_ray(ray) && ray->relation == part->relation)
    return (Term){TERM_PAST_RAYS, .a = ray->a, .b = ray->b, .relation = ray->relation};
  if (part->kind != TERM_AND || !is_ray(ray) || !is_ray(back)) return (Term){0};
  if (back->a->kind == TERM_SINGLE) {
    back = part->a;
    ray = part->b;
  }
  if (ray->a->kind != TERM_SINGLE || ray->b != back->b ||
      ray->relation != back->relation->converse || !terms_are_apart(back->a, ray->b))
    return (Term){0};
  return (Term){TERM_CLOSED_RAYS, .a = ray->a, .b = ray->b, .c = back->a,
                .relation = ray->relation};
}

static bool has_room_for(const Relation *ways, int64_t distance) {
  int same_sign = 0;
  for (int i = 0; i < ways->count; i++) {
    if (ways->shifts[i].distance == distance) return false;
    same_sign += (ways->shifts[i].distance > 0) == (distance > 0);
  }
  return same_sign < MOST_WAYS_OF_A_SIGN;
}

const Term *join_rays(Ir *ir, const Term *whole) {
  Terms parts = {0}, others = {0};
  if (ir->set_words > 1 || !find_parts(whole, &parts)) return whole;
  Term joined = {0};
  for (int i = 0; i < parts.count; i++) {
    Term rays = as_rays(parts.items[i]);
    if (rays.kind && !joined.kind)
      joined = rays;
    else if (rays.kind && rays.kind == joined.kind && rays.a == joined.a && rays.b == joined.b &&
             rays.c == joined.c && has_room_for(joined.relation, rays.relation->shifts->distance))
      joined.relation = relation_union(&ir->relations, joined.relation, rays.relation);
    else
      PUSH(others, parts.items[i]);
  }
  if (!joined.kind || joined.relation->count < FEWEST_WAYS_TO_JOIN) return whole;
  const Term *result = term_intern(ir, joined);
  for (int i = 0; i < others.count; i++) result = BINARY(OR, result, others.items[i]);
  return result;
}

const Term *ask_for_runs_first(Ir *ir, const Term *question) {
  Terms parts = {0};
  if (!find_parts(question->a, &parts)) return question;
  const Term *runs = ir->nothing;
  bool has_more = false;
  for (int i = 0; i < parts.count; i++) {
    const Term *part = parts.items[i];
    for (; part->kind == TERM_MINUS || part->kind == TERM_AND; part = part->a) has_more = true;
    if (part->kind != TERM_RUN || part->number < 4) return question;
    runs = BINARY(OR, runs, part);
  }
  return has_more ? BINARY(BOTH, UNARY(ANY, runs), question) : question;
}
