# `make fuzz` runs each libFuzzer target for FUZZ_SECONDS, and `make fuzz-rules` runs one. What it
# learns stays in build/fuzz/TARGET/corpus. An input that fails is saved beside that folder:
# `make fuzz-rules CASE=FILE` runs it again, and once mended it belongs in tests/fuzz/cases/TARGET.
FUZZ_SECONDS ?= 60
FUZZ_GOALS := $(addprefix fuzz-,$(notdir $(wildcard tests/fuzz/cases/*)))
# clang's pointer check objects to the end of an empty vector, which is a null pointer plus zero.
# gcc's does not, and `make test-asan` has that one.
FUZZ_CFLAGS := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all -DWITHOUT_COLLECTOR \
  -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=pointer-overflow
FUZZ_SEEDS_rules := games tests/promises
FUZZ_FLAGS = -max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=120 -rss_limit_mb=4096 \
  -entropic_scale_per_exec_time=1 -close_fd_mask=3 -print_final_stats=1 -dict=tests/fuzz/words.dict

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/driver/main.o $(BUILD)/tests/fuzz/targets.o \
  $(BUILD)/libcli.a $(BUILD)/libcore.a
	$(LINK) -fsanitize=fuzzer

.PHONY: fuzz fuzzer $(FUZZ_GOALS)
fuzz: $(FUZZ_GOALS)
fuzzer:
	@$(MAKE) build/fuzz/fuzzer BUILD=build/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)'
$(FUZZ_GOALS): fuzz-%: fuzzer
	@mkdir -p build/fuzz/$*/corpus
	FUZZ_TARGET=$* FUZZ_SCRATCH=build/fuzz/$*/input XDG_CACHE_HOME="$$PWD/build/fuzz/cache" \
	  $(FIXED_ADDRESSES) build/fuzz/fuzzer $(or $(CASE),$(FUZZ_FLAGS) \
	  -artifact_prefix=build/fuzz/$*/ build/fuzz/$*/corpus tests/fuzz/cases/$* $(FUZZ_SEEDS_$*))
