# `docker compose up -d` serves http://localhost:8000. docs/hosting.md says how to make it public.
services:
  blackletter:
    build: .
    command: [blackletter, --host, 0.0.0.0, --workers, "2"]
    environment:
      BLACKLETTER_URL: ${BLACKLETTER_URL:-}
      BLACKLETTER_SIGN_UP: ${BLACKLETTER_SIGN_UP:-open}
      DATABASE_URL: ${DATABASE_URL:-} # empty: the embedded PostgreSQL, with its automatic backups
      # A proxy on the host arrives from Docker's gateway. Nothing else can, as the port is on loopback.
      BLACKLETTER_PROXIES: 172.16.0.0/12,192.168.0.0/16
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    init: true
    restart: unless-stopped
    shm_size: 256m
    stop_grace_period: 1m

volumes:
  data:
