# They solve the rule files that tests/interp writes.
$(BUILD)/tests/solve/endings_test $(BUILD)/tests/solve/mixed_generated_test: \
  $(call test_helpers,tests/interp/)
