$(eval $(call embed,page_files,$(wildcard balance/page/*.html balance/page/*.css balance/page/*.js)))

# Plays a small study through the scripts in balance/cluster, and compares it with a local run.
.PHONY: test-cluster
test-cluster: $(BUILD)/gameplay
	sh tests/balance/cluster.sh $(abspath $(BUILD))/gameplay
