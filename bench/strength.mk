# The strength of the default agent: see docs/search.md. MOVE_TIME is in seconds. They need jq; the
# second needs fairy-stockfish and gnugo, and the third EARLIER=PROGRAM.
.PHONY: bench-strength bench-outside bench-earlier bench-random bench-secrets
bench-strength: gameplay
	sh bench/strength.sh default $(MOVE_TIME)

bench-outside: gameplay
	sh bench/strength.sh outside $(MOVE_TIME)

bench-earlier: gameplay
	sh bench/strength.sh earlier $(MOVE_TIME)

bench-random: gameplay
	sh bench/strength.sh random $(MOVE_TIME)

bench-secrets: gameplay
	sh bench/strength.sh secrets $(MOVE_TIME)
