#!/bin/sh
# Runs `hardknocks` in a container. After `run` fails it waits before it exits, because Docker would restart it
# within a minute at most, and Discord resets a token after 1,000 log-ins in a day.
[ "$*" = run ] || exec hardknocks "$@"

hardknocks run &
child=$!
trap 'kill "$child"; wait "$child"; exit $?' TERM INT
wait "$child" && exit
status=$?

delay=${RESTART_DELAY:-120}
sleep "$delay" &
child=$!
# A child that has only just been forked could miss a gentler signal.
trap 'kill -KILL "$child"; exit "$status"' TERM INT
echo "Hardknocks failed, and waits $delay seconds before it may be restarted." >&2
wait "$child"
exit "$status"
