#include "tests/interp/check_secrets.h"

#include "interp/engine_state.h"
#include "interp/text/move_text.h"
#include "search/secrets/sampler.h"
#include "tests/support/support.h"

enum { STIRS = 3, AGENT_SEED = 5 };

typedef struct {
  const Game *game;
  const Evaluation *evaluation;
  Engine *truth, *other;
  Sampler *samplers[MAX_PLAYERS];
  Witness *witnesses[MAX_PLAYERS];
  MoveList list;
  Random random;
  SecretsTally *tally;
} Subject;

/* ---- Copies ---- */

static void exchange_cards(const Game *game, uint64_t *position, int card) {
  const Program *program = game->program;
  for (int i = 0; i < program->card_set_count; i++) {
    uint64_t *set = position + program->card_sets[i];
    if (set_holds(set, card) != set_holds(set, card + 1))
      set[card / 64] ^= (uint64_t)3 << card % 64;
  }
}

/* What everyone sees now, and after each candidate. */
static const char *prospects(Subject *subject, Engine *engine) {
  const char *now = sights_text(engine);
  engine_generate(engine, &subject->list);
  uint64_t sum = 0;
  for (int i = 0; i < subject->list.count; i++) {
    Move move = subject->list.moves[i];
    if (!engine_play(engine, &subject->list, move)) continue;
    sum += hash_mix(move_key(subject->game, &subject->list, move), engine_key(engine));
    engine_undo(engine);
  }
  return collected_format("%s, %s, moves %08x", state_text(engine), now, (unsigned)sum);
}

static Complaint copies_may_change_places(Subject *subject) {
  const Game *game = subject->game;
  Engine *truth = subject->truth;
  if (!engine_phase(truth)->sorts_copies || engine_is_mid_round(truth)) return NULL;
  size_t size = (size_t)game->position_words * sizeof(uint64_t);
  uint64_t *words = memcpy(collected_plain(1, size), engine_position(truth).words, size);
  for (int card = 0; card < game->deck.slot_count; card++)
    if (set_holds(game->deck.followed, card) && random_below(&subject->random, 2))
      exchange_cards(game, words, card);
  if (memcmp(words, engine_position(truth).words, size) == 0) return NULL;
  subject->tally->exchanges++;
  engine_set_position(subject->other, engine_position(truth));
  const char *expected = prospects(subject, subject->other);
  engine_set_position(subject->other, (Position){.words = words});
  return differs("with copies exchanged", expected, prospects(subject, subject->other));
}

/* ---- Worlds ---- */

static Complaint replay_legally(Subject *subject, const Engine *world) {
  Engine *engine = subject->other;
  engine_reset(engine);
  for (int height = 0; height < engine_height(world); height++) {
    Move move = engine_step(world, height).move;
    engine_legal_moves(engine, &subject->list);
    bool is_legal = false;
    for (int i = 0; i < subject->list.count; i++) is_legal |= subject->list.moves[i] == move;
    if (!is_legal || !engine_play(engine, &subject->list, move))
      return collected_format("step %d of a world is not legal", height);
  }
  return differs("a world, played again", position_text(world), position_text(engine));
}

/* Field by field, and not by its key: an agent may read any of them. */
static const char *knowledge_text(const Knowledge *knowledge) {
  uint64_t hash = knowledge->position_key;
  for (const Event *event = knowledge->events; event < knowledge->events + knowledge->event_count;
       event++) {
    hash = hash_mix(hash_mix(hash + event->kind, event->hash), event->move);
    for (int player = 0; player < MAX_PLAYERS; player++)
      hash = hash_mix(hash, event->shown[player]);
    for (int word = 0; word < MAX_SET_WORDS; word++) hash = hash_mix(hash, event->faces[word]);
  }
  for (int i = 0; i < knowledge->option_count; i++) hash = hash_mix(hash, knowledge->options[i]);
  return collected_format("key %08x, %d events, %d options, contents %08x",
                          (unsigned)knowledge->key, knowledge->event_count, knowledge->option_count,
                          (unsigned)hash);
}

