# `make test-oracle` compares the legal moves of the chess games with those of other engines.
ORACLE_GAMES ?= 200

$(BUILD)/tests/oracle/agree: $(BUILD)/tests/oracle/agree.o $(BUILD)/libcore.a
	$(LINK)

.PHONY: test-oracle
test-oracle: $(BUILD)/tests/oracle/agree
	@sh tests/oracle/run.sh $< $(ORACLE_GAMES)
