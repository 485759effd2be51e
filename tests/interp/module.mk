# The tests of this folder at length. Another FIRST_SEED gives other files.
.PHONY: test-generated test-native
test-generated: $(BUILD)/tests/interp/generated_test $(BUILD)/tests/interp/bundled_test \
  $(BUILD)/tests/interp/secrets_test $(BUILD)/tests/solve/endings_test \
  $(BUILD)/tests/solve/mixed_generated_test
	FILES=$(or $(FILES),10000) $(BUILD)/tests/interp/generated_test
	RANDOM_GAMES=12 $(BUILD)/tests/interp/bundled_test
	RANDOM_GAMES=12 FILES=$(or $(FILES),3000) $(BUILD)/tests/interp/secrets_test
	FILES=$(or $(FILES),10000) $(BUILD)/tests/solve/endings_test
	FILES=$(or $(FILES),3000) $(BUILD)/tests/solve/mixed_generated_test
test-native: $(BUILD)/tests/interp/native_test
	$(if $(HASTY),PATH="$$PWD/tests/interp/hasty:$$PATH") NATIVE_GAMES=1000 \
	  NATIVE_FILES=$(or $(FILES),200) $<
