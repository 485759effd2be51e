# It solves the rule files that tests/interp writes.
$(BUILD)/tests/solve/endings_test: $(call test_helpers,tests/interp/)
