# `make bench-solve SETS=folder` checks and times the solver: see docs/solving.md.
.PHONY: bench-solve
bench-solve: $(BUILD)/gameplay
	@sh bench/solve.sh $(BUILD)/gameplay '$(SETS)' $(SOLVE_OPTIONS)
