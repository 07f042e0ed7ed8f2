.PHONY: run openapi clients load

SERVICES := timex timeline

run: $(SERVING) ## Serve timex on 127.0.0.1:8001 and timeline on 127.0.0.1:8002
	$(BIN)/timeloom serve

openapi: $(SERVING) ## Rewrite the OpenAPI documents in docs/openapi from the code
	for service in $(SERVICES); do \
	  document=$$($(BIN)/python -c "import json, timeloom_$$service.api.app as api; \
	    print(json.dumps(api.create_app().openapi(), indent=2))") || exit; \
	  printf '%s\n' "$$document" > docs/openapi/$$service.json; \
	done

clients: $(EVERYTHING) ## Generate Python clients, and TypeScript types (needs Node), in clients/
	mkdir -p clients
	for service in $(SERVICES); do \
	  PATH="$(abspath $(BIN)):$$PATH" openapi-python-client generate --overwrite \
	    --path docs/openapi/$$service.json --config docs/openapi/python-client.yml \
	    --output-path clients/$$service || exit; \
	done
	for service in $(SERVICES); do \
	  npx --yes openapi-typescript@7 docs/openapi/$$service.json --default-non-nullable=false \
	    --output clients/$$service.d.ts || exit; \
	done

load: $(EVERYTHING) ## Measure both services under load: latencies, and whether memory grows
	$(BIN)/python benchmarks/load.py $(CORPORA)
