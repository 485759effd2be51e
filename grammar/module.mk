LIBRARY_OBJECTS += $(call objects,grammar)
