# `make test-games` runs the tests of the bundled games in full: every known perft count, larger
# samples of random games, and a game of each at 2,000 nodes a move with its learned evaluation.
.PHONY: test-games
test-games:
	@THOROUGH=1 TEST_TIMEOUT=3600 $(MAKE) test ONLY=tests/games/
