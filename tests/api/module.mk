# The linker sends the library's calls of these to memory_test.c.
WRAPPED := malloc realloc aligned_alloc free mmap munmap pthread_create utf8proc_map utf8proc_NFC \
  GC_malloc GC_malloc_atomic GC_malloc_uncollectable GC_free
$(BUILD)/tests/api/memory_test: private LDFLAGS += $(foreach name,$(WRAPPED),-Wl,--wrap=$(name))
