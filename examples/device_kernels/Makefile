# Each of these is meant to find something, so all but `coverage` end with an error.
OPCONFORM ?= opconform
TARGET ?= cortex-m55
OUT ?= opconform-report
REPORTS = --json $(OUT)/results.json --html $(OUT)/report.html

.PHONY: coverage fuzz slowdown crash

coverage:
	$(OPCONFORM) run -b device -k mul_lengths/ --target $(TARGET) --coverage $(REPORTS)

fuzz:
	$(OPCONFORM) fuzz --config faults/rare_path.yaml -k depthwise_conv --time 20 --shrink-time 5 --target $(TARGET) -o $(OUT)/fuzz $(REPORTS)

slowdown:
	$(OPCONFORM) run -b device -k mul_lengths/ --target $(TARGET) --count $(REPORTS) && mv $(OUT)/results.json $(OUT)/before.json
	$(OPCONFORM) run --config faults/no_helium.yaml -k mul_lengths/ --target $(TARGET) --count $(REPORTS)
	$(OPCONFORM) diff $(OUT)/before.json $(OUT)/results.json --max-slowdown 5%

crash:
	$(OPCONFORM) run --config faults/no_bias.yaml -k depthwise_conv_channels/ --shrink-time 5 --target $(TARGET) $(REPORTS)
