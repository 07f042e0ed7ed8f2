.PHONY: demo screenshot

demo: $(SERVING) ## Start both services, send them a small matter and print its chronology
	@$(BIN)/timeloom demo

screenshot: $(EVERYTHING) ## Take the README's picture of the web page again
	$(BIN)/python benchmarks/screenshot.py docs/images/web-page.png
