$(eval $(call embed,starter_files,cli/starter.game))
$(eval $(call embed,tree_page_files,$(wildcard cli/tree/page/*)))
