LIBRARY_OBJECTS += $(call objects,check)
