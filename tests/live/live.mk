# The pictures of the overview and of the live view.

.PHONY: screenshot

screenshot: $(BINARY) ## remake the pictures in docs from the demo; it plays for a minute first
	LC_ALL=C.UTF-8 tests/tools/screenshot --columns 92 --lines 18 -- \
	  sh -c 'echo "$$ kubectl inspect gpushare --demo"; $(BINARY) --demo; exec cat' >$(BUILD)/overview.svg
	LC_ALL=C.UTF-8 tests/tools/screenshot --columns 120 --lines 20 --seconds 66 -- \
	  $(BINARY) --demo -w >$(BUILD)/live.svg
	mv $(BUILD)/overview.svg $(BUILD)/live.svg docs
