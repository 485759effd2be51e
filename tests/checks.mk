# The checks beyond `make test`. Each build with other flags has a folder of its own.
C_FILES = $(sort $(shell find $(CODE_FOLDERS) web/wasm -name '*.[ch]'))
CODE_FOLDERS = $(wildcard support grammar interp records search check balance api cli examples \
  packaging bench tests)
SCRIPTS = .ci/run tests/interp/hasty/cc $(sort $(shell find $(CODE_FOLDERS) -name '*.sh'))
SANITIZED := -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all -DWITHOUT_COLLECTOR \
  -DDEFAULT_EFFORT=0.2
ASAN_CFLAGS := $(SANITIZED) -fsanitize=address,undefined
# Older sanitizers cannot start under the address randomisation of newer kernels.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

.PHONY: format lint lint-format lint-scripts lint-python lint-tidy lint-warnings objects
format:
	clang-format -i $(C_FILES)

lint: lint-format lint-scripts lint-python lint-pages lint-tidy lint-warnings
lint-format:
	@clang-format --dry-run --Werror $(C_FILES)
lint-scripts:
	@shellcheck $(SCRIPTS)
lint-python:
	@flake8 --max-line-length 120 $(CODE_FOLDERS) python
	@mypy --strict --cache-dir build/mypy python/gameplay examples/train.py bench/batch.py

# The analyser's own shallow setting for the paths of one function. The default is three times that.
ANALYSIS_DEPTH ?= -Xclang -analyzer-config -Xclang max-nodes=75000
# `make lint-tidy ONLY=cli/` reads the files whose path holds that text.
lint-tidy: $(foreach file,$(call sources,$(CODE_FOLDERS)), \
  $(if $(findstring $(or $(ONLY),/),$(file)),$(BUILD)/$(file:.c=.tidy)))
$(BUILD)/%.tidy: %.c | $(BUILD)/libcore.a
	@clang-tidy --quiet $< -- $(ALL_CPPFLAGS) -std=gnu11 $(WARNINGS) $(ANALYSIS_DEPTH) 2>/dev/null

STRICT_BUILD ?= build/strict
lint-warnings:
	@$(MAKE) objects BUILD=$(STRICT_BUILD) CFLAGS='-O2 -Werror'
objects: $(BUILD)/libcore.a $(call objects,$(CODE_FOLDERS))
$(BUILD)/bench/yardstick.o: ALL_CFLAGS += -mbmi2 -mavx2

.PHONY: test-asan test-tsan test-install
# tests/games checks rule files, not C, and tests/interp plays every one of them here. The others
# that are left out judge statistics or clocks at length, on code that the rest run too.
ASAN_LEFT_OUT ?= tests/games/% tests/search/minimax_test tests/search/setup_test \
  tests/balance/panel_test tests/balance/panel_threads_test tests/balance/report_test \
  tests/cli/inspect_test tests/releases/%
test-asan:
	@$(FIXED_ADDRESSES) $(MAKE) test BUILD=build/asan CFLAGS='$(ASAN_CFLAGS)' LEFT_OUT='$(ASAN_LEFT_OUT)'
# This one is built by clang, which shows that clang has no warning either.
test-tsan:
	@$(FIXED_ADDRESSES) $(MAKE) test BUILD=build/tsan CC=clang ONLY=$(or $(ONLY),thread) \
	  CFLAGS='$(SANITIZED) -fsanitize=thread -Werror'
test-install: dist deb
	@MAKEFLAGS= sh tests/install.sh build/gameplay-$(VERSION).tar.gz build/gameplay_$(VERSION)_*.deb
