# How `balance` scales with threads and games: see docs/balance.md. It needs GNU time.
.PHONY: bench-balance
bench-balance: $(BUILD)/gameplay
	@sh bench/balance.sh $(BUILD)/gameplay

# Whether its verdicts are right: see docs/balance.md. ONLY=solved|intervals|flaws|fixes runs one part.
.PHONY: bench-verdicts
bench-verdicts: $(BUILD)/gameplay
	@bash bench/verdicts.sh $(abspath $(BUILD))/gameplay $(ONLY)
