# A server, a worker, PostgreSQL and an S3 store. There are no default secrets: see docs/topics/operations.md.
name: tracehound

x-tracehound: &tracehound
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 40s
  depends_on:
    postgres: { condition: service_healthy }
    store: { condition: service_healthy }
  # Servers and workers must agree on every setting, so further ones go in this file.
  env_file:
    - { path: .env, required: false }
  environment:
    DATABASE_URL: postgres://tracehound:${POSTGRES_PASSWORD:?Set it in .env to random hex digits}@postgres/tracehound
    SMARTPERFETTO_API_KEY: ${SMARTPERFETTO_API_KEY:?Set it in .env to random hex digits}
    SMARTPERFETTO_SERVER_SECRET: ${SMARTPERFETTO_SERVER_SECRET:?Set it in .env to random hex digits}
    SMARTPERFETTO_S3_ENDPOINT: http://store:8333
    SMARTPERFETTO_S3_BUCKET: tracehound
    SMARTPERFETTO_S3_ACCESS_KEY_ID: tracehound
    SMARTPERFETTO_S3_SECRET_ACCESS_KEY: ${STORE_SECRET:?Set it in .env to random hex digits}
    SMARTPERFETTO_RUN_JOBS: 'false'

services:
  server:
    <<: *tracehound
    command: [serve]
    # Put a proxy with TLS in front before publishing it any further.
    ports: ['127.0.0.1:3000:3000']

  worker:
    <<: *tracehound
    command: [worker]

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: tracehound
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env to random hex digits}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tracehound]
      interval: 5s
      start_period: 60s

  store:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 gateway asks for credentials, so the other parts listen inside the container alone.
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumeSizeLimitMB=1024
      - -master.volumePreallocate=false
      - -volume.max=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: tracehound
      AWS_SECRET_ACCESS_KEY: ${STORE_SECRET:?Set it in .env to random hex digits}
    volumes: [files:/data]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8333/healthz']
      interval: 5s
      start_period: 60s

volumes:
  database:
  files:
