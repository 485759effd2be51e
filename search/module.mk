# Learning gives the same weights on every machine only if no compiler fuses a product with a sum.
$(BUILD)/search/%.o: ALL_CFLAGS += -ffp-contract=off -fno-math-errno -fno-trapping-math

.PHONY: signature
signature: $(BUILD)/tests/search/signature_test
	$< --print >$(BUILD)/signature.txt
	cp $(BUILD)/signature.txt tests/search/signature.txt
