# Three nodes on PostgreSQL, behind nginx at http://localhost:12006/mcp. See docs/installing.md.
name: patchbay

x-node: &node
  build: ..
  command: [serve]
  environment:
    PATCHBAY_DATABASE_URL: postgresql://patchbay:${POSTGRES_PASSWORD:?Set it to the output of openssl rand -hex 32}@postgres/patchbay
    PATCHBAY_SECRET: ${PATCHBAY_SECRET:?Set it to the output of openssl rand -hex 32}
  depends_on:
    postgres: { condition: service_healthy }
  healthcheck:
    test: [CMD, curl, --fail, --silent, http://127.0.0.1:12006/ready]
    interval: 5s
    start_period: 30s
  # Calls in flight get 10 s, and the goodbye to clients 5 s more.
  stop_grace_period: 30s
  restart: unless-stopped

services:
  postgres:
    image: pgvector/pgvector:pg17
    environment:
      POSTGRES_USER: patchbay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on a socket file.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, patchbay]
      interval: 2s
      start_period: 30s
    restart: unless-stopped

  node1: *node
  node2: *node
  node3: *node

  nginx:
    image: nginx:stable
    ports:
      - 12006:12006
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    # It looks up the nodes' addresses when it starts, so it restarts when they are replaced.
    depends_on:
      node1: &ready { condition: service_healthy, restart: true }
      node2: *ready
      node3: *ready
    restart: unless-stopped

volumes:
  database:
