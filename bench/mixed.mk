# `make bench-mixed` checks and times the solver for chance and secrets: see docs/solving.md. It
# needs jq and GNU time, and the yardstick needs BMI2.
.PHONY: bench-mixed
bench-mixed: $(BUILD)/gameplay $(BUILD)/yardstick
	@sh bench/mixed.sh $^
