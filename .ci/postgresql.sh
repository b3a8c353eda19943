# Source this to start a throwaway PostgreSQL on 127.0.0.1 for the tests. It stops when the shell exits.

pg_programs=$(ls -d /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
pg_folder=$(mktemp -d)
pg_port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
pg_user=()
if [ "$(id -u)" = 0 ]; then  # PostgreSQL refuses to run as root
  chown postgres "$pg_folder"
  pg_user=(runuser -u postgres --)
fi

pg() { (cd "$pg_folder" && "${pg_user[@]}" "$pg_programs/$1" --pgdata data "${@:2}" >/dev/null); }

trap 'pg pg_ctl stop --mode immediate; rm -rf "$pg_folder"' EXIT
pg initdb --username bandits --auth trust --encoding UTF8 --no-locale --no-sync
pg pg_ctl start --wait --log log --options "-h 127.0.0.1 -p $pg_port -k $pg_folder"
export BANDIT_LAB_TEST_POSTGRESQL="postgresql://bandits@127.0.0.1:$pg_port/postgres"
