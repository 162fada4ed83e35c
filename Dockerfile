FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# `npm ci` also fetches the engine and compiles. `npm pack` picks the files and packages that the product needs.
RUN npm ci \
  && npm pack --ignore-scripts --loglevel=error \
  && mkdir /app \
  && tar -xzf tracehound-*.tgz -C /app --strip-components=1

FROM node:22-bookworm-slim
COPY --from=build /app /app
RUN chmod +x /app/dist/bin/tracehound.js \
  && ln -s /app/dist/bin/tracehound.js /usr/local/bin/tracehound \
  && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production \
  SMARTPERFETTO_BACKEND_HOST=0.0.0.0 \
  SMARTPERFETTO_BACKEND_PORT=3000 \
  SMARTPERFETTO_WORKER_PORT=3000 \
  SMARTPERFETTO_BACKEND_DATA_DIR=/data
# The user `node`, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.SMARTPERFETTO_BACKEND_PORT}/ready`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["tracehound"]
CMD ["serve"]
