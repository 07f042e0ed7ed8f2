# Neither service waits for the other: the timeline service answers 503 until timex is up.
x-service: &service
  restart: unless-stopped
  # Longer than a request may take, so that a stop finishes those in flight.
  stop_grace_period: 130s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges]

services:
  timex:
    <<: *service
    image: timeloom-timex
    build: { context: ., dockerfile: Dockerfile.timex }
    ports: ["127.0.0.1:8001:8001"]
    environment:
      - TIMELOOM_API_KEY
      - TIMELOOM_WORKERS

  timeline:
    <<: *service
    image: timeloom-timeline
    build: { context: ., dockerfile: Dockerfile.timeline }
    ports: ["127.0.0.1:8002:8002"]
    environment:
      - TIMELOOM_API_KEY
      - TIMELOOM_WORKERS
      - TIMELOOM_TIMEX_URL=http://timex:8001
