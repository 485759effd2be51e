# `make test-games` runs the tests of the bundled games in full: every known perft count, larger
# samples of random games, and a game of each at 2,000 nodes a move with its learned evaluation.
.PHONY: test-games
test-games:
	@THOROUGH=1 TEST_TIMEOUT=3600 $(MAKE) test ONLY=tests/games/

# Works out tests/games/models.epd again, and fails if it differs. It needs python3 and gnubg.
.PHONY: test-models
test-models:
	@python3 -B tests/games/models/count.py | diff tests/games/models.epd -

# Compares the games with secrets with models of them, at many settings. It needs python3.
.PHONY: test-hidden
test-hidden: $(BUILD)/gameplay
	@python3 -B tests/games/models/hidden.py $<
