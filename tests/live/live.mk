# The picture of the live view.

.PHONY: screenshot

screenshot: $(BINARY) ## remake docs/live.svg from the demo; it plays for a minute first
	LC_ALL=C.UTF-8 tests/tools/screenshot --columns 120 --lines 20 --seconds 66 -- \
	  $(BINARY) --demo -w >$(BUILD)/live.svg
	mv $(BUILD)/live.svg docs/live.svg
