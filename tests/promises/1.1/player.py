"""A program written against the Python package of release 1.1."""
import gameplay

game = gameplay.load("connect-four", {"width": 8})
env = gameplay.Env(game)
env.reset(seed=1, options={"moves": "a1 b1 a2 b2 a3 b3"})
seen, reward, termination, truncation, info = env.last()
print(env.possible_agents, int(seen["action_mask"].sum()), game.split(seen["observation"])["board.owners"].shape)
env.step(gameplay.Agent(game, "alphabeta:depth=1,plain", seed=1).action(env))
print(env.rewards)

batch = gameplay.Batch(game, 3, seed=1)
seen, rewards, terminations, truncations = batch.step(batch.random_actions())
print(rewards.shape, batch.movers.tolist())
