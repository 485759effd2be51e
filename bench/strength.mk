# The strength of the default agent: see docs/search.md. MOVE_TIME is in seconds. They need jq, and
# the second needs fairy-stockfish.
.PHONY: bench-strength bench-outside
bench-strength: gameplay
	sh bench/strength.sh default $(MOVE_TIME)

bench-outside: gameplay
	sh bench/strength.sh outside $(MOVE_TIME)
