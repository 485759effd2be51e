$(eval $(call embed,starter_files,cli/starter.game))
