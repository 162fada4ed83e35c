#!/usr/bin/env bash
# Runs a command with TEST_DATABASE_URL set to a scratch PostgreSQL server on loopback, from Debian's package.
set -euo pipefail

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
folder=$(mktemp -d)
port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })")

# PostgreSQL refuses to run as root.
as_owner() { if [ "$EUID" -eq 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }
[ "$EUID" -ne 0 ] || chown postgres "$folder"
trap 'as_owner "$bin/pg_ctl" -D "$folder" -m immediate -s stop; rm -rf "$folder"' EXIT

as_owner "$bin/initdb" -D "$folder" -U postgres -A trust -E UTF8 --locale=C.UTF-8 --no-sync >/dev/null
as_owner "$bin/pg_ctl" -D "$folder" -l "$folder/log" -s -w -o "-h 127.0.0.1 -p $port -k $folder" start
# No superuser, as on a managed service.
"$bin/psql" -q -h 127.0.0.1 -p "$port" -U postgres -c 'CREATE ROLE tracehound LOGIN CREATEDB CREATEROLE'

TEST_DATABASE_URL="postgres://tracehound@127.0.0.1:$port/postgres" "$@"