/* By a new agent. */
static const char *choice_text(Subject *subject, const char *name, Engine *engine) {
  Text text = {0};
  AgentSpec spec;
  assert_true(agent_spec_parse(name, &spec, &text));
  Agent *agent =
      agent_create(subject->game, &spec,
                   &(AgentSetup){.evaluation = subject->evaluation, .memory_mb = 1}, &text);
  agent_new_game(agent, AGENT_SEED);
  Choice choice;
  if (agent_choose(agent, engine, &(Request){0}, &choice, &text)) {
    engine_legal_moves(engine, &subject->list);
    move_write_plainly(subject->game, &subject->list, choice.move, &text);
    text_format(&text, ", worth %lld after %lld nodes", (long long)choice.value,
                (long long)choice.nodes);
  }
  agent_free(agent);
  agent_spec_free(&spec);
  return collected_text(&text);
}

static Complaint agents_choose_alike(Subject *subject) {
  static const char *const agents[] = {"alphabeta:nodes=6", "mcts:nodes=6", "random"};
  const char *name = agents[subject->tally->choices++ % (int)COUNT_OF(agents)];
  const char *expected = choice_text(subject, name, subject->truth);
  return differs(name, expected, choice_text(subject, name, subject->other));
}

static Complaint world_looks_alike(Subject *subject, const Knowledge *knowledge) {
  int player = knowledge->player;
  Complaint complaint = replay_legally(subject, sampler_world(subject->samplers[player]));
  if (complaint) return complaint;
  Text error = {0};
  Witness *witness = witness_create(subject->game, player);
  const Knowledge *found = witness_follow(witness, subject->other, &error);
  const char *text = found ? knowledge_text(found) : collected_text(&error);
  witness_free(witness);
  complaint = differs("the knowledge in a world", knowledge_text(knowledge), text);
  if (complaint) return complaint;
  return differs("the view in a world", view_text(subject->truth, player),
                 view_text(subject->other, player));
}

static Complaint worlds_fit(Subject *subject, bool asks_agents) {
  int player = engine_mover(subject->truth);
  Sampler *sampler = subject->samplers[player];
  Text error = {0};
  const Knowledge *knowledge = witness_follow(subject->witnesses[player], subject->truth, &error);
  WorldSearch found = knowledge
                          ? sampler_fit(sampler, knowledge, &subject->random, (Cutoff){0}, &error)
                          : WORLD_FAILED;
  text_free(&error);
  subject->tally->searches[found]++;
  if (found != WORLD_FITS) return NULL;
  for (int i = 0; i < STIRS; i++) sampler_stir(sampler);
  Complaint complaint = world_looks_alike(subject, knowledge);
  if (complaint || engine_key(subject->other) == engine_key(subject->truth)) return complaint;
  subject->tally->other_worlds++;
  return asks_agents ? agents_choose_alike(subject) : NULL;
}

static Complaint check_game(Subject *subject, Effort effort) {
  Engine *truth = subject->truth;
  engine_reset(truth);
  int asked = 0;
  for (int plies = 0; plies < effort.plies && engine_has_move(truth);) {
    Complaint complaint = copies_may_change_places(subject);
    if (!complaint && !engine_is_chance(truth)) {
      bool asks_agents = asked < effort.moves_tried && !random_below(&subject->random, 3);
      int64_t before = subject->tally->choices;
      complaint = worlds_fit(subject, asks_agents);
      asked += subject->tally->choices > before;
      plies++;
    }
    if (complaint) return collected_format("secrets: %s\nin %s", complaint, position_text(truth));
    engine_play_random(truth, &subject->list, &subject->random);
  }
  return NULL;
}

Complaint check_secrets(const Game *game, const Evaluation *evaluation, Effort effort,
                        SecretsTally *tally) {
  Subject subject = {
      game,          evaluation, engine_create(game), engine_create(game), .random = {effort.seed},
      .tally = tally};
  for (int player = 0; player < game->player_count; player++) {
    subject.samplers[player] = sampler_create(game);
    subject.witnesses[player] = witness_create(game, player);
  }
  Complaint complaint = NULL;
  for (int i = 0; i < effort.games && !complaint; i++) complaint = check_game(&subject, effort);
  for (int player = 0; player < game->player_count; player++) {
    sampler_free(subject.samplers[player]);
    witness_free(subject.witnesses[player]);
  }
  move_list_free(&subject.list);
  engine_free(subject.truth);
  engine_free(subject.other);
  return complaint;
}
