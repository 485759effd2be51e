# How `balance` scales with threads and games: see docs/balance.md. It needs GNU time.
.PHONY: bench-balance
bench-balance: $(BUILD)/gameplay
	@sh bench/balance.sh $(BUILD)/gameplay
