# The frozen programs say <gameplay.h>, and are linted against the copy beside them.
FROZEN_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(call sources,tests/promises/1.1))
$(FROZEN_PROGRAMS:=.o) $(FROZEN_PROGRAMS:=.tidy): ALL_CPPFLAGS += -Itests/promises/1.1
