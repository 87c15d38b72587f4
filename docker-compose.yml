# There is no default secret: the database's password is generated at the first start and kept in a volume.
name: quiltwork

x-quiltwork: &quiltwork
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://quiltwork@postgres/quiltwork
    DATABASE_PASSWORD_FILE: /secrets/postgres
    REDIS_URL: redis://redis/0
    QUILTWORK_URL: ${QUILTWORK_URL:-http://localhost:8000}
    QUILTWORK_PROXY: ${QUILTWORK_PROXY:-}
    QUILTWORK_WORKERS: ${QUILTWORK_WORKERS:-1}
    QUILTWORK_MODEL: ${QUILTWORK_MODEL:-}
    QUILTWORK_MAX_UPLOAD_MB: ${QUILTWORK_MAX_UPLOAD_MB:-2048}
    QUILTWORK_MAX_RATE: ${QUILTWORK_MAX_RATE:-1000}
    QUILTWORK_PATIENCE: ${QUILTWORK_PATIENCE:-30}
  volumes:
    - data:/data
    - secrets:/secrets:ro
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *quiltwork
    command: [serve, --host, 0.0.0.0]
    ports:
      - ${QUILTWORK_BIND:-127.0.0.1:8000}:8000
    healthcheck:
      # With no opener of its own, urllib would ask through any HTTP_PROXY that Docker passes in.
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/health/ready/')
      interval: 10s
      timeout: 20s
      start_period: 5m

  worker:
    <<: *quiltwork
    command: [worker]
    healthcheck:
      test: [CMD, quiltwork, status, --worker]
      interval: 30s
      timeout: 30s
      start_period: 5m
    deploy:
      replicas: ${QUILTWORK_WORKERS:-1}

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    stop_grace_period: 30s
    # Its log leaves out failed statements and their errors, which quote users' text.
    entrypoint:
      - sh
      - -c
      - |
        test -s /secrets/postgres || head -c 32 /dev/urandom | base64 > /secrets/postgres
        exec docker-entrypoint.sh postgres -c log_min_messages=log -c log_min_error_statement=panic
    environment:
      POSTGRES_USER: quiltwork
      POSTGRES_PASSWORD_FILE: /secrets/postgres
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, quiltwork]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing is saved: the job table owns the state, and a lost message is sent again.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 20

volumes:
  data:
  postgres:
  secrets:
