.PHONY: demo

demo: $(SERVING) ## Start both services, send them an article and print its timeline
	@$(BIN)/timeloom demo
