# The built-in rules for flex and bison would write into the source folders.
%.c: %.l
%.c: %.y

GRAMMAR_GENERATED := $(BUILD)/grammar/syntax/parser.o $(BUILD)/grammar/syntax/scanner.o
LIBRARY_OBJECTS += $(call objects,grammar) $(GRAMMAR_GENERATED)
GENERATED_HEADERS += $(BUILD)/grammar/syntax/parser.h

$(BUILD)/%/parser.c $(BUILD)/%/parser.h: %/parser.y
	@mkdir -p $(@D)
	bison -Wall -Werror --defines=$(@D)/parser.h -o $(@D)/parser.c $<

$(BUILD)/%/scanner.c: %/scanner.l
	@mkdir -p $(@D)
	flex -o $@ $<

$(call objects,grammar/syntax) $(GRAMMAR_GENERATED): $(BUILD)/grammar/syntax/parser.h
# The skeletons of flex and bison are not written for these warnings.
$(GRAMMAR_GENERATED): GENERATED_CFLAGS = -Wno-conversion -Wno-sign-conversion -Wno-sign-compare \
  -Wno-unused-parameter -Wno-unused-function -Wno-unused-but-set-variable \
  -Wno-missing-prototypes -Wno-missing-field-initializers
