# Every tests/**/NAME_test.c is a cmocka program. `make test ONLY=cli` runs those whose path holds
# that text. The other C files of a test's own folder, and of tests/support, are linked into it.
TEST_SOURCES := $(filter %_test.c,$(call sources,tests))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
CHOSEN_TESTS = $(foreach test,$(filter-out $(LEFT_OUT),$(TEST_SOURCES:.c=)), \
  $(if $(findstring $(or $(ONLY),tests),$(test)),$(BUILD)/$(test)))
test_helpers = $(patsubst %.c,$(BUILD)/%.o, \
  $(filter-out %_test.c,$(wildcard $(1)*.c tests/support/*.c)))

$(BUILD)/tests/support/files.o $(BUILD)/tests/support/files.tidy: \
  ALL_CPPFLAGS += -DGAMEPLAY_PATH='"$(BUILD)/gameplay"'

$(foreach test,$(TEST_SOURCES),$(eval $(BUILD)/$(test:.c=): $(call test_helpers,$(dir $(test)))))
$(TEST_PROGRAMS): %: %.o $(BUILD)/libcli.a $(BUILD)/libcore.a | $(BUILD)/gameplay
	$(LINK) -lcmocka

.PHONY: test
test: $(CHOSEN_TESTS) $(BUILD)/gameplay
	@sh tests/run.sh $(CHOSEN_TESTS)
