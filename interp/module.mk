LIBRARY_OBJECTS += $(call objects,interp)
