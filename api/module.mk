# The public library, static and shared. Each holds what the API's objects need of the rest, and
# shows only the names that begin with gp_.
API_OBJECTS := $(call objects,api)
LIBRARY_OBJECTS += $(API_OBJECTS)
LIBRARY_PACKAGES := bdw-gc jansson libutf8proc
SONAME := libgameplay.so.1
PUBLIC_LIBRARIES := $(BUILD)/libgameplay.a $(BUILD)/$(SONAME)
OBJCOPY ?= objcopy

$(BUILD)/libgameplay.o: $(API_OBJECTS) $(BUILD)/libcore.a
	$(CC) -r -nostdlib $^ -o $@
	$(OBJCOPY) --wildcard --keep-global-symbol='gp_*' $@

$(BUILD)/libgameplay.a: $(BUILD)/libgameplay.o
	rm -f $@
	$(AR) rcs $@ $<

# It is never unloaded, since the collector keeps signal handlers.
$(BUILD)/$(SONAME): $(BUILD)/libgameplay.o api/exports.map
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),-z,defs,-z,nodelete \
	  -Wl,--version-script=api/exports.map $< \
	  $(shell pkg-config --libs $(LIBRARY_PACKAGES)) -lm $(LDLIBS) -o $@

EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(call sources,examples))
$(EXAMPLES:=.o) $(EXAMPLES:=.tidy): ALL_CPPFLAGS += -Iapi
$(EXAMPLES): %: %.o $(BUILD)/libgameplay.a
	$(LINK)

.PHONY: examples
examples: $(EXAMPLES)
